// A seated player's page: their car, their die, and the two buttons.

import { inWords } from "./api.js";
import { ownDiceChart } from "./chart.js";
import { justBefore, resultOf, statusOf } from "./news.js";
import { counted, element, isSameName, listLeaders, make, placeCar, rankedTick, redraw, reveal, runCountdown, tellLeaders, write } from "./page.js";

/** @import {Refusal} from "./api.js" */
/** @import {Choice, Me, View} from "./views.js" */
/** @typedef {{run: number, tick: number, choice: Choice}} Tap */

/** @type {Choice[]} */
const CHOICES = ["normal", "super"];
/** The cells of a three by three grid that hold each face's pips. */
const PIPS = [[], [4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const RESEND_MS = 2000;
/** How long the last die has the page to itself, before the result. */
const LAST_DIE_MS = 2500;
/** A tap this soon after another may be its second half, so it answers no question that has come up in between. */
const SECOND_TAP_MS = 1500;
/** A thumb that was on its way to a button needs this long to notice that the question has changed. */
const REACTION_MS = 500;

export class Cockpit {
  /** @type {View | undefined} */
  view;
  /** A choice that the server has yet to acknowledge. It is sent until it does. @type {Tap | undefined} */
  pending;
  resender = 0;
  resultAt = 0;
  timer = 0;
  tappedAt = -Infinity;
  /** Also by keyboard. A new run takes the focus off the buttons, so it forgets this. */
  choseAt = -Infinity;
  /** When the buttons start to answer the question that is up. */
  readyAt = 0;

  /** @param {(tap: Tap) => void} send */
  constructor(send) {
    this.send = send;
    for (const choice of CHOICES) element(choice).addEventListener("click", () => this.choose(choice));
    // A key's click has no detail.
    addEventListener("click", (event) => event.detail && (this.tappedAt = performance.now()), { capture: true });
  }

  clear() {
    this.view = undefined;
    this.settle("");
  }

  /** @param {View} view */
  show(view) {
    const before = this.view;
    this.view = view;
    if (view.run !== before?.run || (!this.pending && view.tick !== before.tick)) write("notice", "");
    if (view.result && !before?.result) this.resultAt = before && view.me.move ? performance.now() + LAST_DIE_MS : 0;
    if (this.pending) this.check(this.pending, view);
    if (view.run !== before?.run) this.choseAt = -Infinity;
    const isNewQuestion = view.me.asked && (view.tick !== before?.tick || view.run !== before.run);
    if (isNewQuestion) this.holdButtons(before ? before.me.asked : this.tappedAt > 0);
    runCountdown(view);
    this.draw();
    if (view.run !== before?.run) element("me").focus();
    if (isNewQuestion) navigator.vibrate?.(80);
    if (isNewQuestion || (before?.me.asked && !view.me.asked)) showNews();
  }

  /** Keeps a tap that was meant for the screen before out of a new tick. @param {boolean} wasAsking That screen was. */
  holdButtons(wasAsking) {
    this.readyAt = Math.max(this.tappedAt + SECOND_TAP_MS, this.choseAt + SECOND_TAP_MS, wasAsking ? performance.now() + REACTION_MS : 0);
  }

  /** @param {string} typed The name that was given for a seat that this phone may have held already. */
  answerName(typed) {
    const own = this.view?.me.name ?? "";
    if (isSameName(typed, own)) return;
    write("notice", `This phone already has a seat in this race, as ${own}. For another name, ask the organizer to remove that one.`);
  }

  /** @param {Refusal} refusal */
  refused(refusal) {
    if (refusal.kind === "not-saved") return write("notice", "The server cannot save your choice yet. Tell the organizer.");
    this.settle(inWords(refusal, {}));
    this.draw();
  }

  /** @param {Choice} choice */
  choose(choice) {
    if (!this.view?.me.asked || this.pending || performance.now() < this.readyAt) return;
    this.choseAt = performance.now();
    const tap = { run: this.view.run, tick: this.view.tick, choice };
    this.pending = tap;
    write("notice", "");
    this.draw();
    this.send(tap);
    this.resender = setInterval(() => this.send(tap), RESEND_MS);
  }

  /** Works out from a view what became of a tap. @param {Tap} tap @param {View} view */
  check(tap, { me, run, tick }) {
    if (run !== tap.run || (me.chose_in ?? 0) >= tap.tick) this.settle("");
    else if (tick > tap.tick || (tick === tap.tick && !me.asked)) {
      this.settle(`Too late: tick ${tap.tick} closed before your ${tap.choice} arrived, so your car stayed put.`);
    }
  }

  /** @param {string} notice */
  settle(notice) {
    this.pending = undefined;
    clearInterval(this.resender);
    write("notice", notice);
  }

  draw() {
    const { view, pending } = this;
    if (!view) return;
    const { me, result } = view;
    const wait = this.resultAt - performance.now();
    const hold = this.readyAt - performance.now();
    const redrawIn = result ? wait : hold;
    clearTimeout(this.timer);
    if (redrawIn > 0) this.timer = setTimeout(() => this.draw(), redrawIn + 20);
    const hasEnded = Boolean(result) && wait <= 0;
    const isRanked = rankedTick(view) > 0 && !me.for_next_race;
    const canDrive = !result && !me.wrecked;

    // Hiding the buttons would drop the focus, and the next Tab would go past them.
    if (!canDrive && element("choices").contains(document.activeElement)) element("me").focus({ preventScroll: true });
    reveal({ leaders: rankedTick(view) > 0, choices: canDrive, die: me.die || !(result || me.wrecked), ending: hasEnded });
    write("me", me.name);
    write("position", me.position);
    write("track", me.position < view.track ? `of ${view.track}` : "finished");
    write("damage", me.damage);
    write("rank", isRanked ? me.rank : "–");
    write("players", isRanked ? `of ${me.out_of}` : "");
    placeCar(element("car"), me, view.track);
    showDie(me.die);
    showChoices(me, pending, hold > 0);
    write("status", pending ? `Sending ${pending.choice}…` : statusOf(view));
    write("before", justBefore(view));
    const [headline, winners] = hasEnded ? resultOf(view) : ["", ""];
    write("result", headline);
    write("winners", winners);
    if (hasEnded) showHindsight(view);
    write("ranked", tellLeaders(view));
    write("lag", view.phase === "open" ? `Your rank and this table catch up when tick ${view.tick} closes.` : "");
    listLeaders(view.top, me.name);
  }
}

/** Brings all the news onto the screen, clear of the buttons, with as much above it as there is room for. */
function showNews() {
  const buttons = element("choices").getBoundingClientRect();
  const news = element("news").getBoundingClientRect();
  const isAbove = news.right > buttons.left;
  scrollTo(0, Math.max(0, scrollY + Math.min(news.top, news.bottom + (isAbove ? buttons.height : 0) - innerHeight)));
}

/** @param {number | null} face */
function showDie(face) {
  redraw("die", face, () =>
    PIPS[face ?? 0].map((cell) => {
      const pip = make("i", "");
      pip.style.gridArea = `${Math.floor(cell / 3) + 1} / ${(cell % 3) + 1}`;
      return pip;
    }),
  );
  element("die").setAttribute("aria-label", face ? `The die shows ${face}` : "The die is not rolled yet");
}

/** The buttons are never really disabled, which would drop the keyboard's focus.
 * @param {Me} me @param {Tap | undefined} pending @param {boolean} isHeld */
function showChoices({ asked, gives, move }, pending, isHeld) {
  for (const choice of CHOICES) {
    element(choice).setAttribute("aria-disabled", String(!asked || isHeld || Boolean(pending)));
    element(choice).setAttribute("aria-pressed", String(move?.choice === choice));
    element(choice).setAttribute("aria-busy", String(pending?.choice === choice));
  }
  const next = move ? "Next: " : "";
  write("normal-gives", next + range(gives.normal));
  write("super-gives", `${next}${range(gives.super)}${gives.wreck ? "" : ", +1\u00a0damage"}`);
  write("warning", gives.wreck ? "Wrecks your car!" : "");
}

/** @param {[number, number]} steps The fewest and the most. @returns {string} */
function range([fewest, most]) {
  if (fewest === most) return counted(most, "step");
  return `${fewest} ${most - fewest === 1 ? "or" : "to"} ${counted(most, "step")}`;
}

/** @param {View} view */
function showHindsight({ me, track }) {
  const lines = me.own_dice;
  write("verdict", lines?.verdict ?? "You did not drive in this race.");
  redraw("lines", [lines, track], () => (lines ? ownDiceChart(lines, { track }, lines.verdict) : []));
  write("bill", lines?.bill ?? "");
}
