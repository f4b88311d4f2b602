// Selecting tiles: by tick, by heading, and by range with Shift or a long press.
import { all, on, toast } from "../frame.js";
import { moveBeside } from "./arranging.js";
import { savePlace } from "./scrolling.js";

const MOST_SELECTED = 9000;
const LONG_PRESS_MS = 450;

// Both outlive the tiles that scrolling takes out of the page.
const selected = new Set();
let seen = [];
let anchor;
let pressing;
let pressed = false;
let touching = false;

const tickOf = (tile) => tile.querySelector(".tick");
const idOf = (tile) => tickOf(tile).value;
const isMoving = () => document.body.classList.contains("moving");
const tilesUnder = (section) =>
  all(".stretch > section")
    .filter((other) => other.dataset.heading === section.dataset.heading)
    .flatMap((part) => all(".tile", part));

function draw() {
  for (const tile of all(".tile")) tickOf(tile).checked = tile.classList.toggle("ticked", selected.has(idOf(tile)));
  for (const tick of all("header > .tick")) {
    tick.checked = all(".tile .tick", tick.closest("section")).every((one) => one.checked);
  }
  document.body.classList.toggle("selecting", selected.size > 0);
  if (!selected.size) document.body.classList.remove("moving");
  const [bar, arrange] = ["selection", "arrange"].map((id) => document.getElementById(id));
  if (!bar) return;
  bar.hidden = !selected.size || isMoving();
  bar.querySelector("output").value = selected.size.toLocaleString("en");
  if (arrange) arrange.hidden = !isMoving();
}

function select(ids, wanted) {
  if (wanted && new Set([...selected, ...ids]).size > MOST_SELECTED) {
    toast(`Up to ${MOST_SELECTED.toLocaleString("en")} photos can be selected at once.`);
  } else for (const id of ids) selected[wanted ? "add" : "delete"](id);
  draw();
}

function toggle(tile, asRange) {
  const [from, to] = [seen.indexOf(anchor), seen.indexOf(idOf(tile))].sort((a, b) => a - b);
  if (asRange && from >= 0 && selected.size) select(seen.slice(from, to + 1), selected.has(anchor));
  else select([idOf(tile)], !selected.has(idOf(tile)));
  anchor = idOf(tile);
}

function noteTiles() {
  const known = new Set(seen);
  const ids = all(".tile").map(idOf);
  const fresh = ids.filter((id) => !known.has(id));
  seen = known.has(ids[0]) ? [...seen, ...fresh] : [...fresh, ...seen];
  draw();
}

on("click", ".tile", (tile, event) => {
  const onTick = event.target === tickOf(tile);
  if (!onTick && !selected.size && !event.shiftKey) return;
  if (!onTick) event.preventDefault();
  if (pressed) draw();
  else if (isMoving()) moveBeside(tile, "before");
  else toggle(tile, event.shiftKey);
});
on("click", "header > .tick", (tick) => select(tilesUnder(tick.closest("section")).map(idOf), tick.checked));
on("click", "[data-clear]", () => select([...selected], false));
on("click", "[data-move]", () => {
  document.body.classList.add("moving");
  draw();
});

on("pointerdown", ".tile", (tile, event) => {
  touching = event.pointerType === "touch";
  if (event.pointerType === "mouse") return;
  pressing = setTimeout(() => {
    pressed = true;
    toggle(tile, true);
  }, LONG_PRESS_MS);
});
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => clearTimeout(pressing));
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (pressed = false), true);
on("contextmenu", ".tile", (_, event) => touching && event.preventDefault());

// Capturing, so that the fields are there before htmx reads the form.
document.addEventListener(
  "submit",
  ({ target: form }) => {
    savePlace();
    if (form.elements.next) form.elements.next.value = location.pathname + location.search;
    if (!form.matches("[data-for-selection]")) return;
    for (const field of all("[name=photos]", form)) field.remove();
    for (const value of selected) {
      form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "photos", value }));
    }
  },
  true,
);

document.addEventListener("htmx:afterSwap", ({ target }) => target.id === "main" && select([...selected], false));
document.addEventListener("tiles-added", noteTiles);
document.addEventListener("tiles-replaced", () => {
  seen = [];
  noteTiles();
});
noteTiles();
