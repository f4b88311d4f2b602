// A quarter turn for each press. Presses made while one is on its way are sent together after it.
import { on } from "../frame.js";

// Null while nothing is on its way.
let owed = null;

export const isTurning = () => owed !== null;

/** Whether an event of htmx is about a turn. */
export const isTurn = ({ detail }) => detail.requestConfig?.elt.id === "rotate";

function rotate(quarters) {
  const form = document.getElementById("rotate");
  form.elements.quarters.value = quarters;
  owed = 0;
  form.requestSubmit();
}

on("click", "[data-turn]", (button) => {
  if (owed === null) rotate(button.dataset.turn);
  else owed += Number(button.dataset.turn);
});
document.addEventListener("htmx:afterSettle", (event) => {
  if (event.target.id !== "main") return;
  // After any other swap, the page may be about another photo.
  const quarters = isTurn(event) ? owed % 4 : 0;
  owed = null;
  if (quarters) rotate(quarters);
});
document.addEventListener("htmx:afterRequest", (event) => {
  if (isTurn(event) && !event.detail.successful) owed = null;
});
on("abandoned", "#rotate", () => (owed = null));
