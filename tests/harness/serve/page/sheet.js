// The text of a draft: its numbered lines, the list of completions, and the keys that work them.

import { part } from "./follow.js";
import { textOf } from "./sentences.js";

/**
 * @typedef {import("./sentences.js").Completion} Completion
 * A value to fill in. It is found from the end of the text, which typing in an earlier value does not move.
 * @typedef {{ fromEnd: number, length: number, choices: string[] }} Stop
 */

export const area = /** @type {HTMLTextAreaElement} */ (part("draft_text"));
const list = part("draft_options");

/** @type {import("./sentences.js").Completer | undefined} */
let completer;
/** What the list offers in the place of the text from `from` to `to`. Tab takes the first unless it is unasked. */
let offer = { options: /** @type {Completion[]} */ ([]), from: 0, to: 0, active: -1, isUnasked: false };
/** @type {Stop[]} */
let stops = [];
/** The stop that the caret is in, with where it starts. @type {(Stop & { start: number }) | undefined} */
let current;

/** @param {string} text @param {import("./sentences.js").Completer | undefined} sentences */
export function begin(text, sentences) {
  [completer, stops, current] = [sentences, [], undefined];
  if (area.value !== text) area.value = text;
  show([], 0, 0);
  drawLines();
}

/** @param {number[]} noted @param {number[]} failed */
export function markLines(noted, failed) {
  [...part("draft_lines").children].forEach((line, at) => {
    line.className = failed.includes(at + 1) ? "failed" : noted.includes(at + 1) ? "noted" : "";
  });
}

/** Puts a suggestion in the place of a line, and selects any value that it leaves open. @param {number} line @param {string} text */
export function replaceLine(line, text) {
  const start = area.value.split("\n", line - 1).reduce((length, above) => length + above.length + 1, 0);
  const { margin, end } = lineAt(start);
  const pieces = text.replaceAll("\n", `\n${margin}`).split(/(\{\w+\})/).map((piece, at) => ({ text: piece, isOpen: at % 2 === 1 }));
  take({ pieces }, start + margin.length, end);
}

function drawLines() {
  const [lines, texts] = [part("draft_lines"), area.value.split("\n")];
  while (lines.children.length > texts.length) lines.lastElementChild?.remove();
  texts.forEach((text, at) => {
    (lines.children[at] ?? lines.appendChild(document.createElement("div"))).textContent = text;
  });
}

/** @param {number} at */
function lineAt(at) {
  const above = area.value.slice(0, at).split("\n");
  const start = at - (above.pop() ?? "").length;
  const whole = area.value.slice(start).split("\n", 1)[0];
  const text = whole.trimStart();
  return { above, start, end: start + whole.length, margin: whole.slice(0, whole.length - text.length), text };
}

/** Only this command keeps Undo working. @param {string} text @param {number} from @param {number} to */
function write(text, from, to) {
  area.focus();
  area.setSelectionRange(from, to);
  document.execCommand("insertText", false, text);
}

/** @param {Completion[]} options @param {number} from @param {number} to */
function show(options, from, to, isUnasked = false) {
  offer = { options, from, to, active: -1, isUnasked };
  list.replaceChildren(...options.map(listed));
  list.hidden = options.length === 0;
  area.removeAttribute("aria-activedescendant");
  const line = /** @type {HTMLElement | undefined} */ (part("draft_lines").children[lineAt(from).above.length]);
  if (!line || list.hidden) return;
  list.style.top = `${line.offsetTop + line.offsetHeight + 2}px`;
  list.scrollTop = 0;
  list.scrollIntoView({ block: "nearest" });
}

/** @param {Completion} option @param {number} at */
function listed(option, at) {
  const item = Object.assign(document.createElement("li"), { id: `draft_option_${at}` });
  item.setAttribute("role", "option");
  for (const { text, isOpen } of option.pieces) {
    item.append(isOpen ? Object.assign(document.createElement("var"), { textContent: text }) : text);
  }
  if (option.note) item.append(Object.assign(document.createElement("small"), { textContent: option.note }));
  item.addEventListener("click", () => take(option, offer.from, offer.to));
  return item;
}

function suggest() {
  const caret = area.selectionStart;
  const { above, start, end, margin, text } = lineAt(caret);
  if (current && caret >= current.start && caret === area.value.length - current.fromEnd) {
    const typed = area.value.slice(current.start, caret);
    const choices = current.choices.filter((it) => it !== typed && it.toLowerCase().startsWith(typed.toLowerCase()));
    return show(choices.map((it) => ({ pieces: [{ text: it }] })), current.start, caret);
  }
  [stops, current] = [[], undefined];
  const isInADocString = above.filter((line) => /^\s*("""|```)/.test(line)).length % 2 === 1;
  const hasArgument = /^\n\s*[|"`]/.test(area.value.slice(end));
  const options = completer && text && caret === end && !isInADocString ? completer.complete(text, above) : [];
  show(options.map((it) => ({ ...it, argument: hasArgument ? null : it.argument })), start + margin.length, end);
}

/** @param {Completion} option @param {number} from @param {number} to */
function take({ pieces, argument }, from, to) {
  const [later, { margin }] = [current?.start === from ? stops : undefined, lineAt(from)];
  const text = textOf(pieces) + (argument?.trimEnd().replace(/^|\n/g, `\n${margin}  `) ?? "");
  write(text, from, to);
  let fromEnd = area.value.length - from;
  const own = pieces.flatMap(({ text: { length }, slot, isOpen }) => {
    fromEnd -= length;
    return isOpen ? [{ fromEnd, length, choices: (slot && completer?.choicesOf(slot)) ?? [] }] : [];
  });
  // The last stop is the end of the step.
  stops = later ?? (own.length ? [...own, { fromEnd: area.value.length - from - text.length, length: 0, choices: [] }] : []);
  if (stops.length) nextStop();
  else if (!text.endsWith(" ")) show([], from, to);
}

function nextStop() {
  const stop = /** @type {Stop} */ (stops.shift());
  const end = area.value.length - stop.fromEnd;
  current = stops.length ? { ...stop, start: end - stop.length } : undefined;
  area.setSelectionRange(end - stop.length, end);
  show(stop.choices.length > 1 ? stop.choices.map((text) => ({ pieces: [{ text }] })) : [], end - stop.length, end, true);
}

/** @param {number} step */
function choose(step) {
  const count = offer.options.length;
  offer.active = (Math.max(offer.active, step < 0 ? 0 : -1) + step + count) % count;
  [...list.children].forEach((item, at) => item.setAttribute("aria-selected", String(at === offer.active)));
  list.children[offer.active].scrollIntoView({ block: "nearest" });
  area.setAttribute("aria-activedescendant", list.children[offer.active].id);
}

/** It is indented as the line above, or one further under a heading. A table's columns are lined up. */
function newLine() {
  if (stops.length) area.selectionStart = area.selectionEnd = area.value.length - stops[stops.length - 1].fromEnd;
  [stops, current] = [[], undefined];
  const { above, end, margin, text } = lineAt(area.selectionStart);
  const isAHeading = completer?.language.headings.some((heading) => text.startsWith(`${heading}:`));
  const isARow = (/** @type {string} */ line) => /^\s*\|[^\\]*\|$/.test(line);
  if (!isARow(text) || area.selectionStart !== end) {
    return write(`\n${margin}${isAHeading && area.selectionStart === end ? "  " : ""}`, area.selectionStart, area.selectionEnd);
  }
  const rows = [margin + text];
  while (isARow(above[above.length - 1] ?? "")) rows.unshift(above.pop() ?? "");
  const cells = rows.map((row) => row.split("|").slice(1, -1).map((cell) => cell.trim()));
  const widthOf = (/** @type {number} */ at) => Math.max(...cells.map((row) => row[at]?.length ?? 0));
  const aligned = cells.map((row) => `${margin}| ${row.map((cell, at) => cell.padEnd(widthOf(at))).join(" | ")} |\n`);
  write(aligned.join("") + margin, end - rows.join("\n").length, end);
}

area.addEventListener("input", () => {
  drawLines();
  suggest();
});
area.addEventListener("keydown", (event) => {
  const { key } = event;
  const isOpen = offer.options.length > 0;
  if (key === " " && event.ctrlKey) suggest();
  else if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
  else if (isOpen && (key === "ArrowDown" || key === "ArrowUp")) choose(key === "ArrowDown" ? 1 : -1);
  else if ((key === "Tab" || key === "Enter") && offer.active >= 0) take(offer.options[offer.active], offer.from, offer.to);
  else if (key === "Tab" && isOpen && !offer.isUnasked) take(offer.options[0], offer.from, offer.to);
  else if (key === "Tab" && stops.length) nextStop();
  else if (key === "Enter") newLine();
  else if (/^(Escape|Arrow|Home|End|Page)/.test(key)) return begin(area.value, completer);
  else return;
  event.preventDefault();
});
for (const type of ["blur", "pointerdown"]) area.addEventListener(type, () => begin(area.value, completer));
// A click in the list must leave the caret where it is.
list.addEventListener("mousedown", (event) => event.preventDefault());
