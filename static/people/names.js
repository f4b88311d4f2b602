// The name field. Choosing a suggestion says whom the name means, and saves at once.
import { combobox } from "../combobox.js";
import { on } from "../frame.js";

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
    [...input.form.elements].find((control) => control.name === "action").click();
  },
);

on("input", ".name-field [role=combobox]", (input) => setChoice(input, null));
