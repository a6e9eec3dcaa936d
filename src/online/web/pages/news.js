// What a phone tells its player in words.

import { counted, tellResult } from "./page.js";

/** @import {Me, Move, View} from "./views.js" */

/** @param {Move} move @returns {string} */
function told({ choice, rolled, steps, lost }) {
  return `went ${choice} and rolled ${rolled}: ${counted(steps, "step")}${lost ? `, after ${lost} lost to damage` : ""}.`;
}

/** @param {Me} me @param {number} last @returns {string} Of every tick since the player's last move, up to `last`. */
function missed({ chose_in, first_tick }, last) {
  const first = Math.max(first_tick, (chose_in ?? 0) + 1);
  if (first > last) return "";
  const ticks = first === last ? `tick ${last}` : `ticks ${first} ${last - first === 1 ? "and" : "to"} ${last}`;
  return `You made no move in ${ticks}, so your car stayed put.`;
}

/** @param {View} view @returns {string} How things stand in this tick. */
export function statusOf({ me, tick, phase, track }) {
  if (me.for_next_race) return "You are in. This race has finished. If the room races again, you drive from its first tick.";
  if (me.asked) return `Tick ${tick}. ${me.die ? `Your die shows ${me.die}. ` : ""}Normal or super?`;
  if (me.move && me.position >= track && phase === "open") return `You ${told(me.move)} You have reached the final! The furthest car wins when the tick closes.`;
  if (me.move) return `You ${told(me.move)}${me.wrecked ? " Your car is wrecked." : ""}`;
  if (me.wrecked) return `Your car is wrecked.${phase === "over" ? "" : " Watch the big screen."}`;
  if (phase === "over") return missed(me, tick);
  if (phase === "lobby") return "You are in. Wait for the first tick.";
  if (tick < me.first_tick) return `You are in. The race has started, so you drive from tick ${me.first_tick}.`;
  return `${missed(me, tick)} Wait for the next tick.`;
}

/** @param {View} view @returns {string} What came before this tick, which may have begun too soon for that to be read. */
export function justBefore({ me, tick, round, result }) {
  if (me.move || me.for_next_race) return "";
  if (me.move_before) return `In tick ${tick - 1} you ${told(me.move_before)}`;
  if (result || me.wrecked) return "";
  const restart = me.was_reset ? "The organizer reset the race, so every car went back to the line." : round > 1 ? `This is race ${round}.` : "";
  return `${me.chose_in ? "" : restart} ${me.asked ? missed(me, tick - 1) : ""}`.trim();
}

/** @param {View} view @returns {string[]} A headline, and a line to go under it. */
export function resultOf({ me, result, track }) {
  if (!result) return ["", ""];
  if (result.prize === me.name) return ["You win, and the prize is yours!", ""];
  if (me.won && result.winner_count === 1) return ["You win!", ""];
  if (me.won) return ["You share the win!", result.prize ? `The prize goes to ${result.prize}.` : ""];
  const [headline, subline] = tellResult(result);
  const best = result.winning_car;
  if (!best || me.position < track) return [headline, subline];
  const rule =
    best.position > me.position
      ? `the furthest car wins: step ${best.position} against your ${me.position}`
      : `of level cars the least damaged wins: ${best.damage} damage against your ${me.damage}`;
  return [headline, `${subline && `${subline}. `}You reached the final too, but ${rule}.`];
}
