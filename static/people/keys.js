// Typing a name never answers anything. Letters go to the name field where one is on show, and
// elsewhere a letter answers only if it is struck alone.
import { all, isTyping, toast } from "../frame.js";

const PAUSE_MS = 400;
const PAUSE_IN_A_WORD_MS = 1500;
const SYMBOLS = /^[!#?>*]$/;
let struck = [];
let pause;

const isLetter = (key) => /^(\p{L}|Dead|Process)$/u.test(key);
const isShown = (element) => element.getClientRects().length > 0;
const press = (key) =>
  document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));

function holdBack(event, asking) {
  event.preventDefault();
  if (event.repeat) return;
  struck.push(event.key);
  const isWord = struck.length > 1;
  if (isWord) toast("No name is asked for here, so nothing was answered.");
  clearTimeout(pause);
  const release = () => {
    const [key] = struck.splice(0);
    if (!isWord && asking.isConnected) press(key);
  };
  pause = setTimeout(release, isWord || event.shiftKey ? PAUSE_IN_A_WORD_MS : PAUSE_MS);
}

function steer(event) {
  const scope = document.querySelector("dialog[open]") ?? document;
  const question = scope.querySelector("#question");
  const asking = question ?? scope.querySelector(".selectable.ticked, .offer");
  const name = all(".name-field [role=combobox]", asking ?? scope).find(isShown);
  const isNameEmpty = event.target === name && !name.value;
  const isSelectingPhotos = !asking && scope.querySelector(".grid :checked");
  if (isTyping(event.target) && !isNameEmpty) return;

  if (event.ctrlKey || event.metaKey) {
    const undo = scope.querySelector("[form=undo-latest], #toasts [data-key=z]");
    if (event.key !== "z" || event.shiftKey || !undo) return;
    event.preventDefault();
    // A key that is held down to clear the name must not go on to undo answers.
    if (!event.repeat) undo.click();
  } else if (name && isLetter(event.key) && !isSelectingPhotos) {
    name.focus();
    event.stopPropagation();
  } else if (question && isNameEmpty && SYMBOLS.test(event.key)) {
    question.querySelector("h1").focus();
    event.preventDefault();
    press(event.key);
  } else if (asking && !name && (isLetter(event.key) || (struck.length && event.key !== "Shift"))) {
    event.stopPropagation();
    holdBack(event, asking);
  }
}
document.addEventListener("keydown", (event) => event.isTrusted && steer(event), true);
