// Tagging on the photo itself: face boxes, the dialog for one face, and drawing a missed one.
import { all, on } from "../frame.js";
import { place } from "./faces.js";

const KEY_STEP = 0.02;
const clamp = (value, most = 1) => Math.min(Math.max(value, 0), most);

export function placeBoxes() {
  for (const element of all("[data-box]")) place(element, element.dataset.box.split(","));
}
placeBoxes();
document.addEventListener("htmx:afterSwap", placeBoxes);

on("click", "[data-face]", async (button) => {
  const dialog = document.getElementById("face-dialog");
  // If the request fails, the form of the face before must not open in its place.
  dialog.replaceChildren();
  await Promise.allSettled([htmx.ajax("get", button.dataset.face, { source: dialog, target: dialog, swap: "innerHTML settle:0" })]);
  if (!dialog.querySelector("form")) return;
  dialog.querySelector("[name=next]").value = location.pathname + location.search;
  dialog.showModal();
});

let drawn;
let box;
let dragStart;

function setBox([x, y, w, h]) {
  [w, h] = [Math.max(clamp(w), 0.01), Math.max(clamp(h), 0.01)];
  box = [clamp(x, 1 - w), clamp(y, 1 - h), w, h];
  place(drawn, box);
}

function setDrawing(drawing) {
  const layer = document.querySelector(".face-boxes");
  const help = document.querySelector(".drawing-help");
  layer.classList.toggle("drawing", drawing);
  help.hidden = !drawing;
  document.querySelector(".people-in-photo").hidden = drawing;
  drawn?.remove();
  if (!drawing) return document.querySelector("[data-draw]").focus();
  // On a phone, the last message would cover the buttons.
  document.getElementById("toasts").replaceChildren();
  drawn = layer.appendChild(Object.assign(document.createElement("span"), { className: "face-box drawn" }));
  const side = Math.min(layer.clientWidth, layer.clientHeight) / 5;
  const [w, h] = [side / layer.clientWidth, side / layer.clientHeight];
  setBox([0.5 - w / 2, 0.5 - h / 2, w, h]);
  help.querySelector("button").focus();
}

function pointOf(event, layer) {
  const { left, top, width, height } = layer.getBoundingClientRect();
  return [clamp((event.clientX - left) / width), clamp((event.clientY - top) / height)];
}

on("click", "[data-draw]", () => setDrawing(true));

on("pointerdown", ".drawing", (layer, event) => {
  layer.setPointerCapture(event.pointerId);
  dragStart = pointOf(event, layer);
  // A tap with no drag just moves the box there.
  setBox([dragStart[0] - box[2] / 2, dragStart[1] - box[3] / 2, box[2], box[3]]);
});
on("pointermove", ".drawing", (layer, event) => {
  if (!layer.hasPointerCapture(event.pointerId)) return;
  const [[x0, y0], [x1, y1]] = [dragStart, pointOf(event, layer)];
  if (Math.hypot(x1 - x0, y1 - y0) < KEY_STEP) return;
  setBox([Math.min(x0, x1), Math.min(y0, y1), Math.abs(x1 - x0), Math.abs(y1 - y0)]);
});

// Capturing, so that the arrow keys move the box and do not turn to the next photo.
document.addEventListener(
  "keydown",
  (event) => {
    if (!document.querySelector(".drawing")) return;
    const [x, y, w, h] = box;
    const scaled = (by) => [x + (w * (1 - by)) / 2, y + (h * (1 - by)) / 2, w * by, h * by];
    const next = {
      ArrowLeft: [x - KEY_STEP, y, w, h],
      ArrowRight: [x + KEY_STEP, y, w, h],
      ArrowUp: [x, y - KEY_STEP, w, h],
      ArrowDown: [x, y + KEY_STEP, w, h],
      "+": scaled(1.1),
      "=": scaled(1.1),
      "-": scaled(1 / 1.1),
    }[event.key];
    if (next) setBox(next);
    else if (event.key === "Escape") setDrawing(false);
    else return;
    event.preventDefault();
  },
  true,
);

on("click", "[data-drawn]", (button) => {
  setDrawing(false);
  if (button.dataset.drawn === "cancel") return;
  const dialog = document.getElementById("add-face");
  dialog.querySelector("[name=box]").value = button.dataset.drawn === "box" ? box.join(",") : "";
  dialog.showModal();
});
