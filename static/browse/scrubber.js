// The strip of years at the edge: shows where the page is, and jumps to any month.
import { all, on } from "../frame.js";
import { firstInView, jumpTo } from "./scrolling.js";

const LABEL_HEIGHT = 22;
let months = [];
let current = 0;
let sleeping;

const scrubber = () => document.querySelector(".scrubber");
const handle = () => document.querySelector(".scrubber .handle");

function build() {
  // The square root leaves a year with a handful of scans enough room to be hit.
  let total = 0;
  months = all(".scrubber li").map((item) => {
    const month = { ...item.dataset, label: item.textContent, offset: total };
    total += Math.sqrt(item.dataset.size);
    return month;
  });
  if (!handle()) return;
  scrubber().classList.add("ready");
  const years = scrubber().querySelector(".years");
  years.replaceChildren();
  let [year, free] = ["", 0];
  for (const month of months) {
    month.offset /= total;
    const height = month.offset * scrubber().clientHeight;
    if (month.month.slice(0, 4) === year) continue;
    year = month.month.slice(0, 4);
    if (height < free) continue;
    free = height + LABEL_HEIGHT;
    years.appendChild(Object.assign(document.createElement("span"), { textContent: year })).style.top = `${month.offset * 100}%`;
  }
  follow();
}

function show(index, offset) {
  // The strip is on the page a moment before its months are read.
  if (!months.length) return;
  current = Math.min(Math.max(index, 0), months.length - 1);
  const month = months[current];
  handle().style.top = `${(offset ?? month.offset) * 100}%`;
  handle().firstElementChild.textContent = month.label;
  handle().setAttribute("aria-valuetext", month.label);
  handle().setAttribute("aria-valuenow", current + 1);
}

function follow() {
  if (!handle() || handle().matches(".dragging *, :focus-visible")) return;
  const place = firstInView()?.dataset.place ?? "";
  // A search lists the months of each of its ranks in turn.
  const rankOf = (place) => place.split("_")[1];
  show(months.findIndex(({ month, start }) => place.startsWith(month) && rankOf(start) === rankOf(place)));
}

function point(event) {
  const { top, height } = scrubber().getBoundingClientRect();
  const offset = Math.min(Math.max((event.clientY - top) / height, 0), 1);
  show(months.findLastIndex((month) => month.offset <= offset), offset);
}

on("pointerdown", ".scrubber.ready", (strip, event) => {
  strip.setPointerCapture(event.pointerId);
  strip.classList.add("dragging");
  point(event);
});
on("pointermove", ".scrubber.ready", (_, event) => point(event));
on("pointerup", ".scrubber.dragging", async (strip) => {
  await jumpTo(months[current].start);
  strip.classList.remove("dragging");
});
// The handle moves as it is pressed, which can leave a photo under the mouse to be dragged away.
on("dragstart", "#photos", (photos, event) => photos.querySelector(".dragging") && event.preventDefault());
on("pointercancel", ".scrubber", (strip) => strip.classList.remove("dragging"));
on("pointerout", ".scrubber", follow);

on("keydown", ".scrubber .handle", (_, event) => {
  const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 12, PageUp: -12, End: Infinity, Home: -Infinity }[event.key];
  if (!step) return;
  event.preventDefault();
  show(current + step);
  jumpTo(months[current].start);
});

addEventListener("scroll", () => {
  follow();
  scrubber()?.classList.add("awake");
  clearTimeout(sleeping);
  sleeping = setTimeout(() => scrubber()?.classList.remove("awake"), 2000);
});
addEventListener("resize", build);
document.addEventListener("htmx:afterSettle", ({ target }) => target === scrubber() && build());
build();
