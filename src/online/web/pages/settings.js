// The track and the countdown as the organizer has set them, which the race may not have yet.

import { call, inWords } from "./api.js";
import { element, field, memory, write } from "./page.js";
import { TRACK } from "./views.js";

/** @import {View} from "./views.js" */

const NO_ODDS = "The odds show once the server answers.";

/** @type {View | undefined} */
let race;

/** @param {number} steps @returns {boolean} */
function isTrack(steps) {
  return Number.isInteger(steps) && steps >= TRACK.shortest && steps <= TRACK.longest;
}

/** @returns {number} */
export function typedTrack() {
  const steps = Number(field("track").value);
  if (isTrack(steps)) return steps;
  throw new Error(`A track is a whole number of steps from ${TRACK.shortest} to ${TRACK.longest}`);
}

async function showOdds() {
  const typed = field("track").value;
  let odds;
  try {
    const { always_super } = await call(`tracks/${typedTrack()}`);
    const meaning = always_super > 0 ? ". In a big room one of them may well win." : ": it is wrecked first.";
    odds = `A car that always goes super finishes ${always_super && (always_super * 100).toFixed(3)}% of the time${meaning}`;
  } catch (error) {
    odds = inWords(error, { unreachable: NO_ODDS });
  }
  if (typed === field("track").value) write("odds", odds);
}

/** Asks again for odds that the server was not there to give. */
export function retryOdds() {
  if (element("odds").textContent === NO_ODDS) void showOdds();
}

/** @param {View | undefined} view */
export function followTrack(view) {
  if (view && view.track !== race?.track) {
    field("track").value = String(view.track);
    void showOdds();
  }
  race = view;
  showUnapplied();
}

function showUnapplied() {
  const typed = Number(field("track").value);
  if (!race || typed === race.track || !isTrack(typed)) return write("unapplied", "");
  if (race.phase === "lobby") return write("unapplied", `The track is ${race.track} steps until you change it or start the first tick.`);
  write("unapplied", `This race ${race.result ? "ran" : "runs"} on ${race.track} steps. The next will run on ${typed}.`);
}

/** @returns {number | null} In seconds. */
export function countdown() {
  return Number(field("seconds").value) || null;
}

/** @returns {string} */
export function tellCountdown() {
  const open = race?.phase === "open" ? ` Tick ${race.tick} stays as it is.` : "";
  return `From the next tick, ${countdown() ? `the countdown is ${countdown()} seconds` : "there is no countdown"}.${open}`;
}

field("seconds").value = memory.get("countdown");
element("seconds").addEventListener("change", () => memory.set("countdown", field("seconds").value));
for (const show of [showOdds, showUnapplied]) element("track").addEventListener("input", show);
void showOdds();
