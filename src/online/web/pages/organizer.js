// The organizer's controls.

import { ask, askWhile, complain, on, reviewQuestion, serverAnswered } from "./actions.js";
import { Refusal, call, fetchFile } from "./api.js";
import { Lookback, showDebrief, tellShown } from "./debrief.js";
import { Link } from "./link.js";
import { counted, element, field, listLeaders, memory, reveal, runCountdown, tellLeaders, write, writeHeadline } from "./page.js";
import { Roster } from "./roster.js";
import { countdown, followTrack, retryOdds, tellCountdown, typedTrack } from "./settings.js";
import { showRaces, showServer, showShutOut } from "./venue.js";

/** @import {Race, View} from "./views.js" */
/** @typedef {Promise<string | undefined>} Outcome */

const SURVEY_MS = 2000;
/** A tick this young, with most drivers still to choose, is being closed by a slip. */
const YOUNG_TICK_MS = 3000;

// The key leaves the address bar at once, since this screen may end up on the projector.
const keyInLink = new URLSearchParams(location.hash.slice(1)).get("key");
if (keyInLink) memory.set("key", keyInLink);
history.replaceState(null, "", location.pathname);
addEventListener("hashchange", () => location.reload());
const secret = memory.get("key");

/** The race that the organizer asked for. The page shows the one that its room is in, unless this is a visit. */
let wanted = memory.get("race");
/** They have picked a race that the room has left. */
let isVisit = false;
let code = "";
/** @type {Link | undefined} */
let link;
/** @type {View | undefined} */
let latest;
let tickStartedAt = -Infinity;
let surveys = 0;

const lookback = new Lookback(draw, complain);
const roster = new Roster(
  () => call(`races/${code}/players`, { secret }),
  (removal) => command("removals", removal),
);

/** @returns {string} What a question about the race is asked of. Once it changes, the answer would mean something else. */
function stage() {
  return `${code} ${latest?.run} ${latest?.phase === "over"}`;
}

/** Holds only for one run, as a rule the one that the page shows. Returns once the page shows what came of it.
 * @param {string} action @param {object} [body] @param {number} [run] @returns {Promise<any>} */
async function command(action, body = {}, run = latest?.run) {
  const answer = await call(`races/${code}/${action}?run=${run}`, { secret, body });
  await link?.refresh();
  return answer;
}

/** Asks after the server and its races, which no view tells of. */
async function survey() {
  const number = ++surveys;
  try {
    const server = await call("server", { secret });
    /** @type {Race[]} */
    const races = await call("races", { secret });
    if (number !== surveys) return;
    const known = races.find((race) => race.code === wanted) ?? races.find((race) => race.code === code) ?? races.find((race) => !race.replaced_by);
    isVisit &&= known?.code === wanted && Boolean(known.replaced_by);
    follow((!isVisit && known?.replaced_by) || (known?.code ?? ""));
    reveal({ connecting: code && !latest, setup: true });
    serverAnswered(server.can_save);
    retryOdds();
    showServer(server);
    showRaces(races, code, open, erase);
  } catch (error) {
    showShutOut(error instanceof Refusal && error.kind === "needs-key");
  }
}

async function keepSurveying() {
  await survey();
  setTimeout(keepSurveying, SURVEY_MS);
}

/** @param {string} next "" for none. */
function follow(next) {
  element("create").classList.toggle("primary", !next);
  if (next === code) return;
  code = next;
  link?.close();
  latest = undefined;
  followTrack(undefined);
  reviewQuestion();
  reveal({ controls: false, standings: false, door: false, projector: code, again: false, retrack: false });
  write("code", code);
  element("projector").setAttribute("href", `screen?race=${code}`);
  // The survey tells why a link is refused.
  link = code ? new Link(code, secret, show, () => {}) : undefined;
}

/** @param {View} view */
function show(view) {
  latest = view;
  followTrack(view);
  runCountdown(view);
  lookback.follow(view);
  roster.follow(view);
  reviewQuestion();
  draw();
}

function draw() {
  if (!latest) return;
  const { hall, phase, result } = latest;
  const picked = lookback.recap;
  reveal({ connecting: false, controls: true, standings: true, door: true, running: !result && !picked, debrief: result || picked });
  reveal({ end: !result && !picked && phase !== "lobby", reset: phase !== "lobby" && !picked, again: result, retrack: phase === "lobby" });
  reveal({ prize: hasUndrawnPrize() && !picked, download: phase !== "lobby" || latest.round > 1, replaced: latest.replaced_by });
  const [headline, subline] = tellShown(latest, picked);
  const replaced = latest.replaced_by && `Replaced by race ${latest.replaced_by}. The phones and the projector have gone there.`;
  writeHeadline([headline, replaced || subline]);
  element("progress").setAttribute("max", String(hall.chosen + hall.waiting || 1));
  element("progress").setAttribute("value", String(hall.chosen));
  write("waiting", hall.waiting_for ? `Waiting for ${hall.waiting_for.join(", ")}` : "");
  field("close").disabled = phase !== "open";
  for (const id of ["first", "later"]) field(id).disabled = latest.players === 0;
  write("lock", hall.locked ? "Unlock joining" : "Lock joining");
  write("download", result ? "Download the results" : "Download the results so far");
  write("ranked", picked ? `At the finish of race ${picked.round}` : tellLeaders(latest));
  listLeaders((picked ?? latest).top);
  showDebrief(latest, picked);
}

/** @returns {boolean} */
function hasUndrawnPrize() {
  return Boolean(latest?.result && latest.result.winners.length > 1 && !latest.result.prize);
}

/** Asks before a tick is closed that the room has had no chance to play. @returns {Promise<boolean>} */
async function mayCloseTick() {
  if (latest?.phase === "open") await link?.refresh();
  if (latest?.phase !== "open") return true;
  const { tick, hall: { chosen, waiting } } = latest;
  const isYoung = performance.now() - tickStartedAt < YOUNG_TICK_MS && chosen < waiting;
  if (chosen > 0 && !isYoung) return true;
  const who = chosen ? `Only ${chosen} of ${chosen + waiting} have` : "Nobody has";
  const question = `${who} chosen in tick ${tick} yet`;
  return Boolean(await askWhile(() => `${stage()} ${latest?.tick}`, question, "Whoever has not chosen will stay put.", "Skip this tick"));
}

/** @param {string} order @returns {Outcome} */
async function startTick(order) {
  const after = latest?.tick;
  if (!(await mayCloseTick())) return undefined;
  const isNewTrack = latest?.phase === "lobby" && typedTrack() !== latest.track;
  const race = isNewTrack ? await command("track", { track: typedTrack() }) : latest;
  const { tick } = await command("ticks", { order, countdown: countdown(), after }, race?.run);
  tickStartedAt = performance.now();
  if (tick === after) return `Closing tick ${tick} ended the race.`;
  const track = isNewTrack ? `, on a track of ${race.track} steps` : "";
  return `Tick ${tick} has started${track}${countdown() ? `, with ${countdown()} seconds to choose` : ""}.`;
}

/** @returns {Outcome} */
async function closeTick() {
  if (!(await mayCloseTick())) return undefined;
  return `Tick ${(await command("close")).tick} is closed.`;
}

/** @returns {Outcome} */
async function bringBack() {
  const { hall } = await command("room");
  return `The phones and the projector are back in race ${code}. Joining is ${hall.locked ? "locked" : "open"}.`;
}

/** For what the room must see. If it is in another race, the organizer is asked first whether to bring it back.
 * @param {() => Outcome} action @returns {() => Outcome} */
function beforeTheRoom(action) {
  return async () => {
    if (!latest?.replaced_by) return action();
    const consequence = `To do this in race ${code}, the phones and the projector have to leave race ${latest.replaced_by} and come back here.`;
    if (!(await askWhile(() => `${stage()} ${latest?.replaced_by}`, `The room is in race ${latest.replaced_by}`, consequence, "Bring the room back"))) return undefined;
    const back = await bringBack();
    return `${back} ${(await action()) ?? ""}`;
  };
}

/** @returns {Outcome} */
async function toggleLock() {
  const { hall, replaced_by } = await command("lock", { locked: !latest?.hall.locked });
  if (hall.locked) return "Joining is locked.";
  return replaced_by ? "Joining will be open once the room is back in this race." : "Joining is open again.";
}

/** @returns {Outcome} */
async function end() {
  const consequence = "The debrief is shown. Nobody wins, unless a car has reached the final in the open tick.";
  if (!(await askWhile(stage, "End the race now?", consequence, "End it"))) return undefined;
  const { result } = await command("end");
  return result.reason === "won" ? "A car had reached the final, so the race is won." : "The race has been ended.";
}

/** @returns {Outcome} */
async function reset() {
  const track = typedTrack();
  const consequence = `Its ticks and its result are thrown away. Everybody keeps their seat, and starts again on ${track} steps.`;
  const instead = latest?.result ? " To keep the result, press Race again instead." : "";
  if (!(await askWhile(stage, "Reset this race?", consequence + instead, "Reset it"))) return undefined;
  await command("reset", { track });
  return "Every car is back on the line. The code is the same.";
}

/** @returns {Outcome} */
async function drawPrize() {
  return `${(await command("prize")).result.prize} takes the prize.`;
}

/** @returns {Outcome} */
async function changeTrack() {
  return `The track is now ${(await command("track", { track: typedTrack() })).track} steps.`;
}

/** @returns {Outcome} */
async function raceAgain() {
  const track = typedTrack();
  if (hasUndrawnPrize()) {
    const draw = "Draw the prize first";
    const answer = await askWhile(stage, "The prize has not been drawn", "It cannot be drawn once the next race is set up.", draw, "Go on without a prize");
    if (answer === draw) return drawPrize();
    if (!answer) return undefined;
  }
  const { round, players } = await command("again", { track });
  return `Race ${round} is ready, with ${counted(players, "driver")} on the line. The track is ${track} steps.`;
}

/** @returns {Outcome} */
async function create() {
  const track = typedTrack();
  const consequence = `Everybody has to join again, with a new code. The projector moves to the new race. Race ${latest?.replaced_by ?? code} stays in the list with its results.`;
  if ((latest?.players || latest?.replaced_by) && !(await askWhile(() => code, "Create a new race?", consequence, "Create it"))) return undefined;
  const created = await call("races", { secret, body: { track, replaces: code || null } });
  await open(created.code);
  return `Race ${created.code} is ready. Open the projector to invite people.`;
}

/** What Enter does in the track's field: it never takes a race or its debrief off the projector. @returns {Outcome} */
async function useTrack() {
  if (!code) return create();
  if (latest?.phase === "lobby") return changeTrack();
  if (latest?.phase === "over") return `The next race will run on ${typedTrack()} steps. Press Race again when the room has finished with the charts.`;
  throw new Error("The race has started. To start over on this track, press Reset this race");
}

/** @param {string} next @returns {Outcome} */
async function open(next) {
  wanted = next;
  isVisit = true;
  memory.set("race", next);
  await survey();
  return `This page now shows race ${next}.`;
}

/** @param {string} doomed @returns {Outcome} */
async function erase(doomed) {
  if (!(await ask(`Delete race ${doomed}?`, "Its players and all their results go with it.", "Delete it"))) return undefined;
  const { replaced_by } = await call(`races/${doomed}`, { secret, method: "DELETE" });
  await (replaced_by && doomed === code ? open(replaced_by) : survey());
  return `Race ${doomed} has been deleted.${replaced_by ? ` The room is in race ${replaced_by}.` : ""}`;
}

/** @returns {Outcome} */
async function download() {
  const isUnfinished = latest?.phase === "open" || latest?.phase === "closed";
  const name = `race-${code}${isUnfinished ? "-unfinished" : ""}.csv`;
  const file = await fetchFile(`races/${code}/results.csv`, { secret });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name }).click();
  return `Downloaded ${name}.${isUnfinished ? ` Race ${latest?.round} is unfinished, and its rows say so.` : ""}`;
}

/** @returns {Outcome} */
async function pickAddress() {
  const server = await call("server/address", { secret, body: { url: field("address").value } });
  showServer(server);
  return `The projector now sends phones to ${server.address}`;
}

on(element("first"), beforeTheRoom(() => startTick("choose-first")));
on(element("later"), beforeTheRoom(() => startTick("choose-later")));
on(element("close"), closeTick);
on(element("lock"), toggleLock);
on(element("return"), bringBack);
on(element("seconds"), async () => tellCountdown());
on(element("end"), end);
on(element("reset"), reset);
on(element("prize"), beforeTheRoom(drawPrize));
on(element("download"), download);
on(element("setup"), useTrack);
on(element("retrack"), changeTrack);
on(element("again"), beforeTheRoom(raceAgain));
on(element("create"), create);
on(element("address"), pickAddress);

void keepSurveying();
