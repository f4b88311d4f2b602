// Plays videos and Live Photos, waits for a copy where it must, and shows who appears when.
import { fetchText } from "../failures.js";
import { all, on } from "../frame.js";

const POLL_MILLISECONDS = 1500;
const SEEK_SECONDS = { ArrowLeft: -5, ArrowRight: 5 };
const started = new WeakSet();
let interrupted;

const currentVideo = () => document.querySelector(".player video");
const percent = (part) => `${Math.min(100 * part, 100)}%`;
const ignore = () => {}; // A refusal to play also raises the error event, which deals with it.

/** Waits until the address has a video that every browser plays. False if it never will. */
async function copyIsReady(player) {
  const status = player.querySelector("[role=status]");
  const say = (text) => Object.assign(status, { textContent: text, hidden: !text });
  let state = { failed: !("unready" in player.dataset) };
  while (player.isConnected && !state.ready && !state.failed) {
    say("Getting this video ready…");
    state = JSON.parse((await fetchText(`${player.dataset.address}&state`)) ?? "{}");
    if (!state.ready) await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  }
  say(state.ready ? "" : "This video cannot be played here.");
  delete player.dataset.unready;
  return Boolean(state.ready);
}

/** Calls `loaded` once there is a picture, from the first source or else from the copy. */
function load(player, video, loaded) {
  const useCopy = async () => {
    if (await copyIsReady(player)) video.src = player.dataset.address;
  };
  // A browser that knows the sound's codec and not the picture's reports no error.
  const check = () => (video.videoWidth ? loaded() : useCopy());
  video.addEventListener("error", useCopy);
  video.addEventListener("loadedmetadata", check);
  if (!video.src || video.error) useCopy();
  else if (video.readyState) check();
}

/** To the moment in the address, or else to where the person who was looked for appears. */
function jumpToAddress(video) {
  const seconds = Number(new URLSearchParams(location.hash.slice(1)).get("t") ?? video.parentElement.dataset.start);
  if (seconds > 0 && Number.isFinite(seconds)) video.currentTime = seconds;
}

function start(player) {
  started.add(player);
  const video = player.querySelector("video");
  video.addEventListener("timeupdate", showProgress);
  const before = interrupted?.address === player.dataset.address && interrupted;
  load(player, video, () => {
    if (!before) return jumpToAddress(video);
    video.currentTime = before.seconds;
    if (!before.paused) video.play().catch(ignore);
  });
}

// Caught on the way down, before the page takes the same keys for the previous and next photo.
function seekByKey(event) {
  const { target, key, altKey, ctrlKey, metaKey } = event;
  if (!SEEK_SECONDS[key] || altKey || ctrlKey || metaKey || !target.matches?.(".player video[controls]")) return;
  event.preventDefault();
  event.stopPropagation();
  target.currentTime = Math.max(target.currentTime + SEEK_SECONDS[key], 0);
}
addEventListener("keydown", seekByKey, { capture: true });

// An answer redraws the page. Chromium drops the controls of a video that is carried across.
document.addEventListener("htmx:beforeCleanupElement", ({ target }) => {
  if (!target.matches?.(".player video") || !target.readyState) return;
  const { currentTime: seconds, paused } = target;
  interrupted = { address: target.parentElement.dataset.address, seconds, paused };
});

// A Live Photo has a video only while it plays, and is otherwise a photo like any other.
on("click", ".live button", (button) => {
  const player = button.parentElement;
  const stop = () => {
    player.querySelector("video")?.remove();
    button.setAttribute("aria-pressed", false);
  };
  if (button.matches("[aria-pressed=true]")) return stop();
  button.setAttribute("aria-pressed", true);
  const video = Object.assign(document.createElement("video"), { playsInline: true, onended: stop });
  const source = "unready" in player.dataset ? button.dataset.source : player.dataset.address;
  if (source) video.src = source;
  player.prepend(video);
  load(player, video, () => video.isConnected && video.play().catch(ignore));
});

function showProgress() {
  const section = document.querySelector(".who-appears");
  if (!section) return;
  const now = currentVideo()?.currentTime ?? 0;
  section.style.setProperty("--played", percent(now / section.dataset.duration));
  for (const span of all("[data-from]", section)) {
    const current = span.dataset.from - 0.01 <= now && now <= span.dataset.to;
    span.setAttribute("aria-current", current);
    // A person's chip then asks about the appearance that is on the screen.
    if (current && span.dataset.track) span.closest("li").querySelector(".chip").dataset.face = span.dataset.track;
  }
}

function setUp() {
  all(".player:not(.live)").filter((player) => !started.has(player)).forEach(start);
  for (const span of all(".who-appears [data-from]")) {
    const { duration } = span.closest(".who-appears").dataset;
    span.style.left = percent(span.dataset.from / duration);
    span.style.width = percent((span.dataset.to - span.dataset.from) / duration);
  }
  interrupted = undefined;
  showProgress();
}
setUp();
document.addEventListener("htmx:afterSettle", ({ target }) => target.querySelector(".player") && setUp());
addEventListener("hashchange", () => currentVideo() && jumpToAddress(currentVideo()));

on("click", ".who-appears [data-from]", (span, event) => {
  history.replaceState(history.state, "", `#t=${Number(span.dataset.from).toFixed(2)}`);
  currentVideo().currentTime = span.dataset.from;
  // After a click, arrows seek from here. Someone who came by keyboard keeps their place.
  if (event.detail) currentVideo().focus();
  currentVideo().play().catch(ignore);
});
