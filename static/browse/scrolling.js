// Endless scrolling both ways in a page of bounded size, with the place kept in the address.
import { fetchText } from "../failures.js";
import { all } from "../frame.js";

const MOST_STRETCHES = 6;
const REACH = 1600;
const TOP_BAR = 64;

const grid = () => document.querySelector(".grid");
const top = (element) => element.getBoundingClientRect().top;
const left = (element) => element.getBoundingClientRect().left;
const beginsRow = (tile) => left(tile) === left(grid().querySelector(".tile"));
let loading = null;
let saving;
// Kept here too, because an action writes over the history's state.
let saved = history.state;

export const firstInView = () => all(".tile").find((tile) => tile.getBoundingClientRect().bottom > TOP_BAR + 40);

/** Make a change above the view without moving what is in it. */
function holdingStill(change) {
  const anchor = firstInView() ?? all(".tile").at(-1);
  const before = top(anchor);
  change();
  scrollBy(0, top(anchor) - before);
}

async function fetchStretch(side, place) {
  const address = new URL(grid().dataset.more, location);
  address.searchParams.set(side, place);
  const request = (loading = Symbol());
  const html = (await fetchText(address)) ?? "";
  if (loading !== request) return null;
  loading = null;
  return document.createRange().createContextualFragment(html).firstElementChild;
}

/** Hide the heading that two neighbouring stretches share. Returns whether they do. */
function join(upper, lower) {
  const shared = upper.lastElementChild.dataset.heading === lower.firstElementChild.dataset.heading;
  lower.firstElementChild.classList.toggle("continued", shared);
  return shared;
}

function append(stretch) {
  const upper = grid().lastElementChild;
  if (join(upper, stretch)) {
    // The unfinished last row moves down to be filled, so that no seam shows.
    const tiles = all(".tile", upper.lastElementChild);
    const row = tiles.filter((tile) => top(tile) === top(tiles.at(-1)));
    if (row.length < tiles.length) stretch.querySelector(".tiles").prepend(...row);
  }
  grid().append(stretch);
  if (grid().childElementCount <= MOST_STRETCHES) return;
  holdingStill(() => grid().firstElementChild.remove());
  grid().firstElementChild.toggleAttribute("data-before", true);
}

function prepend(stretch) {
  holdingStill(() => {
    join(stretch, grid().firstElementChild);
    grid().prepend(stretch);
  });
  if (grid().childElementCount <= MOST_STRETCHES) return;
  grid().lastElementChild.remove();
  grid().lastElementChild.toggleAttribute("data-after", true);
}

async function fill() {
  if (loading || !grid()) return;
  const [first, last] = [grid().firstElementChild, grid().lastElementChild];
  const below = last.hasAttribute("data-after") && last.getBoundingClientRect().bottom < innerHeight + REACH;
  const above = first.hasAttribute("data-before") && top(first) > -REACH;
  if (!below && !above) return;
  const [side, edge] = below ? ["after", last] : ["before", first];
  const stretch = await fetchStretch(side, all(".tile", edge).at(below ? -1 : 0).dataset.place);
  if (!stretch) return;
  edge.removeAttribute(`data-${side}`);
  if (stretch.childElementCount) (below ? append : prepend)(stretch);
  document.dispatchEvent(new Event("tiles-added"));
  fill();
}

/** The tile that names the place. It stays the same for as long as its row is the first in view. */
function landmark() {
  const [first, opened] = [firstInView(), document.querySelector("[data-opens]")];
  return first && opened && top(opened) === top(first) ? opened : first;
}

export function savePlace() {
  clearTimeout(saving);
  const tile = landmark();
  if (!tile) return;
  const address = new URL(location);
  const atStart = top(grid()) > 0 && !grid().firstElementChild.hasAttribute("data-before");
  if (atStart) address.searchParams.delete("at");
  else address.searchParams.set("at", tile.dataset.place);
  saved = { top: top(tile), scrollY, beginsRow: beginsRow(tile) };
  history.replaceState(saved, "", address);
}

/** Let go of the farthest photos above a tile until the rows break where they did before. */
function startRowAt(tile) {
  const [stretch, section] = [tile.closest(".stretch"), tile.closest("section")];
  if (!stretch.hasAttribute("data-before")) return;
  if (tile.previousElementSibling && section.previousElementSibling) return;
  const farthest = () => (section.previousElementSibling ? stretch : tile.parentElement).firstElementChild;
  while (!beginsRow(tile)) farthest().remove();
}

function open(place) {
  // Whatever is on its way was meant for the tiles that have just been replaced.
  loading = null;
  const tile = grid().querySelector("[data-opens]");
  if (tile && place?.beginsRow) startRowAt(tile);
  // Without a saved height, there is room above the tile for its heading.
  if (tile) scrollBy(0, top(tile) - (place?.top ?? TOP_BAR + 44));
  document.dispatchEvent(new Event("tiles-replaced"));
  fill();
}

export async function jumpTo(place) {
  const stretch = await fetchStretch("at", place);
  if (!stretch?.childElementCount) return;
  grid().replaceChildren(stretch);
  open();
  savePlace();
}

addEventListener("scroll", () => {
  fill();
  clearTimeout(saving);
  saving = setTimeout(savePlace, 200);
});
addEventListener("online", fill);
document.addEventListener("click", (event) => event.target.closest(".tile") && savePlace());
// The address lags behind a fast scroll, and a refresh must not lead back to where that began.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (!detail.target.matches("[data-live]")) return;
  savePlace();
  detail.path = location.href;
});
document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (!target.querySelector(".grid")) return;
  open(saved);
  savePlace();
});

history.scrollRestoration = "manual";
if (saved?.scrollY) scrollTo(0, saved.scrollY);
if (grid()) open(saved);
// Coming back from the viewer, the keyboard carries on from the photo that was open.
if (!saved) document.querySelector("[data-opens] a")?.focus({ preventScroll: true, focusVisible: false });
