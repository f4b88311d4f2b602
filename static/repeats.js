// Tells a form that is sent twice from one that is used twice. The server answers the first kind
// from memory (photoapp/web/repeats.py), and knows it by its equal fields.

// A round ends when an answer is shown. It outlives the page, which Back brings up as it was.
const nextRound = () => sessionStorage.setItem("round", Math.random().toString(36).slice(2));

document.addEventListener("formdata", ({ target: form, formData }) => {
  if (form.getAttribute("method") === "post") formData.set("round", sessionStorage.getItem("round"));
});
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.requestConfig?.verb === "post" && !detail.isError) nextRound();
});
// Back from the browser's own error page has shown no answer.
if (performance.getEntriesByType("navigation")[0]?.type !== "back_forward") nextRound();

// After a quick answer, the second half of a double click would land on the form that came next.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (event.detail !== 2 || button?.type !== "submit" || !button.form) return;
  event.preventDefault();
  event.stopPropagation();
}, true);
