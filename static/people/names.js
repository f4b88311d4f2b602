// The name field. Choosing a suggestion says whom the name means, and saves at once.
import { combobox } from "../combobox.js";
import { on } from "../frame.js";

const saveButton = (input) => [...input.form.elements].find((control) => control.name === "action");

function setChoice(input, option) {
  const field = input.closest(".name-field");
  field.querySelector("[name=other]").value = option?.dataset.person ?? "";
  field.querySelector("[name=new]").value = option && !option.dataset.person ? "yes" : "";
}

combobox(
  ".name-field",
  (field) => field.dataset.names,
  (option, input) => {
    input.value = option.dataset.name;
    setChoice(input, option);
    // A click, because htmx sends the name and value only of a button that was clicked.
    saveButton(input).click();
  },
);

// The name cannot simply be `required`, because the form's other buttons need none. Sending it
// empty would redraw the page, and lose the faces that were marked.
on("click", "button[name=action]", (button, event) => {
  const input = button.form.querySelector(".name-field [role=combobox]");
  if (!input || input.value.trim() || button !== saveButton(input)) return;
  event.preventDefault();
  input.focus();
});

on("input", ".name-field [role=combobox]", (input) => setChoice(input, null));
