// A text field that suggests as one types. Enter takes the highlighted option, or else the text.
import { fetchText } from "./failures.js";
import { all, on } from "./frame.js";

const listOf = (input) => document.getElementById(input.getAttribute("aria-controls"));

function setOpen(input, open) {
  listOf(input).hidden = !open;
  input.setAttribute("aria-expanded", open);
  input.removeAttribute("aria-activedescendant");
  for (const option of listOf(input).children) option.setAttribute("aria-selected", false);
}

/** `box` selects what holds the input and its list. `source(box)` is the options' address. */
export function combobox(box, source, choose) {
  const field = `${box} [role=combobox]`;

  on("input", field, async (input) => {
    const [typed, list] = [input.value, listOf(input)];
    setOpen(input, !list.hidden && Boolean(typed.trim()));
    if (!typed.trim()) return;
    const address = `${source(input.closest(box))}?${new URLSearchParams({ q: typed })}`;
    const options = (await fetchText(address)) ?? "";
    if (input.value !== typed || document.activeElement !== input) return;
    list.innerHTML = options;
    all("li", list).forEach((option, index) => (option.id = `${list.id}-${index}`));
    setOpen(input, list.childElementCount > 0);
  });

  on("keydown", field, (input, event) => {
    if (listOf(input).hidden || event.isComposing) return;
    const options = all("li", listOf(input));
    const current = options.findIndex((option) => option.matches("[aria-selected=true]"));
    const step = { ArrowDown: 1, ArrowUp: current < 0 ? 0 : -1 }[event.key];
    if (step !== undefined) {
      const next = options.at((current + step) % options.length);
      for (const option of options) option.setAttribute("aria-selected", option === next);
      input.setAttribute("aria-activedescendant", next.id);
    } else if (event.key === "Enter" && current >= 0) options[current].click();
    else if (event.key === "Escape") setOpen(input, false);
    else return;
    event.preventDefault();
  });

  // Pressing on the list would blur the input, which closes the list before the click arrives.
  on("mousedown", `${box} ul`, (_, event) => event.preventDefault());
  on("click", `${box} li`, (option) => {
    const input = option.closest(box).querySelector("[role=combobox]");
    setOpen(input, false);
    choose(option, input);
  });
  on("focusout", field, (input) => input.isConnected && setOpen(input, false));
}
