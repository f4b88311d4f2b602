// Puts the keyboard where each new question needs it.
import { on } from "../frame.js";

function focusQuestion() {
  const question = document.getElementById("question");
  document.body.classList.toggle("reviewing", question !== null);
  if (!question || question.dataset.started) return;
  question.dataset.started = "yes";
  scrollTo(0, 0);
  // On a phone, focusing the name would raise a keyboard over the faces.
  const name = matchMedia("(hover: hover)").matches && question.querySelector("[role=combobox]");
  (name || question.querySelector("h1")).focus({ preventScroll: true });
}
focusQuestion();
document.addEventListener("htmx:afterSettle", focusQuestion);

on("keydown", "#question [role=combobox]", (input, event) => {
  if (event.key === "Escape" && !event.defaultPrevented) input.form.querySelector("h1").focus();
});

on("keydown", "#question h1", (heading, event) => {
  const question = heading.closest("form");
  const control = {
    ArrowDown: () => question.querySelector(".face input")?.focus(),
    ArrowRight: () => question.querySelector(".face input")?.focus(),
    "*": () => question.querySelector("[data-whole]").click(),
  }[event.key];
  if (!control) return;
  control();
  event.preventDefault();
});
