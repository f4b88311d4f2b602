// Dragging an album's photos into place.
import { on } from "../frame.js";

const tickOf = (tile) => tile.querySelector(".tick");
let dragged;

/** Move the selected photos to one side of a tile. */
export function moveBeside(tile, side) {
  const button = document.querySelector("#arrange .beside");
  Object.assign(button, { name: side, value: tickOf(tile).value }).click();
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
  if (!tickOf(dragged).checked) tickOf(dragged).click();
  moveBeside(tile, sideOf(tile));
});
