// The selected photos: their ticks, their bar, and their ids in the forms that act on them.
// They are kept as ids, so that an action reaches exactly those that were counted.
import { fetchText } from "../failures.js";
import { all, toast } from "../frame.js";
import { isTurn } from "./rotating.js";
import { savePlace } from "./scrolling.js";

export const selected = new Set();
// The server's answer that the selection is waiting for.
let awaited = null;

export const tickOf = (tile) => tile.querySelector(".tick");
export const idOf = (tile) => Number(tickOf(tile).value);
export const isMoving = () => document.body.classList.contains("moving");

export function draw() {
  for (const tile of all(".tile")) tickOf(tile).checked = tile.classList.toggle("ticked", selected.has(idOf(tile)));
  // Meanwhile, a heading that was pressed stays as it was pressed.
  for (const tick of awaited ? [] : all("header > .tick")) {
    tick.checked = all(".tile .tick", tick.closest("section")).every((one) => one.checked);
  }
  document.body.classList.toggle("selecting", selected.size > 0);
  if (!selected.size) document.body.classList.remove("moving");
  const [bar, arrange] = ["selection", "arrange"].map((id) => document.getElementById(id));
  const count = selected.size.toLocaleString("en");
  bar.hidden = !selected.size || isMoving();
  bar.querySelector("output").value = count;
  for (const words of all("[data-selected]")) words.textContent = `${count} photo${selected.size === 1 ? "" : "s"}`;
  if (arrange) arrange.hidden = !isMoving();
}

export function select(ids, wanted) {
  for (const id of ids) selected[wanted ? "add" : "delete"](id);
  draw();
}

export function clear() {
  awaited = null;
  selected.clear();
  draw();
}

async function fetchIds(span) {
  const address = new URL(document.querySelector(".grid").dataset.ids, location);
  for (const [end, place] of Object.entries(span)) address.searchParams.set(end, place);
  return JSON.parse(await fetchText(address)) ?? {};
}

/** The photos `from` one place `to` another, loaded or not. Without places, all of them. */
export function selectSpan(span, wanted) {
  const asking = fetchIds(span).then(({ ids, refused }) => {
    if (awaited !== asking) return false;
    awaited = null;
    if (refused) toast(refused);
    select(ids ?? [], wanted);
    return Boolean(ids);
  });
  awaited = asking;
}

function fillIn(event) {
  const form = event.target;
  savePlace();
  if (form.elements.next) form.elements.next.value = location.pathname + location.search;
  if (!form.matches("[data-for-selection]")) return;
  if (awaited) {
    event.preventDefault();
    event.stopPropagation();
    awaited.then((isSelected) => {
      if (isSelected) form.requestSubmit(event.submitter);
      else form.dispatchEvent(new Event("abandoned", { bubbles: true }));
    });
    return;
  }
  form.elements.photos?.remove();
  const field = { type: "hidden", name: "photos", value: [...selected].join() };
  form.append(Object.assign(document.createElement("input"), field));
}
// Capturing, so that the fields are there before htmx reads the form.
document.addEventListener("submit", fillIn, true);

// An action ends the selection, but one turn is often followed by another.
document.addEventListener("htmx:afterSwap", (event) => event.target.id === "main" && (isTurn(event) ? draw() : clear()));
for (const type of ["tiles-added", "tiles-replaced"]) document.addEventListener(type, draw);
// A browser may bring ticks back with the page.
addEventListener("pageshow", draw);
