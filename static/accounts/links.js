import { on, toast } from "../frame.js";

on("focusin", ".link input", (field) => field.select());

on("click", "[data-copy]", (button) => {
  button.closest(".link").querySelector("input").select();
  // navigator.clipboard is absent over plain HTTP, which is how most home networks reach Kindred.
  toast(document.execCommand("copy") ? "Link copied." : "The link is selected: copy it.");
});
