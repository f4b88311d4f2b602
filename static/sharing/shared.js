// Stepping through a shared link's photos. A swipe does so too, unless the picture is zoomed in.

import { on } from "../frame.js";

const SWIPE_PIXELS = 60;
let start;

// One entry in the history for the whole visit, so that Back returns to the grid.
on("click", ".shown > a", (link, event) => {
  if (event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  location.replace(link.href);
});

on("touchstart", ".shown img", (_, { touches }) => {
  start = touches.length === 1 && visualViewport.scale < 1.05 ? touches[0] : null;
});
on("touchend", ".shown img", (_, { changedTouches: [end] }) => {
  if (!start) return;
  const across = end.clientX - start.clientX;
  if (Math.abs(across) < Math.max(SWIPE_PIXELS, Math.abs(end.clientY - start.clientY))) return;
  document.querySelector(`.shown [rel=${across < 0 ? "next" : "prev"}]`)?.click();
});
