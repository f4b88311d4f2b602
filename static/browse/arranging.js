// Dragging an album's photos into place.
import { on } from "../frame.js";
import { clear, idOf, select, selected } from "./selection.js";

let dragged;

/** Move the selected photos to one side of a tile. */
export function moveBeside(tile, side) {
  const button = document.querySelector("#arrange .beside");
  Object.assign(button, { name: side, value: idOf(tile) }).click();
}

/** A dragged photo takes the place of the one that it lands on, which gives way towards the gap. */
const sideOf = (tile) => (dragged.compareDocumentPosition(tile) & Node.DOCUMENT_POSITION_FOLLOWING ? "after" : "before");
const isTarget = (tile) => dragged && tile !== dragged;

on("dragstart", ".tile", (tile) => (dragged = document.getElementById("arrange") && tile));
on("dragend", ".tile", () => (dragged = null));
on("dragleave", ".tile", (tile) => delete tile.dataset.landing);
on("dragover", ".tile", (tile, event) => {
  if (!isTarget(tile)) return;
  event.preventDefault();
  tile.dataset.landing = sideOf(tile);
});
on("drop", ".tile", (tile, event) => {
  if (!isTarget(tile)) return;
  event.preventDefault();
  delete tile.dataset.landing;
  // A selected photo takes the others along, and any other goes alone.
  if (!selected.has(idOf(dragged))) clear();
  select([idOf(dragged)], true);
  moveBeside(tile, sideOf(tile));
});
