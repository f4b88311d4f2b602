// The name field: suggests people as one types. Enter takes the highlighted one, or else the text.
import { all, on } from "../frame.js";

const INPUT = ".name-field [role=combobox]";
const listOf = (input) => document.getElementById(input.getAttribute("aria-controls"));

function setOpen(input, open) {
  listOf(input).hidden = !open;
  input.setAttribute("aria-expanded", open);
  input.removeAttribute("aria-activedescendant");
}

function setChoice(input, option) {
  const field = input.closest(".name-field");
  field.querySelector("[name=other]").value = option?.dataset.person ?? "";
  field.querySelector("[name=new]").value = option && !option.dataset.person ? "yes" : "";
}

function choose(input, option) {
  input.value = option.dataset.name;
  setChoice(input, option);
  setOpen(input, false);
  input.form.requestSubmit([...input.form.elements].find((control) => control.name === "action"));
}

on("input", INPUT, async (input) => {
  setChoice(input, null);
  const typed = input.value;
  if (!typed.trim()) return setOpen(input, false);
  const address = `${input.closest(".name-field").dataset.names}?${new URLSearchParams({ q: typed })}`;
  const response = await fetch(address, { redirect: "manual" });
  const options = await response.text();
  if (!response.ok || input.value !== typed || document.activeElement !== input) return;
  const list = listOf(input);
  list.innerHTML = options;
  all("li", list).forEach((option, index) => (option.id = `${list.id}-${index}`));
  setOpen(input, true);
});

on("keydown", INPUT, (input, event) => {
  const list = listOf(input);
  if (list.hidden || event.isComposing) return;
  const options = all("li", list);
  const current = options.findIndex((option) => option.ariaSelected === "true");
  const step = { ArrowDown: 1, ArrowUp: current < 0 ? 0 : -1 }[event.key];
  if (step !== undefined) {
    const next = options.at((current + step) % options.length);
    for (const option of options) option.ariaSelected = option === next;
    input.setAttribute("aria-activedescendant", next.id);
  } else if (event.key === "Enter" && current >= 0) choose(input, options[current]);
  else if (event.key === "Escape") setOpen(input, false);
  else return;
  event.preventDefault();
});

// Pressing on the list would blur the input, which closes the list before the click arrives.
on("mousedown", ".name-field ul", (_, event) => event.preventDefault());
on("click", ".name-field li", (option) => choose(option.closest(".name-field").querySelector(INPUT), option));
on("focusout", INPUT, (input) => input.isConnected && setOpen(input, false));
