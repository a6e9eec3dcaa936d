// How the organizer's actions are run: one at a time, asked about where a slip would cost, and always answered.

import { Refusal, inWords } from "./api.js";
import { make, write } from "./page.js";

const SUCCESS_MS = 6000;
const SLOW_MS = 600;
const MOVED_ON = "The race had moved on, so nothing was done. Look at how it stands, then try again.";
const WORDING = {
  unreachable: "The server did not answer, so this may not have happened. Check that rulebook host is running.",
  "not-saved": "The server cannot save to its disk, so nothing has changed. Free some space, then try again.",
  "needs-key": "The server does not accept this page's key. Open the private link that rulebook host printed.",
  "other-tick": MOVED_ON,
  moved: MOVED_ON,
  "no-such-driver": "That name has been removed already.",
  "no-such-race": "That race is no longer on the server.",
};

/** An action returns what it has done, or nothing if the organizer thought better of it.
 * @typedef {() => Promise<string | undefined>} Action */

let isBusy = false;
let timer = 0;
/** The kind of refusal that is on the screen, if one is. */
let complaint = "";
/** Whether the open question still means what it did. */
let isStillMeant = () => true;

/** @param {HTMLElement} control @param {Action} action */
export function on(control, action) {
  const event = { FORM: "submit", SELECT: "change" }[control.tagName] ?? "click";
  control.addEventListener(event, (happened) => {
    happened.preventDefault();
    const isSecondClick = happened instanceof MouseEvent && happened.detail > 1;
    if (!isSecondClick && !isBusy) void run(control, action);
  });
}

/** @param {unknown} error */
export function complain(error) {
  tell("");
  complaint = error instanceof Refusal ? error.kind : "";
  write("problem", inWords(error, WORDING));
}

/** Takes down a complaint about the server that is no longer true. @param {boolean} canSave */
export function serverAnswered(canSave) {
  if (complaint === "unreachable") report("The server is back. Check whether your last action went through.");
  else if (complaint === "needs-key" || (complaint === "not-saved" && canSave)) report("The server is working again.");
}

/** @param {string} success */
function report(success) {
  tell(success);
  timer = setTimeout(() => tell(""), SUCCESS_MS);
}

/** @param {HTMLElement} control @param {Action} action */
async function run(control, action) {
  const heading = control.closest(".card")?.querySelector("h2");
  setBusy(control, true);
  tell("");
  timer = setTimeout(() => write("success", "Working…"), SLOW_MS);
  try {
    report((await action()) ?? "Nothing was changed.");
  } catch (error) {
    complain(error);
  }
  setBusy(control, false);
  // An action may take away its own button, and the keyboard would start again from the top of the page.
  const focused = document.activeElement;
  if (heading && (!focused?.getClientRects().length || focused.matches("body, :disabled"))) {
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
  }
}

/** @param {string} success */
function tell(success) {
  clearTimeout(timer);
  complaint = "";
  write("problem", "");
  write("success", success);
}

/** @param {HTMLElement} control @param {boolean} isSo */
function setBusy(control, isSo) {
  isBusy = isSo;
  control.classList.toggle("busy", isSo);
  for (const button of document.querySelectorAll("main .buttons button")) button.setAttribute("aria-disabled", String(isSo));
}

/** Asks before a step that cannot be undone. Enter and Escape both cancel.
 * @param {string} question @param {string} consequence @param {string[]} answers
 * @returns {Promise<string>} The answer that was picked, or "". */
export function ask(question, consequence, ...answers) {
  tell("");
  const cancel = make("button", "", "Cancel");
  const buttons = answers.map((answer) => make("button", "danger", answer));
  const dialog = /** @type {HTMLDialogElement} */ (
    make("dialog", "", make("h2", "", question), make("p", "", consequence), make("div", "buttons", cancel, ...buttons))
  );
  dialog.setAttribute("aria-label", question);
  cancel.addEventListener("click", () => dialog.close());
  // The second half of a double click may land on a button that has just appeared under the pointer.
  buttons.forEach((button, n) => button.addEventListener("click", (event) => event.detail > 1 || dialog.close(answers[n])));
  document.body.append(dialog);
  dialog.showModal();
  cancel.focus();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

/** Like `ask`, but the question is withdrawn, and the action fails, if its subject changes before the answer.
 * @param {() => string} subject @param {string} question @param {string} consequence @param {string[]} answers
 * @returns {Promise<string>} */
export async function askWhile(subject, question, consequence, ...answers) {
  const asked = subject();
  isStillMeant = () => subject() === asked;
  const answer = await ask(question, consequence, ...answers);
  isStillMeant = () => true;
  if (subject() !== asked) throw new Error(MOVED_ON);
  return answer;
}

export function reviewQuestion() {
  if (!isStillMeant()) document.querySelector("dialog")?.close();
}
