// The upload page: choosing and dropping files, the queue, and its progress.

import { send } from "./sending.js";
import { catchUp, isWithholding, withhold } from "./withholding.js";

const AT_ONCE = 3;

const form = document.getElementById("drop");
const panel = document.getElementById("progress");
const retryAll = document.getElementById("retry-all");
const uploads = [];
const waiting = [];
let active = 0;
let wakeLock;
let timesTicked = 0;

function add(files, isPrivate) {
  for (const file of files) {
    const row = document.getElementById("file-row").content.firstElementChild.cloneNode(true);
    row.querySelector(".name").textContent = file.name;
    panel.querySelector("ul").append(row);
    const key = [...crypto.getRandomValues(new Uint8Array(32))].map((byte) => (byte % 16).toString(16)).join("");
    uploads.push({ file, key, row, isPrivate, offset: 0, sent: 0 });
    enqueue(uploads.at(-1));
  }
}

function enqueue(upload) {
  mark(upload, "waiting", "Waiting");
  waiting.push(upload);
  if (active < AT_ONCE) work();
}

async function work() {
  // A phone that goes to sleep stops sending.
  if (active++ === 0) wakeLock = navigator.wakeLock?.request().catch(() => {});
  while (waiting.length) {
    const upload = waiting.shift();
    upload.hasSetOut = true;
    try {
      const answer = await send(form, upload, (sent) => {
        upload.sent = sent;
        mark(upload, "sending", `${Math.floor((100 * sent) / (upload.file.size || 1))}%`);
      });
      markArrived(upload, answer);
    } catch (error) {
      mark(upload, "failed", error.message);
    }
    catchUp();
  }
  if (--active === 0) (await wakeLock)?.release();
}

function markArrived(upload, answer) {
  mark(upload, answer.is_new ? "saved" : "known", answer.saved);
}

let redraw;
function mark(upload, state, note) {
  upload.row.dataset.state = upload.state = state;
  upload.row.querySelector(".note").textContent = note;
  redraw ??= setTimeout(summarise, 100);
}

function summarise() {
  redraw = null;
  const count = (state) => uploads.filter((upload) => upload.state === state).length;
  const isOpen = (upload) => ["waiting", "sending"].includes(upload.state);
  const parts = {
    "to go": uploads.filter(isOpen).length,
    saved: count("saved"),
    "already there": count("known"),
    "not saved": count("failed"),
  };
  const told = Object.entries(parts).filter(([, number]) => number);
  panel.querySelector("h2").textContent = told.map(([words, number]) => `${number} ${words}`).join(", ");
  Object.assign(panel.querySelector("progress"), {
    max: uploads.reduce((sum, upload) => sum + upload.file.size, 0) || 1,
    value: uploads.reduce((sum, upload) => sum + (isOpen(upload) ? upload.sent : upload.file.size), 0),
    hidden: !parts["to go"],
  });
  retryAll.hidden = !parts["not saved"];
  panel.hidden = false;
}

function retry() {
  uploads.filter((upload) => upload.state === "failed").forEach(enqueue);
}

/** The files of a dropped file or folder, without hidden ones such as .DS_Store. */
async function* filesIn(entry) {
  if (entry.name.startsWith(".")) return;
  if (entry.isFile) return yield await new Promise((got, failed) => entry.file(got, failed));
  const reader = entry.createReader();
  for (let batch; (batch = await new Promise((got, failed) => reader.readEntries(got, failed))).length; ) {
    for (const child of batch) yield* filesIn(child);
  }
}

form.querySelector("[type=file]").addEventListener("change", ({ target }) => {
  add(target.files, form.private.checked);
  target.value = "";
});
form.private.addEventListener("change", () => {
  if (!form.private.checked) return catchUp();
  timesTicked++;
  withhold(uploads, markArrived);
});
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  form.classList.add("hovered");
});
document.addEventListener("dragleave", () => form.classList.remove("hovered"));
document.addEventListener("drop", async (event) => {
  event.preventDefault();
  form.classList.remove("hovered");
  // The box may be ticked while a large folder is still being listed.
  const [wasTicked, ticks] = [form.private.checked, timesTicked];
  const isPrivate = () => wasTicked || timesTicked > ticks;
  // The items can be read only during the event. One dragged from another program has no entry.
  const dropped = [...event.dataTransfer.items].map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  for (const [entry, file] of dropped) {
    if (entry?.isDirectory) for await (const found of filesIn(entry)) add([found], isPrivate());
    else if (file) add([file], isPrivate());
  }
});
retryAll.addEventListener("click", retry);
addEventListener("online", retry);
addEventListener("beforeunload", (event) => (active || isWithholding()) && event.preventDefault());
