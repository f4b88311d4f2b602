// On the photo: swipe to step, and pinch, scroll, double-click or press + and − to zoom.
import { isTyping, on } from "../frame.js";
import { step } from "./viewer.js";

const MOST_ZOOM = 8;
const SWIPE = 60;
const SLACK = 8;

const pointers = new Map();
let view = { x: 0, y: 0, zoom: 1 };
let travelled = 0;
let pinched = false;

const stage = () => document.querySelector(".stage");
const picture = () => document.querySelector(".picture");
const clamp = (value, reach) => Math.min(Math.max(value, -reach), reach);

function draw() {
  if (view.zoom > 1) {
    const spare = (side) => Math.max(picture()[side] * view.zoom - stage()[side], 0) / 2;
    view.x = clamp(view.x, spare("clientWidth"));
    view.y = clamp(view.y, spare("clientHeight"));
  }
  stage().classList.toggle("zoomed", view.zoom > 1);
  Object.assign(picture().style, { translate: `${view.x}px ${view.y}px`, scale: view.zoom });
}

function reset() {
  view = { x: 0, y: 0, zoom: 1 };
  draw();
}

/** Zoom so that what is under a point of the screen stays there. */
function zoomBy(factor, point) {
  const zoom = Math.min(view.zoom * factor, MOST_ZOOM);
  if (zoom <= 1.01 || picture().querySelector("video")) return reset();
  const { left, top, width, height } = stage().getBoundingClientRect();
  const [x, y] = point ? [point.clientX - left - width / 2, point.clientY - top - height / 2] : [0, 0];
  const growth = zoom / view.zoom;
  view = { x: x - (x - view.x) * growth, y: y - (y - view.y) * growth, zoom };
  draw();
}

on("pointerdown", ".stage", (_, event) => {
  if (!pointers.size) [travelled, pinched] = [0, false];
  if (event.button || event.target.closest(".step, .drawing")) return;
  // The foot of a video is its seek bar.
  if (event.target.matches("video") && event.target.clientHeight - event.offsetY < 80) return;
  pointers.set(event.pointerId, event);
});

addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (!last) return;
  const other = [...pointers.values()].find((pointer) => pointer !== last);
  pointers.set(event.pointerId, event);
  const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
  travelled += Math.hypot(dx, dy);
  stage().classList.add("held");
  if (other) {
    pinched = true;
    const gap = (pointer) => Math.hypot(pointer.clientX - other.clientX, pointer.clientY - other.clientY) || 1;
    return zoomBy(gap(event) / gap(last), other);
  }
  view.x += dx;
  if (view.zoom > 1) view.y += dy;
  draw();
});

for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, (event) => {
    if (!pointers.delete(event.pointerId) || pointers.size) return;
    stage().classList.remove("held");
    if (view.zoom > 1) return;
    const swiped = type === "pointerup" && !pinched && Math.abs(view.x) > SWIPE;
    if (swiped) step(document.getElementById(view.x < 0 ? "next" : "previous"));
    reset();
  });
}

// A drag that began on a face is not a click on it.
addEventListener(
  "click",
  (event) => {
    if (travelled > SLACK && event.detail && event.target.closest(".picture")) event.stopPropagation();
  },
  true,
);

on("dblclick", ".picture", (_, event) => zoomBy(view.zoom > 1 ? 0 : 2.5, event));
document.addEventListener(
  "wheel",
  (event) => {
    if (!event.target.closest(".stage")) return;
    event.preventDefault();
    zoomBy(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 400)), event);
  },
  { passive: false },
);
document.addEventListener("keydown", (event) => {
  const factor = { "+": 1.5, "=": 1.5, "-": 1 / 1.5, 0: 0 }[event.key];
  const busy = event.defaultPrevented || event.ctrlKey || event.metaKey || isTyping(event.target);
  if (factor !== undefined && !busy) zoomBy(factor);
});
document.addEventListener("htmx:afterSwap", ({ target }) => target.querySelector(".stage") && reset());
