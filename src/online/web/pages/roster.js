// The list of everybody in the race, for finding names and removing them.

import { askWhile, on } from "./actions.js";
import { counted, element, field, make, reveal, write } from "./page.js";

/** @import {Player, View} from "./views.js" */

/** How many rows are drawn before "Show more". */
const PAGE = 1000;
/** A stream of joins fetches the list this often. */
const RELOAD_MS = 700;
const NAMED_IN_QUESTION = 5;
/** Letters that lose no accent by being decomposed. @type {Record<string, string>} */
const PLAIN = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th", ς: "σ", "’": "'" };

/** @param {string} text @returns {string} Without case or accents. */
function plain(text) {
  return text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replace(/./gu, (letter) => PLAIN[letter] ?? letter);
}

/** @param {string} text @returns {string} Without spaces or punctuation, which people leave out or type another way. */
function bare(text) {
  return text.replace(/[\s\p{P}ʼʻ`]/gu, "");
}

export class Roster {
  /** @type {(Player & {key: string, bareKey: string})[]} */
  players = [];
  /** Kept by seat, so that a row stays under the pointer while others join. @type {Map<number, HTMLElement>} */
  rows = new Map();
  /** @type {Set<number>} */
  selected = new Set();
  most = PAGE;
  /** @type {View | undefined} */
  view;
  loaded = "";
  isLoading = false;

  /** @param {() => Promise<Player[]>} fetchPlayers @param {(removal: {seats: number[], lock: boolean}) => Promise<unknown>} send */
  constructor(fetchPlayers, send) {
    this.fetchPlayers = fetchPlayers;
    this.send = send;
    element("search").addEventListener("input", () => this.draw());
    element("more").addEventListener("click", () => {
      this.most += PAGE;
      this.draw();
    });
    element("all").addEventListener("change", () => this.select(this.matches(), field("all").checked));
    on(element("remove"), () => this.remove(this.doomed()));
  }

  /** @param {View} view */
  follow(view) {
    if (view.hall.code !== this.view?.hall.code) {
      this.rows.clear();
      field("search").value = "";
      this.setPlayers([]);
    }
    this.view = view;
    void this.load();
  }

  async load() {
    const { view } = this;
    const wanted = `${view?.hall.code} ${view?.hall.joins} ${view?.players}`;
    if (this.isLoading || wanted === this.loaded) return;
    this.isLoading = true;
    const players = await this.fetchPlayers().catch(() => null);
    if (players && view?.hall.code === this.view?.hall.code) {
      this.loaded = wanted;
      this.setPlayers(players);
    }
    setTimeout(() => {
      this.isLoading = false;
      void this.load();
    }, RELOAD_MS);
  }

  /** @param {Player[]} players */
  setPlayers(players) {
    this.players = players.map((player) => ({ ...player, key: plain(player.name), bareKey: bare(plain(player.name)) }));
    this.selected = new Set(players.map(({ seat }) => seat).filter((seat) => this.selected.has(seat)));
    this.draw();
  }

  /** @returns {Player[]} */
  matches() {
    const words = plain(field("search").value).split(/\s+/);
    return this.players.filter(({ key, bareKey }) => words.every((word) => (bare(word) ? bareKey.includes(bare(word)) : key.includes(word))));
  }

  /** @returns {Player[]} Those who are selected, and not hidden by the search. */
  doomed() {
    return this.matches().filter(({ seat }) => this.selected.has(seat));
  }

  /** @param {Player[]} players @param {boolean} isSelected */
  select(players, isSelected) {
    for (const { seat } of players) this.selected[isSelected ? "add" : "delete"](seat);
    this.draw();
  }

  draw() {
    const matches = this.matches();
    const rows = matches.slice(0, this.most).map((player) => this.rowOf(player));
    const list = element("players");
    const wanted = new Set(rows);
    for (const row of Array.from(list.children)) if (!wanted.has(/** @type {HTMLElement} */ (row))) row.remove();
    let next = list.firstChild;
    for (const row of rows) {
      if (row === next) next = row.nextSibling;
      else list.insertBefore(row, next);
    }
    const everybody = counted(this.players.length, "name");
    write("found", field("search").value.trim() ? `${matches.length} of ${everybody}` : everybody);
    const doomed = this.doomed().length;
    write("remove", doomed ? `Remove ${doomed} selected` : "Remove selected");
    field("remove").disabled = !doomed;
    field("all").checked = matches.length > 0 && matches.every(({ seat }) => this.selected.has(seat));
    field("all").setAttribute("aria-label", `Select all ${matches.length}`);
    reveal({ more: matches.length > rows.length });
  }

  /** @param {Player} player @returns {HTMLElement} */
  rowOf(player) {
    const row = this.rows.get(player.seat) ?? this.makeRow(player);
    this.rows.set(player.seat, row);
    /** @type {HTMLInputElement} */ (row.querySelector("input")).checked = this.selected.has(player.seat);
    return row;
  }

  /** @param {Player} player @returns {HTMLElement} */
  makeRow(player) {
    const box = Object.assign(document.createElement("input"), { type: "checkbox" });
    box.addEventListener("change", () => this.select([player], box.checked));
    const button = make("button", "danger", "Remove");
    button.setAttribute("aria-label", `Remove ${player.name}`);
    on(button, () => this.remove([player]));
    return make("li", "", make("label", "", box, make("bdi", "", player.name)), button);
  }

  /** @param {Player[]} players @returns {Promise<string | undefined>} */
  async remove(players) {
    const others = players.length - NAMED_IN_QUESTION;
    const names = players.slice(0, NAMED_IN_QUESTION).map(({ name }) => name).join(", ") + (others > 0 ? ` and ${others} more` : "");
    const andLock = "Remove and lock joining";
    const answers = this.view?.hall.locked ? ["Remove only"] : [andLock, "Remove only"];
    const answer = await askWhile(() => this.view?.hall.code ?? "", `Remove ${names}?`, "The name leaves every screen, and the car leaves the race. Unless joining is locked, they can join again.", ...answers);
    if (!answer) return undefined;
    const seats = new Set(players.map(({ seat }) => seat));
    await this.send({ seats: [...seats], lock: answer === andLock });
    this.setPlayers(this.players.filter(({ seat }) => !seats.has(seat)));
    return `Removed ${counted(players.length, "name")}.${answer === andLock ? " Joining is locked." : ""}`;
  }
}
