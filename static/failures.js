// No request fails in silence. One notice tells of it, in front of any dialog, until it is put right.

const SAVING = "saving";
const PICTURES = "pictures";
const PATIENCE_MS = 8000;
const LEADS = {
  [SAVING]: "That may not have been saved.",
  [PICTURES]: "Some pictures could not be loaded.",
};

const notice = Object.assign(document.createElement("div"), { id: "failure", hidden: true });
const line = notice.appendChild(document.createElement("p"));
const dismiss = Object.assign(document.createElement("button"), { type: "button", className: "plain round", textContent: "×" });
dismiss.setAttribute("aria-label", "Dismiss");
line.setAttribute("role", "alert");
dismiss.addEventListener("click", () => (notice.hidden = true));
notice.append(dismiss);

/** What has failed and not succeeded since: SAVING, PICTURES, or the path that was asked for. */
const failing = new Set();
let shown;

function reasonFor(status) {
  if (!status) return "Kindred cannot be reached. Check the connection and try again.";
  if (status === 404) return "It is no longer there, or its drive is unplugged.";
  if (status < 500) return "Reload the page and try again.";
  return "Something went wrong on the server. Try again in a moment.";
}

/** A modal dialog covers everything outside it, and keeps screen readers from it. */
function bringToFront() {
  const front = document.querySelector("dialog[open]") ?? document.body;
  if (!notice.hidden && notice.parentElement !== front) front.append(notice);
}
new MutationObserver(bringToFront).observe(document.body, { subtree: true, attributeFilter: ["open"] });

function tell(subject, text) {
  failing.add(subject);
  // Nothing else matters as much as a change that may be lost.
  if (shown === SAVING && subject !== SAVING && !notice.hidden) return;
  shown = subject;
  notice.hidden = false;
  bringToFront();
  line.textContent = text;
}

function withdraw(subject) {
  failing.delete(subject);
  if (shown === subject) notice.hidden = true;
}

function fail(subject, status) {
  tell(subject, `${LEADS[subject] ?? "Something could not be loaded."} ${reasonFor(status)}`);
}

const pathOf = (address) => new URL(address, location).pathname;

/** The text at an address. If there is none, the user is told why, and this gives null. */
export async function fetchText(address) {
  const response = await fetch(address, { redirect: "manual" }).catch(() => null);
  const text = response?.ok ? await response.text().catch(() => null) : null;
  if (text !== null) withdraw(pathOf(address));
  else if (response?.type === "opaqueredirect") fail(pathOf(address), 401);
  else fail(pathOf(address), response?.ok ? 0 : response?.status);
  return text;
}

// The request itself is watched: htmx's events are lost if their element leaves the page meanwhile.
document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  const { verb, path, elt } = requestConfig;
  const subject = verb === "get" ? pathOf(path) : SAVING;
  const isPoll = elt.getAttribute("hx-trigger")?.startsWith("every");
  const conclude = () => {
    if (xhr.status && xhr.status < 400) withdraw(subject);
    else if (!isPoll) fail(subject, xhr.status);
    else if (!failing.has(subject)) tell(subject, reasonFor(xhr.status));
  };
  for (const end of ["load", "error", "timeout"]) xhr.addEventListener(end, conclude);
  if (subject !== SAVING) return;
  const waiting = setTimeout(() => tell(SAVING, "That is not saved yet. Still waiting for Kindred…"), PATIENCE_MS);
  xhr.addEventListener("loadend", () => clearTimeout(waiting));
});

// A login that has ended turns any request into the page that asks for a password.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!/\/(login|unlock)\/$/.test(pathOf(detail.xhr.responseURL))) return;
  detail.shouldSwap = false;
  location.reload();
});

function noteBroken(picture) {
  picture.classList.add("broken");
  tell(PICTURES, `${LEADS[PICTURES]} Their drive may be unplugged, or the connection lost.`);
}
const brokenPictures = () => [...document.querySelectorAll("img.broken")];
const checkPictures = () => brokenPictures().length || withdraw(PICTURES);

// Neither event bubbles, and a picture may have failed before this script ran.
document.addEventListener("error", ({ target }) => target.matches?.("img") && noteBroken(target), true);
document.addEventListener("load", ({ target }) => {
  if (!target.matches?.("img.broken")) return;
  target.classList.remove("broken");
  checkPictures();
}, true);
for (const picture of document.images) {
  // Firefox gives a sound SVG no width either.
  if (picture.complete && picture.currentSrc && !picture.naturalWidth) picture.decode().catch(() => noteBroken(picture));
}
addEventListener("online", () => brokenPictures().forEach((picture) => picture.setAttribute("src", picture.src)));

document.addEventListener("htmx:afterSwap", () => {
  checkPictures();
  bringToFront();
});
