// Stepping from photo to photo without loading a page, the details, and the slideshow.
import { fetchText } from "../failures.js";
import { all, on } from "../frame.js";
import { isTurning } from "./rotating.js";

const SLIDE_MS = 4000;
const { classList: modes } = document.body;
const pages = new Map();
let wanted;
let slide;
// The id of a step that waits for a change to this photo, whose answer would otherwise be lost.
let deferred;

const isSaving = () => isTurning() || document.querySelector("form.htmx-request");

/** A photo's page, asked for once. Its picture starts to load as soon as it is known. */
function page(address) {
  if (!pages.has(address)) pages.set(address, fetchPage(address));
  return pages.get(address);
}

async function fetchPage(address) {
  const options = { headers: { "Kindred-Prefetch": "yes" }, redirect: "manual" };
  const response = await fetch(address, options).catch(() => null);
  const html = response?.ok && (await response.text().catch(() => null));
  if (!html) return null;
  const picture = new DOMParser().parseFromString(html, "text/html").querySelector(".picture > img");
  if (picture) new Image().src = picture.getAttribute("src");
  return html;
}

export async function step(link) {
  if (!link) return;
  const address = (wanted = link.href);
  const html = (await page(address)) ?? (await fetchText(address));
  if (!html || wanted !== address) return;
  deferred = isSaving() ? link.id : null;
  if (!deferred) htmx.swap("#main", html, { swapStyle: "outerHTML", settleDelay: 0 }, { select: "#main" });
}

function arrive() {
  const stage = document.querySelector(".stage");
  const picture = stage.querySelector(".picture");
  const [width, height] = picture.dataset.size.split(" ");
  picture.style.setProperty("--shape", width / height);
  const thumbnail = picture.querySelector("[data-thumbnail]")?.dataset.thumbnail;
  if (thumbnail) picture.style.backgroundImage = `url("${thumbnail}")`;

  // One entry in the history for the whole visit, so that Back returns to the grid.
  if (stage.dataset.address !== location.pathname + location.search) {
    history.replaceState(null, "", stage.dataset.address);
  }
  const neighbours = all(".step").map((link) => link.href);
  for (const address of pages.keys()) if (!neighbours.includes(address)) pages.delete(address);
  neighbours.forEach(page);
  showDetails(modes.contains("with-details"));
  scheduleSlide();
}

function showDetails(shown) {
  modes.toggle("with-details", shown);
  document.getElementById("show-details").setAttribute("aria-expanded", shown);
}

function scheduleSlide() {
  clearTimeout(slide);
  if (!modes.contains("slideshow")) return;
  const advance = () => {
    const next = document.getElementById("next");
    if (next && modes.contains("slideshow")) step(next);
    else setSlideshow(false);
  };
  const wait = () => (slide = setTimeout(advance, SLIDE_MS));
  const video = document.querySelector(".picture video");
  if (!video) return wait();
  video.addEventListener("ended", advance, { once: true });
  video.play().catch(() => video.isConnected && wait());
}

function setSlideshow(playing) {
  modes.toggle("slideshow", playing);
  if (!playing && document.fullscreenElement) document.exitFullscreen();
  scheduleSlide();
}

on("click", ".step", (link, event) => {
  if (event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  step(link);
});
on("click", "[data-details]", () => showDetails(!modes.contains("with-details")));
on("click", "[data-slideshow]", (button) => {
  button.closest(".menu")?.removeAttribute("open");
  setSlideshow(!modes.contains("slideshow"));
  if (modes.contains("slideshow")) document.documentElement.requestFullscreen?.().catch(() => {});
});
document.addEventListener("fullscreenchange", () => document.fullscreenElement || setSlideshow(false));

// Whatever was fetched ahead may be out of date after a change.
document.addEventListener("htmx:beforeSwap", ({ detail }) => detail.requestConfig?.verb === "post" && pages.clear());
document.addEventListener("htmx:afterSwap", ({ target }) => target.querySelector(".stage") && arrive());
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id !== "main" || !deferred) return;
  const link = document.getElementById(deferred);
  deferred = null;
  step(link);
});
// After a failure, the photo stays for another try.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.requestConfig.verb === "post" && !detail.successful) deferred = null;
});

if (location.hash === "#slideshow") {
  modes.add("slideshow");
  history.replaceState(null, "", location.pathname + location.search);
}
arrive();
