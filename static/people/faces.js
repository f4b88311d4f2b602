// Grids of faces: selecting, moving about by keyboard, and a look at the whole photo.
import { all, on } from "../frame.js";
import { showTicks } from "../ticks.js";

const TICK = ".face input";
let lastTicked;

/** Lay an element over part of its parent. The box is left, top, width and height, as fractions. */
export function place(element, box) {
  const [left, top, width, height] = box.map((fraction) => `${fraction * 100}%`);
  Object.assign(element.style, { left, top, width, height });
}

on("click", ".face label", (label, event) => {
  // A click on the picture comes twice: once itself, with its Shift key, and once for the box.
  const tick = label.querySelector("input");
  if (!tick) return;
  if (event.shiftKey && lastTicked?.isConnected && lastTicked !== tick) {
    const ticks = all(TICK, tick.form);
    const [from, to] = [ticks.indexOf(lastTicked), ticks.indexOf(tick)].sort((a, b) => a - b);
    for (const between of ticks.slice(from, to + 1)) between.checked = lastTicked.checked;
    if (event.target !== tick) event.preventDefault();
  }
  lastTicked = tick;
  showTicks();
});

on("click", "[data-select-all]", (button) => {
  for (const tick of all(TICK, button.form)) tick.checked = true;
  button.closest("details").open = false;
  showTicks();
});

on("keydown", TICK, (tick, event) => {
  if (["o", "*"].includes(event.key.toLowerCase()) && !event.ctrlKey && !event.metaKey) {
    return tick.closest(".face").querySelector("[data-whole]").click();
  }
  // Enter would press the form's first button, which in a selection is a dialog's Save.
  if (event.key === "Enter" && tick.closest(".selectable")) {
    event.preventDefault();
    return tick.click();
  }
  const columns = getComputedStyle(tick.closest(".faces")).gridTemplateColumns.split(" ").length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (!step) return;
  const ticks = all(TICK, tick.form);
  ticks[ticks.indexOf(tick) + step]?.focus();
  event.preventDefault();
});

on("click", "[data-whole]", (link, event) => {
  if (event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const dialog = document.getElementById("whole-photo");
  const image = dialog.querySelector("img");
  image.removeAttribute("src");
  image.src = link.dataset.whole;
  dialog.querySelector("a").href = link.href;
  place(dialog.querySelector(".spot"), link.dataset.at.split(","));
  dialog.showModal();
});
on("click", "#whole-photo", (dialog, event) => event.target.closest("a") || dialog.close());
