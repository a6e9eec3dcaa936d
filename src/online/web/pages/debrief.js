// The debrief on the projector and the organizer's page. The server writes every sentence that draws a conclusion.

import { call } from "./api.js";
import { chart, ownDiceChart } from "./chart.js";
import { counted, element, field, make, redraw, reveal, tellResult, tellState } from "./page.js";

/** @import {Debrief, Habits, Recap, View} from "./views.js" */

/** Lets the viewer look back at any finished race of these people. */
export class Lookback {
  /** The race that was picked, or null for the present. @type {Recap | null} */
  recap = null;
  /** @type {View | undefined} */
  view;

  /** @param {() => void} onChange @param {(error: unknown) => void} onError */
  constructor(onChange, onError) {
    this.onChange = onChange;
    this.onError = onError;
    element("round").addEventListener("change", () => this.load());
  }

  /** Goes back to the present whenever the race moves on. @param {View} view */
  follow(view) {
    const before = this.view;
    this.view = view;
    const finished = view.result ? view.round : view.round - 1;
    const present = view.hall.comparison ? "Side by side" : "Now";
    const moment = [view.hall.code, view.run, view.phase === "over", view.tick, present];
    redraw("round", moment, () => {
      this.recap = null;
      return [new Option(present, ""), ...Array.from({ length: finished }, (_, n) => new Option(`Race ${n + 1}`, String(n + 1)))];
    });
    reveal({ lookback: view.round > 1 });
    // A name that is removed must leave the earlier races too.
    if (this.recap && (view.players !== before?.players || view.result?.prize !== before.result?.prize)) void this.load();
  }

  async load() {
    const round = field("round").value;
    try {
      const recap = round ? await call(`races/${this.view?.hall.code}/rounds/${round}`) : null;
      if (round === field("round").value) this.recap = recap;
    } catch (error) {
      field("round").value = String(this.recap?.round ?? "");
      this.onError(error);
    }
    this.onChange();
  }
}

/** @param {View} view @param {Recap | null} picked @returns {string[]} A headline, and a line to go under it. */
export function tellShown(view, picked) {
  if (!picked) return tellState(view);
  const [headline, subline] = tellResult(picked.result);
  return [`Race ${picked.round}: ${headline}`, subline];
}

/** Shows the race that was picked or else the present one, beside the one before if there is one.
 * @param {View} view @param {Recap | null} picked */
export function showDebrief({ hall, round, track }, picked) {
  const { debrief, previous, comparison } = hall;
  redraw("debrief", picked ?? [debrief, previous, track], () => {
    if (picked) return alone(picked.debrief, picked.track);
    if (debrief && previous && comparison) return sideBySide(comparison, [previous, { round, track, debrief }]);
    return debrief ? alone(debrief, track) : [];
  });
}

/** @param {Debrief} debrief @param {number} track @returns {HTMLElement[]} */
function alone({ own_dice, habits }, track) {
  const lesson = make("h2", "lesson", own_dice.headline);
  const notes = make("p", "notes", own_dice.notes.join(" "));
  if (!own_dice.drivers) return [lesson, notes];
  const title = make("h3", "", own_dice.drivers === 1 ? "The one driver" : `The average of ${counted(own_dice.drivers, "driver")}`);
  const room = make("section", "", title, ...ownDiceChart(own_dice, { track }, own_dice.headline), notes);
  const hasBoth = habits.heavy && habits.light;
  const meaning = hasBoth ? `Heavy means super twice or more by tick ${habits.half_time}. ` : "";
  const footnote = make("p", "notes soft", meaning + (habits.note ?? ""));
  return [lesson, make("div", hasBoth ? "panels" : "panels single", room, heavyAgainstLight(habits, track)), footnote];
}

/** @param {Habits} habits @param {number} track @returns {HTMLElement} */
function heavyAgainstLight({ heavy, light, lesson }, track) {
  if (!heavy || !light) return make("section", "aside", make("p", "notes", lesson));
  const picture = chart(
    [
      { label: `Heavy (${heavy.drivers})`, kind: "heavy", steps: heavy.steps },
      { label: `Light (${light.drivers})`, kind: "light", steps: light.steps },
    ],
    { track },
    lesson,
  );
  return make("section", "", make("h3", "", "Heavy users of super against light users"), ...picture, make("p", "notes", lesson));
}

/** @param {string} comparison @param {{round: number, track: number, debrief: Debrief}[]} races
 * @returns {HTMLElement[]} */
function sideBySide(comparison, races) {
  const lines = races.flatMap(({ debrief: { own_dice } }) => [own_dice.real, own_dice.without_super]);
  const axes = { ticks: Math.max(...lines.map((line) => line.length - 1)), highest: Math.max(...lines.flat()) };
  const longest = Math.max(...races.map(({ track }) => (track <= axes.highest * 2 ? track : 0)));
  const panels = races.map(({ round, track, debrief: { own_dice } }) => {
    const frame = { track, ticks: axes.ticks, highest: Math.max(axes.highest, longest) };
    const title = make("h3", "", `Race ${round}: ${counted(own_dice.drivers, "driver")}, ${track} steps`);
    return make("section", "", title, ...ownDiceChart(own_dice, frame, own_dice.headline), make("p", "notes verdict", own_dice.headline));
  });
  return [make("h2", "lesson", comparison), make("div", "panels", ...panels)];
}
