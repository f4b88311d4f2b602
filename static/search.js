// The search box: suggests as one types. Enter takes the highlighted suggestion, or else the text.
import { all, on } from "./frame.js";

const INPUT = ".search input";
const list = document.getElementById("suggestions");

function setOpen(input, open) {
  list.hidden = !open;
  input.setAttribute("aria-expanded", open);
  input.removeAttribute("aria-activedescendant");
}

on("input", INPUT, async (input) => {
  const typed = input.value;
  setOpen(input, !list.hidden && Boolean(typed.trim()));
  for (const option of list.children) option.ariaSelected = false;
  const address = `${input.form.dataset.suggest}?${new URLSearchParams({ q: typed })}`;
  const response = await fetch(address, { redirect: "manual" }).catch(() => null);
  const options = response?.ok ? await response.text() : "";
  if (input.value !== typed || document.activeElement !== input) return;
  list.innerHTML = options;
  setOpen(input, list.childElementCount > 0);
});

on("keydown", INPUT, (input, event) => {
  if (list.hidden || event.isComposing) return;
  const options = all("li", list);
  const current = options.findIndex((option) => option.ariaSelected === "true");
  const step = { ArrowDown: 1, ArrowUp: current < 0 ? 0 : -1 }[event.key];
  if (step !== undefined) {
    const next = options.at((current + step) % options.length);
    for (const option of options) option.ariaSelected = option === next;
    input.setAttribute("aria-activedescendant", next.id);
  } else if (event.key === "Enter" && current >= 0) options[current].click();
  else if (event.key === "Escape") setOpen(input, false);
  else return;
  event.preventDefault();
});

// Pressing on the list would blur the input, which closes the list before the click arrives.
on("mousedown", "#suggestions", (_, event) => event.preventDefault());
on("click", "#suggestions li", (option) => location.assign(option.dataset.address));
on("focusout", INPUT, (input) => setOpen(input, false));
