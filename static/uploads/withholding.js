// "Only for me", ticked late: takes back whatever set out for the family, and says how that went.

const KEYS_AT_ONCE = 50;
const STALLED_MS = 60_000;

const form = document.getElementById("drop");
const notice = document.getElementById("withheld");
const again = notice.querySelector("button");
/** The uploads that the family may see against the member's wish. */
const exposed = new Set();
let isAsking = false;
let hasKnown = false;
let onAnswer;

const isOpen = (upload) => ["waiting", "sending"].includes(upload.state);

export const isWithholding = () => exposed.size > 0;

/** Make all these private. `answered` hears what has become of each one that had arrived. */
export function withhold(uploads, answered) {
  onAnswer = answered;
  for (const upload of uploads) {
    if (!upload.isPrivate && upload.hasSetOut) exposed.add(upload);
    upload.isPrivate = true;
    upload.askedIn = null;
  }
  if (uploads.length) notice.hidden = false;
  catchUp();
}

/** Ask about each exposed upload: at once, and again when it ends, as it may arrive at any time. */
export async function catchUp() {
  if (isAsking) return;
  const stage = (upload) => (isOpen(upload) ? "open" : upload.state);
  const due = [...exposed].filter((upload) => upload.askedIn !== stage(upload)).slice(0, KEYS_AT_ONCE);
  isAsking = due.length > 0;
  say();
  if (!isAsking) return;
  for (const upload of due) upload.askedIn = stage(upload);
  const answers = await ask(due).catch(() => null);
  for (const upload of due) settle(upload, answers);
  isAsking = false;
  catchUp();
}

async function ask(uploads) {
  const body = new FormData(form);
  for (const { key } of uploads) body.append("key", key);
  const response = await fetch(notice.dataset.action, { method: "post", body, signal: AbortSignal.timeout(STALLED_MS) });
  return (await response.json()).uploads;
}

function settle(upload, answers) {
  const answer = answers?.[upload.key];
  const isSafe = answer ? answer.is_private || !answer.is_new : answers && ["open", "failed"].includes(upload.askedIn);
  upload.isStuck = !isSafe;
  if (!isSafe || upload.askedIn === "open") return;
  exposed.delete(upload);
  if (!answer) return;
  hasKnown ||= !answer.is_private;
  onAnswer(upload, answer);
}

function say() {
  const stuck = [...exposed].filter((upload) => upload.isStuck).length;
  const kept = form.private.checked ? "Everything you chose is only for you." : "What you chose as private stays so. What you choose now goes to the family.";
  let text = exposed.size ? "Making everything you chose private…" : kept;
  if (hasKnown && !exposed.size) text += " Photos that the family already had stay in its library.";
  if (stuck) text = `${stuck} ${stuck === 1 ? "file" : "files"} could not be made private, so the family may see ${stuck === 1 ? "it" : "them"}.`;
  const line = notice.querySelector("p");
  if (line.textContent !== text) line.textContent = text;
  line.classList.toggle("error", stuck > 0);
  again.hidden = !stuck;
}

function tryAgain() {
  for (const upload of exposed) upload.askedIn = null;
  catchUp();
}

again.addEventListener("click", tryAgain);
addEventListener("online", tryAgain);
