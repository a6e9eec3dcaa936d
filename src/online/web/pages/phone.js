// A player's phone: join, then drive.

import { Link, call } from "./link.js";
import { codeInAddress, counted, element, field, listLeaders, make, memory, placeCar, reveal, runCountdown, tellResult, write } from "./page.js";

/** @import {Refusal, View} from "./link.js" */

const CHOICES = ["normal", "super"];
/** The cells of a three by three grid that hold each face's pips. */
const PIPS = [[], [4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @type {Link | undefined} */
let link;
/** @type {View | undefined} */
let latest;
/** A choice that the server has yet to acknowledge. It is sent until it does.
 * @type {{round: number, tick: number, choice: string} | undefined} */
let pending;

/** @param {string} code @param {string} [problem] */
function askToJoin(code, problem = "") {
  reveal({ join: true, play: false, leaders: false });
  write("problem", problem);
  field("code").value = code;
  field(code ? "name" : "code").focus();
}

async function join() {
  const code = field("code").value.trim().toUpperCase();
  // The ticket gets this phone the same seat if it has to ask twice.
  const digits = Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => (byte % 16).toString(16));
  const ticket = memory.get(`ticket ${code}`) || digits.join("");
  memory.set(`ticket ${code}`, ticket);
  const answer = await call(`races/${encodeURIComponent(code)}/players`, { body: { name: field("name").value, ticket } });
  memory.set(`token ${code}`, (await answer.json()).token);
  takeSeat(code);
}

/** @param {string} code */
function takeSeat(code) {
  history.replaceState(null, "", `?race=${encodeURIComponent(code)}`);
  write("problem", "");
  link?.close();
  link = new Link(code, memory.get(`token ${code}`), show, (refusal) => refused(code, refusal));
}

/** @param {string} code @param {Refusal} refusal */
function refused(code, refusal) {
  if (refusal.status < 500) pending = undefined;
  if (refusal.isFinal) {
    // A race that is not found may only be a server started on the wrong folder, so that seat is kept.
    if (refusal.status !== 404) for (const secret of ["token", "ticket"]) memory.set(`${secret} ${code}`, "");
    return askToJoin(code, refusal.message);
  }
  if (latest) show(latest);
  write("problem", refusal.message);
}

/** @param {string} choice */
function choose(choice) {
  if (!latest?.me.asked || pending) return;
  pending = { round: latest.round, tick: latest.tick, choice };
  showChoices(latest);
  sendPending();
}

function sendPending() {
  if (pending) link?.choose(pending);
}

/** @param {View} view */
function show(view) {
  const { me } = view;
  if (view.tick !== latest?.tick || me.asked !== latest.me.asked) write("problem", "");
  if (me.asked && view.tick !== latest?.tick) navigator.vibrate?.(80);
  if (!me.asked || pending?.tick !== view.tick || pending.round !== view.round) pending = undefined;
  if (view !== latest) runCountdown(view);
  latest = view;

  const isArriving = element("play").hidden;
  reveal({ join: false, play: true, leaders: view.tick > 0, choices: !view.result, die: !view.result });
  write("me", me.name);
  if (isArriving) element("me").focus();
  write("position", me.position);
  write("track", `of ${view.track}`);
  write("damage", me.damage);
  write("rank", view.tick ? me.rank : "–");
  write("players", view.tick ? `of ${view.players}` : "");
  placeCar(element("car"), me, view.track);
  showDie(me.die);
  showChoices(view);
  write("status", statusOf(view));
  write("bill", view.result ? billOf(view) : "");
  listLeaders(view.top, me.name);
}

/** @param {number | null} face */
function showDie(face) {
  const pips = PIPS[face ?? 0].map((cell) => {
    const pip = make("i", "");
    pip.style.gridArea = `${Math.floor(cell / 3) + 1} / ${(cell % 3) + 1}`;
    return pip;
  });
  element("die").replaceChildren(...pips);
  element("die").setAttribute("aria-label", face ? `The die shows ${face}` : "The die is not rolled yet");
}

/** The buttons are never really disabled, which would drop the keyboard's focus. @param {View} view */
function showChoices({ me }) {
  for (const choice of CHOICES) {
    element(choice).setAttribute("aria-disabled", String(!me.asked || Boolean(pending)));
    element(choice).setAttribute("aria-pressed", String((pending ?? me.move)?.choice === choice));
  }
}

/** @param {View} view @returns {string} */
function statusOf({ me, tick, phase, result }) {
  if (result?.prize === me.name) return "You win, and the prize is yours!";
  if (result && me.won) return result.winner_count === 1 ? "You win!" : "You share the win!";
  if (result) return tellResult(result).filter(Boolean).join(" – ");
  if (me.asked) return `Tick ${tick}. ${me.die ? `Your die shows ${me.die}. ` : ""}Normal or super?`;
  const wreck = me.wrecked ? " Your car is wrecked." : "";
  if (me.move) {
    const lost = me.move.lost ? `, after ${me.move.lost} lost to damage` : "";
    return `You went ${me.move.choice} and rolled ${me.die}: ${counted(me.move.steps, "step")}${lost}.${wreck}`;
  }
  if (wreck) return `${wreck} Watch the big screen.`.trim();
  return phase === "lobby" ? "You are in. Wait for the first tick." : "You sat this tick out. Wait for the next one.";
}

/** @param {View} view @returns {string} */
function billOf({ me }) {
  const supers = me.damage ? `You went super ${counted(me.damage, "time")}.` : "You never went super.";
  if (!me.steps_lost) return `${supers} Damage cost you no steps.`;
  const undamaged = `The same dice would have taken an undamaged car to step ${me.position + me.steps_lost}.`;
  return `${supers} Damage cost you ${counted(me.steps_lost, "step")}. ${undamaged}`;
}

element("join").addEventListener("submit", (event) => {
  event.preventDefault();
  join().catch((refusal) => write("problem", refusal.message));
});
for (const choice of CHOICES) element(choice).addEventListener("click", () => choose(choice));
setInterval(sendPending, 2000);

if (memory.get(`token ${codeInAddress()}`)) takeSeat(codeInAddress());
else askToJoin(codeInAddress());
