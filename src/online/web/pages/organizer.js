// The organizer's controls.

import { showDebrief } from "./chart.js";
import { Link, call } from "./link.js";
import { counted, element, field, listLeaders, make, memory, reveal, write, writeHeadline } from "./page.js";

/** @import {View} from "./link.js" */

const PHASES = { lobby: "not started", open: "running", closed: "running", over: "finished" };

// The key leaves the address bar at once, since this screen may end up on the projector.
const keyInLink = new URLSearchParams(location.hash.slice(1)).get("key");
if (keyInLink) memory.set("key", keyInLink);
history.replaceState(null, "", location.pathname);
addEventListener("hashchange", () => location.reload());
const secret = memory.get("key");

/** @type {Link | undefined} */
let link;
/** @type {View | undefined} */
let latest;

/** @param {unknown} error */
function complain(error) {
  write("problem", error instanceof Error ? error.message : String(error));
}

/** Runs an action on a click or a submit, and shows why if it fails.
 * @param {HTMLElement} control @param {() => unknown} action */
function on(control, action) {
  control.addEventListener(control instanceof HTMLFormElement ? "submit" : "click", async (event) => {
    event.preventDefault();
    // The second click of a double click would skip a tick for the whole room.
    if (event instanceof MouseEvent && event.detail > 1) return;
    write("problem", "");
    try {
      await action();
    } catch (error) {
      complain(error);
    }
  });
}

/** @param {string} action @param {object} [body] @returns {Promise<Response>} */
function command(action, body = {}) {
  return call(`races/${latest?.hall.code}/${action}`, { secret, body });
}

/** Lists the races, and follows the one asked for or else the newest. @param {string} wanted */
async function open(wanted) {
  /** @type {{code: string, phase: View["phase"], players: number}[]} */
  const races = await (await call("races", { secret })).json();
  const code = (races.find((race) => race.code === wanted) ?? races[0])?.code;
  const rows = races.map((race) => {
    const [visit, remove] = [make("button", "", race.code), make("button", "danger", "Delete")];
    on(visit, () => open(race.code));
    on(remove, async () => {
      if (!confirm(`Delete race ${race.code} and its results?`)) return;
      if (race.code === code) link?.close();
      await call(`races/${race.code}`, { secret, method: "DELETE" });
      await open(code);
    });
    const state = race.code === code ? "shown on this page" : `${PHASES[race.phase]}, ${counted(race.players, "driver")}`;
    return make("li", "", visit, make("span", "soft", state), remove);
  });
  element("races").replaceChildren(...rows);
  reveal({ setup: true, archive: code, controls: false, standings: false, door: false, projector: code, again: false });
  element("create").className = code ? "" : "primary";
  write("code", code ?? "");
  link?.close();
  latest = undefined;
  if (!code) return;
  memory.set("race", code);
  element("projector").setAttribute("href", `screen?race=${code}`);
  link = new Link(code, secret, show, complain);
}

/** @param {View} view */
function show(view) {
  const { hall, result } = view;
  if (!latest) {
    field("track").value = String(view.track);
    showOdds();
  }
  latest = view;
  reveal({ controls: true, standings: true, door: !result, running: !result, end: !result, again: result, debrief: result });
  reveal({ prize: result && result.winner_count > 1 && !result.prize, download: view.tick > 0 || view.round > 1 });
  writeHeadline(view);
  element("progress").setAttribute("max", String(hall.chosen + hall.waiting || 1));
  element("progress").setAttribute("value", String(hall.chosen));
  write("waiting", hall.waiting_for ? `Waiting for ${hall.waiting_for.join(", ")}` : "");
  field("close").disabled = view.phase !== "open";
  field("first").disabled = field("later").disabled = view.players === 0;
  write("lock", hall.locked ? "Unlock joining" : "Lock joining");
  const way = hall.join_url ? `Phones join at ${hall.join_url}` : "Phones cannot reach this server: start it on a network, or with --public-url.";
  write("invitation", hall.locked ? "Joining is locked." : way);
  element("newest").replaceChildren(...hall.newest.map((name) => new Option(name)));
  listLeaders(view.top);
  if (hall.debrief) showDebrief(hall.debrief, view.track);
}

async function showOdds() {
  const steps = field("track").value;
  const odds = await call(`tracks/${Number(steps)}`)
    .then((answer) => answer.json())
    .then(
      ({ always_super }) =>
        always_super > 0
          ? `A car that always goes super finishes ${(always_super * 100).toFixed(3)}% of the time. In a big room one of them may well win.`
          : "A car that always goes super finishes 0% of the time: it is wrecked first.",
      (refusal) => refusal.message,
    );
  if (steps === field("track").value) write("odds", odds);
}

/** @param {string} order @returns {Promise<Response>} */
function startTick(order) {
  return command("ticks", { order, countdown: Number(field("seconds").value) || null, after: latest?.tick });
}

async function download() {
  const file = await (await call(`races/${latest?.hall.code}/results.csv`, { secret })).blob();
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: `race-${latest?.hall.code}.csv` }).click();
}

async function create() {
  if (latest?.players && !latest.result && !confirm("This race is still on. Create another, with a new code?")) return;
  const answer = await call("races", { secret, body: { track: Number(field("track").value) } });
  await open((await answer.json()).code);
}

function start() {
  open(memory.get("race")).then(
    () => write("problem", ""),
    (refusal) => {
      if (refusal.status === 401) return complain("Open the private link that rulebook host printed when it started.");
      complain(refusal);
      setTimeout(start, 2000);
    },
  );
}

on(element("setup"), create);
on(element("first"), () => startTick("choose-first"));
on(element("later"), () => startTick("choose-later"));
on(element("close"), () => command("close"));
on(element("lock"), () => command("lock", { locked: !latest?.hall.locked }));
on(element("removal"), () => command("removals", { name: field("leaver").value }).then(() => (field("leaver").value = "")));
on(element("end"), () => confirm("End the race now, with no winner?") && command("end"));
on(element("prize"), () => command("prize"));
on(element("again"), () => command("again", { track: Number(field("track").value) }));
on(element("download"), download);
element("track").addEventListener("input", showOdds);

showOdds();
start();
