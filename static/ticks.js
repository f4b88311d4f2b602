// Gives the class "ticked" to what holds a ticked box, as Firefox 115 has no selector for that.
import { all } from "./frame.js";

export function showTicks() {
  for (const holder of all(".face label, .selectable, .review")) {
    holder.classList.toggle("ticked", holder.querySelector(":checked") !== null);
  }
  const faces = all(".selectable .face :checked").length;
  document.body.classList.toggle("selecting-faces", faces > 0);
  for (const output of all(".selectable [data-count]")) output.textContent = faces;
}

// A browser may bring ticks back with the page, and announces a reset before it makes it.
for (const type of ["change", "htmx:afterSwap", "pageshow"]) addEventListener(type, showTicks);
addEventListener("reset", () => setTimeout(showTicks));
