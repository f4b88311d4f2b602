// Dragging an album's photos into place.
import { on } from "../frame.js";

const tickOf = (tile) => tile.querySelector(".tick");
let dragged;

/** Move the selected photos to one side of a tile. */
export function moveBeside(tile, side) {
  const form = document.getElementById("arrange");
  form.elements[side].value = tickOf(tile).value;
  form.requestSubmit();
}

on("dragstart", ".tile", (tile) => (dragged = document.getElementById("arrange") && tile));
on("dragend", ".tile", () => (dragged = null));
on("dragleave", ".tile", (tile) => tile.classList.remove("target"));
on("dragover", ".tile", (tile, event) => {
  if (!dragged) return;
  event.preventDefault();
  tile.classList.add("target");
});
on("drop", ".tile", (tile, event) => {
  if (!dragged) return;
  event.preventDefault();
  if (!tickOf(dragged).checked) tickOf(dragged).click();
  moveBeside(tile, "before");
});
