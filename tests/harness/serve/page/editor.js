// Opens a draft in its place in the book, has it tried at each pause, and saves it. The browser keeps it meanwhile.

import { STOPPED, part } from "./follow.js";
import { Completer } from "./sentences.js";
import { area, begin, markLines, replaceLine } from "./sheet.js";

/**
 * @typedef {{ file: string, rule?: string, line: number, is_new_rule: boolean, copy?: number }} Place
 * Its key is that of the button that opens it, so each button has a draft of its own.
 * @typedef {Place & { key: string, label: string, text: string }} Draft
 * @typedef {{ line: number | null, text: string, suggestions: string[] }} Note
 * @typedef {{ Ok?: { is_wip: boolean, finishes: { keyword: string } | null }, Err?: string }} Saving
 * @typedef {{ version: string, status: string, html: string, shared: string, notes: Note[], failed_lines: number[], saving: Saving }} Trial
 */

/** In milliseconds, as are the next two. */
const PAUSE = 80;
/** A run that has taken this long is given up for a newer text. Giving up costs the next one a cold start. */
const PATIENCE = 1000;
const NEWS_SHOWN = 12_000;
/** Enough for the server to see that a draft is too long. */
const MOST_SENT = 100_000;
const STORED = "rulebook draft ";
const OPEN = "rulebook open draft";
/** @type {Record<string, string>} */
const VERDICTS = { passed: "✔ It passes.", failed: "✘ It fails.", pending: "… It does not pass yet." };

const form = part("draft_form");
/** @type {Draft | undefined} */
let draft;
/** The text that it began with, which is not worth keeping. */
let start = "";
/** That of the file, as the result in view was tried against. */
let version = "";
/** @type {{ stop: AbortController, since: number, done: Promise<void> } | undefined} */
let running;
let [pause, newsEnd, isSaving, symbols] = [0, 0, false, ""];

/** @param {string} tag @param {string} textContent */
const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
/** @param {string} text @param {() => void} onclick */
const button = (text, onclick) => Object.assign(element("button", text), { type: "button", onclick });

/** @param {string} route @param {object} body @param {AbortSignal} [signal] @returns {Promise<any>} */
async function ask(route, body, signal) {
  try {
    return await (await fetch(route, { method: "POST", body: JSON.stringify(body), signal })).json();
  } catch {
    return { refusal: STOPPED };
  }
}

/** @param {HTMLElement} opener @returns {Draft} */
function draftOf(opener) {
  const [feature, rule] = /** @type {HTMLElement[]} */ ([opener.closest(".feature"), opener.closest(".rule")]);
  const [file, title, is_new_rule] = [feature.dataset.file ?? "", rule?.dataset.rule, "newRule" in opener.dataset];
  const label = `A new ${is_new_rule ? "rule in" : "scenario under"} “${title ?? feature.querySelector("h3")?.textContent}”`;
  const key = `${file}#${is_new_rule ? "+" : opener.closest(".scenario, .rule")?.id}`;
  const copy = opener.dataset.copy ? Number(opener.dataset.copy) : undefined;
  return { key, label, file, rule: title, line: Number(rule?.dataset.line ?? 0), is_new_rule, copy, text: "" };
}

/** If the scenario that it copied has gone, its rule's own button will do. @param {Draft} wanted */
function openerOf({ key, file, rule, is_new_rule }) {
  const openers = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".add, .copy")]);
  const isAlike = (/** @type {Draft} */ it) => it.file === file && it.rule === rule && it.is_new_rule === is_new_rule;
  return openers.find((it) => draftOf(it).key === key) ?? openers.find((it) => it.matches(".add") && isAlike(draftOf(it)));
}

/** @param {string} key @returns {Draft | null} */
const stored = (key) => JSON.parse(localStorage.getItem(STORED + key) ?? "null");

function store() {
  if (!draft) return;
  draft.text = area.value;
  try {
    if (draft.text.trim() && draft.text !== start) localStorage.setItem(STORED + draft.key, JSON.stringify(draft));
    else localStorage.removeItem(STORED + draft.key);
  } catch {
    tell("This browser cannot keep the draft. It will be lost with the page.");
  }
}

/** Those that are not open. */
export function listDrafts() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(STORED)).sort();
  const drafts = keys.flatMap((key) => stored(key.slice(STORED.length)) ?? []).filter(({ key }) => key !== draft?.key);
  const buttons = drafts.map((it) => button(it.text.trim().split("\n")[0].slice(0, 40), () => void open(it)));
  part("live_drafts").replaceChildren(...(buttons.length ? ["Not saved yet:", ...buttons] : []));
}

/** @param {string} news */
function tell(news) {
  part("live_news").textContent = news;
  clearTimeout(newsEnd);
  newsEnd = setTimeout(() => part("live_news").replaceChildren(), NEWS_SHOWN);
}

/** Under its button, or at the top of the book if that has gone. @param {Draft} shown */
function place(shown) {
  const opener = openerOf(shown);
  const above = opener?.closest(".scenario") ?? opener;
  if (opener) shown.line = draftOf(opener).line;
  if (above && above.nextElementSibling !== form) above.after(form);
  if (!above && !form.matches("main > *")) document.querySelector("main")?.prepend(form);
}

/** @param {Draft} opened */
async function open(opened) {
  running?.stop.abort();
  [draft, start, version] = [opened, "", ""];
  sessionStorage.setItem(OPEN, opened.key);
  place(opened);
  // A filter may hide the place, and an entry of the history with no filter shows it.
  if (form.closest("section[hidden]")) {
    history.pushState(null, "");
    dispatchEvent(new Event("popstate"));
  }
  form.hidden = false;
  part("draft_place").textContent = opened.label;
  begin(opened.text, undefined);
  refuse("");
  listDrafts();
  area.focus({ preventScroll: true });
  form.scrollIntoView({ block: "center" });
  await learn(opened);
  tryOut();
}

/** Fetches the game's sentences, and a text to start from if there is none. @param {Draft} opened */
async function learn(opened) {
  const isNew = !area.value;
  const language = await ask("open", { ...opened, text: "", copy: isNew ? opened.copy : undefined });
  if (draft !== opened || language.refusal) return;
  const typed = area.value;
  start = language.text;
  begin(isNew ? start : typed, new Completer(language));
  if (!isNew) return;
  // The title is the first thing to write or to change, and a quick writer has begun on it.
  area.setSelectionRange(start.indexOf(":") + 2, `${start}\n`.indexOf("\n"));
  if (typed) area.setRangeText(typed, area.selectionStart, area.selectionEnd, "end");
  area.dispatchEvent(new Event("input"));
}

function close() {
  const opener = draft && openerOf(draft);
  running?.stop.abort();
  [draft, form.hidden] = [undefined, true];
  sessionStorage.removeItem(OPEN);
  listDrafts();
  opener?.focus({ preventScroll: true });
  opener?.scrollIntoView({ block: "center" });
}

function tryOut() {
  clearTimeout(pause);
  if (!draft) return;
  if (running && performance.now() - running.since < PATIENCE) return void (pause = setTimeout(tryOut, PAUSE / 4));
  running?.stop.abort();
  const [tried, text, stop] = [draft, area.value, new AbortController()];
  const done = ask("try", { ...tried, text: text.slice(0, MOST_SENT) }, stop.signal).then((answer) => {
    if (running?.stop === stop) running = undefined;
    if (stop.signal.aborted || draft !== tried || area.value !== text) return;
    if (answer.refusal) refuse(answer.refusal);
    else present(answer);
  });
  running = { stop, since: performance.now(), done };
}

/** @param {string} refusal */
function refuse(refusal) {
  const blank = { html: "", shared: "", notes: [], failed_lines: [] };
  present({ ...blank, version, status: "refused", saving: { Err: refusal && `There is no result. ${refusal}` } });
}

/** @param {Trial} trial */
function present({ version: tried, status, html, shared, notes, failed_lines, saving: { Ok: saving, Err: obstacle } }) {
  version = tried;
  const finished = saving?.finishes?.keyword;
  const outlook = saving?.is_wip ? "It will be saved as @wip." : finished ? `So does the whole ${finished}, whose @wip tag will now fail the run.` : "";
  const verdict = [VERDICTS[status], obstacle ?? outlook].filter(Boolean).join(" ");
  if (part("draft_verdict").textContent !== verdict) part("draft_verdict").textContent = verdict;
  part("draft_verdict").className = status;
  part("draft_save").textContent = saving?.is_wip ? "Save as @wip" : "Save";
  part("draft_save").setAttribute("aria-disabled", String(!saving));
  Object.assign(part("draft_untag"), { hidden: !finished, textContent: `Save, and remove the ${finished}'s @wip` });
  part("draft_notes").replaceChildren(...notes.map(noted));
  markLines(notes.map((note) => note.line ?? 0), failed_lines);
  // Both are the book's own markup, in which whatever was typed has been escaped.
  if (shared && shared !== symbols) part("draft_symbols").innerHTML = symbols = shared;
  part("draft_result").innerHTML = html;
  for (const twin of part("draft_result").querySelectorAll("[id]")) twin.removeAttribute("id");
  form.classList.remove("is-stale");
}

/** @param {Note} note */
function noted({ line, text, suggestions }) {
  const item = element("li", line ? `Line ${line}: ${text}` : text);
  // The lines may have moved since the last run.
  const apply = (/** @type {string} */ it) => form.classList.contains("is-stale") || replaceLine(line ?? 0, it);
  item.append(...suggestions.map((suggestion) => button(suggestion, () => apply(suggestion))));
  return item;
}

/** @param {boolean} untag */
async function save(untag) {
  if (!draft || isSaving) return;
  const [saved, text] = [draft, area.value];
  [saved.text, isSaving] = [text, true];
  if (!version) await running?.done;
  const { refusal, line, is_wip } = await ask("save", { ...saved, text: text.slice(0, MOST_SENT), version, untag });
  isSaving = false;
  if (refusal) {
    tell(`Nothing was saved, and the draft is kept. ${refusal}`);
    return tryOut();
  }
  tell(`Saved${is_wip ? " as @wip, since it does not pass yet," : ""} in ${saved.file}, at line ${line}.`);
  // Whatever was typed in the meantime is still a draft.
  if (saved.text !== text) return;
  localStorage.removeItem(STORED + saved.key);
  // The scenario will appear at the end of its rule, and not under the one that it was copied from.
  saved.key = "";
  if (draft === saved) close();
  else listDrafts();
}

/** The files have changed, and with them perhaps the draft's place and its result. */
export function onRewritten() {
  if (!draft) return;
  place(draft);
  if (!start) void learn(draft);
  tryOut();
}

/** After a reload, the draft that was open is open again. */
export function resume() {
  const last = stored(sessionStorage.getItem(OPEN) ?? "");
  if (last) void open(last);
}

addEventListener("click", ({ target }) => {
  const opener = /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest(".add, .copy"));
  if (opener) void open({ ...draftOf(opener), text: stored(draftOf(opener).key)?.text ?? "" });
});
addEventListener("storage", listDrafts);
area.addEventListener("input", () => {
  store();
  form.classList.add("is-stale");
  clearTimeout(pause);
  pause = setTimeout(tryOut, PAUSE);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  void save(false);
});
form.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || !["Enter", "s"].includes(event.key)) return;
  event.preventDefault();
  void save(false);
});
part("draft_untag").addEventListener("click", () => void save(true));
part("draft_close").addEventListener("click", close);
part("draft_discard").addEventListener("click", () => {
  if (!draft || (stored(draft.key) && !confirm("Discard this draft?"))) return;
  localStorage.removeItem(STORED + draft.key);
  close();
});
