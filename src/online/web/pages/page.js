// What the three pages have in common. Names only ever reach a page as text, never as markup.

import { WRECKED } from "./views.js";

/** @import {Leader, Result, View} from "./views.js" */

/** The most characters of winners' names in one line. More would be too small to read on a projector. */
const LONGEST_LIST = 84;

/** @param {string} id @returns {HTMLElement} */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found;
}

/** @param {string} id @returns {HTMLInputElement} */
export function field(id) {
  return /** @type {HTMLInputElement} */ (element(id));
}

/** Leaves unchanged text alone, so that a screen reader does not repeat it.
 * @param {string} id @param {string | number} text */
export function write(id, text) {
  if (element(id).textContent !== String(text)) element(id).textContent = String(text);
}

/** @param {Record<string, unknown>} sections Whether to show each element, by its id. */
export function reveal(sections) {
  for (const [id, isShown] of Object.entries(sections)) element(id).hidden = !isShown;
}

/** @param {string} tag @param {string} className @param {(Node | string)[]} children @returns {HTMLElement} */
export function make(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** @param {number} count @param {string} noun @returns {string} */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} one @param {string} other @returns {boolean} Whatever their case, spacing or apostrophes. */
export function isSameName(one, other) {
  const key = (/** @type {string} */ name) => name.normalize().trim().replace(/\s+/g, " ").replace(/[’‘ʼ]/g, "'").toUpperCase();
  return key(one) === key(other);
}

/** The browser's own storage or, where that is switched off, one that lasts as long as the page. */
export const memory = {
  /** @type {Map<string, string>} */
  fallback: new Map(),
  /** @param {string} key @returns {string} */
  get(key) {
    try {
      return localStorage.getItem(`rulebook ${key}`) ?? this.fallback.get(key) ?? "";
    } catch {
      return this.fallback.get(key) ?? "";
    }
  },
  /** @param {string} key @param {string} value */
  set(key, value) {
    this.fallback.set(key, value);
    try {
      localStorage.setItem(`rulebook ${key}`, value);
    } catch {
      // The fallback has it.
    }
  },
};

/** @param {string} text A code as it was typed or pasted, or a whole link. @returns {string} */
export function tidyCode(text) {
  const linked = /(?:race=|\/)([a-z]{4})\/?\s*$/i.exec(text)?.[1];
  return (linked ?? text.normalize("NFKC")).replace(/[^a-z0-9]/gi, "").toUpperCase();
}

/** @returns {string} The code in the page's address, or "". */
export function codeInAddress() {
  return tidyCode(new URLSearchParams(location.search).get("race") ?? "");
}

/** Makes a reload come back to this race. @param {string} code */
export function putInAddress(code) {
  history.replaceState(null, "", location.pathname + (code && `?race=${code}`));
}

/** @type {WeakMap<HTMLElement, string>} */
const drawn = new WeakMap();

/** Fills an element anew only if its data has changed, so that it keeps its focus and its scroll.
 * @param {string} id @param {unknown} data @param {() => (Node | string)[]} children */
export function redraw(id, data, children) {
  const stamp = JSON.stringify(data);
  if (drawn.get(element(id)) === stamp) return;
  drawn.set(element(id), stamp);
  element(id).replaceChildren(...children());
}

/** Shrinks text until its box holds it, down to half its size. @param {HTMLElement} box */
export function shrinkToFit(box) {
  const overflows = () => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight + 2;
  box.style.setProperty("--fit", "1");
  for (let percent = 95; percent >= 50 && overflows(); percent -= 5) box.style.setProperty("--fit", String(percent / 100));
}

let countdown = 0;

/** @param {{closes_in: number | null}} view */
export function runCountdown({ closes_in }) {
  clearInterval(countdown);
  if (closes_in === null) return write("countdown", "");
  const end = performance.now() + closes_in;
  const show = () => write("countdown", `${Math.max(0, Math.ceil((end - performance.now()) / 1000))} s`);
  countdown = setInterval(show, 200);
  show();
}

/** @param {number} damage @returns {string} The class that paints a car, or a share of the crowd. */
export function paint(damage) {
  return ["clean", "dented"][damage] ?? "battered";
}

/** @param {HTMLElement} car @param {{position: number, damage: number}} state @param {number} track */
export function placeCar(car, { position, damage }, track) {
  car.className = `car ${damage >= WRECKED ? "wrecked" : paint(damage)}`;
  car.style.setProperty("--along", String(Math.min(position / track, 1)));
}

/** @param {View} view @returns {number} The tick that the ranks and the leaders are of. */
export function rankedTick({ tick, phase }) {
  return phase === "open" ? tick - 1 : tick;
}

/** @param {View} view @returns {string} */
export function tellLeaders(view) {
  if (view.result) return "At the finish";
  return rankedTick(view) ? `In the lead after tick ${rankedTick(view)}` : "On the line";
}

/** @param {Leader[]} top @param {string} [ownName] */
export function listLeaders(top, ownName) {
  const rows = top.map(({ rank, name, position, damage }) => {
    const row = make("tr", "", ...[rank, name, position, damage].map((cell) => make("td", "", String(cell))));
    if (name === ownName) row.setAttribute("aria-current", "true");
    return row;
  });
  element("top").replaceChildren(...rows);
}

/** @param {Result} result @returns {[string, string]} A headline, and a line to go under it. */
export function tellResult({ reason, winners, winner_count, removed_winners, prize }) {
  if (reason === "wrecked") return ["Every car is wrecked", "Nobody wins"];
  if (reason !== "won") return ["The race was ended", "Nobody wins"];
  const removed = `${removed_winners === 1 ? "has" : "have"} been removed`;
  if (winners.length === 0) return ["The race is over", `The winner${winner_count === 1 ? "" : "s"} ${removed}`];
  if (winner_count === 1) return [`${winners[0]} wins!`, ""];
  const named = winners.filter((_, n) => winners.slice(0, n + 1).join(", ").length <= LONGEST_LIST);
  const others = winner_count - named.length;
  const names = named.join(", ") + (others ? ` and ${others} more` : "");
  if (prize) return [`${prize} takes the prize!`, `Drawn from ${names}`];
  if (winners.length === 1) return [`${winners[0]} shares the win!`, `With ${counted(removed_winners, "driver")} who ${removed}`];
  return [`${winner_count} drivers share the win!`, names];
}

/** @param {View} view @returns {string[]} The state of the race in two lines, for the projector or the organizer. */
export function tellState(view) {
  const { tick, hall } = view;
  const kind = view.order === "choose-first" ? "choose first" : "choose later";
  const lines = {
    lobby: () => [hall.locked ? "Get ready" : "Join the race", `${counted(view.players, "driver")} on the line, ${view.track} steps to the final`],
    open: () => [`Tick ${tick}: ${kind}`, `${hall.chosen} of ${hall.chosen + hall.waiting} have chosen`],
    closed: () => [`Tick ${tick} is over`, `${counted(view.players, "driver")} in the race`],
    over: () => (view.result ? tellResult(view.result) : ["", ""]),
  };
  return lines[view.phase]();
}

/** @param {string[]} lines */
export function writeHeadline([headline, subline]) {
  write("headline", headline);
  write("subline", subline);
}

// A held key presses a button once.
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault(), { capture: true });
