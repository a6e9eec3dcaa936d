// What a phone tells its player in words.

import { counted, tellResult } from "./page.js";

/** @import {Move, View} from "./views.js" */

/** @param {Move} move @returns {string} */
function told({ choice, rolled, steps, lost }) {
  return `went ${choice} and rolled ${rolled}: ${counted(steps, "step")}${lost ? `, after ${lost} lost to damage` : ""}.`;
}

/** @param {View} view @returns {string} How things stand in this tick. */
export function statusOf({ me, tick, phase }) {
  if (me.for_next_race) return "You are in. This race has finished. If the room races again, you drive from its first tick.";
  if (me.asked) return `Tick ${tick}. ${me.die ? `Your die shows ${me.die}. ` : ""}Normal or super?`;
  if (me.move) return `You ${told(me.move)}${me.wrecked ? " Your car is wrecked." : ""}`;
  if (me.wrecked) return `Your car is wrecked.${phase === "over" ? "" : " Watch the big screen."}`;
  if (phase === "over") return tick < me.first_tick ? "" : `You made no move in tick ${tick}.`;
  if (phase === "lobby") return "You are in. Wait for the first tick.";
  if (tick < me.first_tick) return `You are in. The race has started, so you drive from tick ${me.first_tick}.`;
  return `You made no move in tick ${tick}. Wait for the next one.`;
}

/** @param {View} view @returns {string} What came before this tick, which may have begun too soon for that to be read. */
export function justBefore({ me, tick, round, result }) {
  if (me.move || me.for_next_race) return "";
  if (me.move_before) return `In tick ${tick - 1} you ${told(me.move_before)}`;
  if (result || me.wrecked) return "";
  const restart = me.was_reset ? "The organizer reset the race, so every car went back to the line." : round > 1 ? `This is race ${round}.` : "";
  const missed = tick > me.first_tick ? `You made no move in tick ${tick - 1}, so your car stayed put.` : "";
  return `${me.chose_in ? "" : restart} ${missed}`.trim();
}

/** @param {View} view @returns {string[]} A headline, and a line to go under it. */
export function resultOf({ me, result }) {
  if (!result) return ["", ""];
  if (result.prize === me.name) return ["You win, and the prize is yours!", ""];
  if (me.won && result.winner_count === 1) return ["You win!", ""];
  if (me.won) return ["You share the win!", result.prize ? `The prize goes to ${result.prize}.` : ""];
  return tellResult(result);
}
