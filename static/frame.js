// Behaviour that every page shares: shortcuts, menus, dialogs and live updates.

export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Listen for an event on whatever matches the selector, now or after a swap. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

export function toast(text) {
  const message = Object.assign(document.createElement("div"), { className: "toast", textContent: text });
  document.getElementById("toasts").replaceChildren(message);
}

export const isTyping = (element) =>
  element.matches("textarea, select, input:not([type=checkbox], [type=radio])");

// Chromium gives a size to what a closed menu holds.
const isShown = (element) => element.getClientRects().length > 0 && !element.closest("details:not([open]) > div");

// A key presses the control that names it in data-key.
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && closeMenus()) return;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (isTyping(event.target)) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const scope = document.querySelector("dialog[open]") ?? document;
  const control = all("[data-key]", scope).find(
    (element) => element.dataset.key === key && isShown(element),
  );
  if (!control) return;
  event.preventDefault();
  if (isTyping(control)) control.focus();
  else if (!event.repeat || control.href) control.click();
});

function closeMenus(except) {
  const menus = all(".menu[open]").filter((menu) => !menu.contains(except ?? null));
  for (const menu of menus) menu.open = false;
  return menus.length > 0;
}
document.addEventListener("click", (event) => closeMenus(event.target));

on("click", "[data-open]", (button) => {
  closeMenus();
  const dialog = document.getElementById(button.dataset.open);
  dialog.querySelector(".refusal")?.replaceChildren();
  dialog.showModal();
});
on("click", "[data-close]", (button) => button.closest("dialog").close());

// A part marked data-live follows an import, unless someone has scrolled into it or is using it.
const isInUse = (part) => scrollY > 200 || part.matches(":focus-within") || part.querySelector(":checked, [data-before]");
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.matches("[data-live]") && isInUse(detail.target)) detail.shouldSwap = false;
});
// One at a time: htmx would queue a second request on the part that the first replaces, and lose it.
let isStale = false;
let isRefreshing = false;
document.addEventListener("library-changed", async () => {
  isStale = true;
  while (isStale && !isRefreshing) {
    isStale = false;
    const part = document.querySelector("[data-live]");
    if (!part || isInUse(part)) return;
    isRefreshing = true;
    const swapping = { source: part, target: part, select: `#${part.id}`, swap: "outerHTML" };
    await Promise.allSettled([htmx.ajax("get", location.href, swapping)]);
    isRefreshing = false;
  }
});
