// Selecting tiles: by tick, by heading, by range with Shift or a long press, and all at once.
import { all, isTyping, on } from "../frame.js";
import { moveBeside } from "./arranging.js";
import { clear, draw, idOf, isMoving, select, selected, selectSpan, tickOf } from "./selection.js";

const LONG_PRESS_MS = 450;

// The tile from which a range runs. Scrolling may take it out of the page.
let anchor;
let pressing;
let pressed = false;
let touching = false;

function selectRange(tile) {
  const [tiles, wanted] = [all(".tile"), selected.has(idOf(anchor))];
  const ends = [anchor, tile].map((end) => tiles.findIndex((one) => idOf(one) === idOf(end)));
  if (ends.includes(-1)) selectSpan({ from: anchor.dataset.place, to: tile.dataset.place }, wanted);
  else select(tiles.slice(Math.min(...ends), Math.max(...ends) + 1).map(idOf), wanted);
}

function toggle(tile, asRange) {
  if (asRange && anchor && selected.size) selectRange(tile);
  else select([idOf(tile)], !selected.has(idOf(tile)));
  anchor = tile;
}

function selectUnder(section, wanted) {
  const parts = all(".stretch > section").filter((other) => other.dataset.span === section.dataset.span);
  const atEdge = "[data-before] > :first-child, [data-after] > :last-child";
  const [from, to] = section.dataset.span.split(" ");
  if (parts.some((part) => part.matches(atEdge))) selectSpan({ from, to }, wanted);
  else select(parts.flatMap((part) => all(".tile", part)).map(idOf), wanted);
}

on("click", ".tile", (tile, event) => {
  const onTick = event.target === tickOf(tile);
  if (!onTick && !selected.size && !event.shiftKey) return;
  if (!onTick) event.preventDefault();
  if (pressed) draw();
  else if (isMoving()) moveBeside(tile, "before");
  else toggle(tile, event.shiftKey);
});
on("click", "header > .tick", (tick) => selectUnder(tick.closest("section"), tick.checked));
on("click", "[data-select-all]", () => selectSpan({}, true));
on("click", "[data-clear]", clear);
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

document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey || event.key.toLowerCase() !== "a") return;
  if (isTyping(event.target) || document.querySelector("dialog[open]") || !document.querySelector(".grid")) return;
  event.preventDefault();
  selectSpan({}, true);
});
