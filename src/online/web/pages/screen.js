// The projector: the way in, then the track, then the debrief.

import { showDebrief } from "./chart.js";
import { Link } from "./link.js";
import { codeInAddress, counted, element, make, paint, placeCar, reveal, write, writeHeadline } from "./page.js";

/** @import {View} from "./link.js" */

/** How long the room watches the last move before the chart takes over. */
const LAST_MOVE_MS = 3000;
const MOST_COLUMNS = 30;

/** Each leader's lane, kept from view to view so that it can glide. @type {Map<string, HTMLElement>} */
const lanes = new Map();
let debriefAt = 0;
let debriefTimer = 0;

/** @param {View} view */
function show(view) {
  const { phase, hall } = view;
  debriefAt = phase !== "over" ? Infinity : Math.min(debriefAt, performance.now() + LAST_MOVE_MS);
  const isDebrief = performance.now() >= debriefAt;
  clearTimeout(debriefTimer);
  if (phase === "over" && !isDebrief) debriefTimer = setTimeout(() => show(view), debriefAt - performance.now() + 20);

  const isRacing = phase !== "lobby" && !isDebrief;
  reveal({ lobby: phase === "lobby", race: isRacing, debrief: isDebrief, corner: isRacing && phase !== "over" && !hall.locked });
  writeHeadline(view);
  invite(view);
  element("newest").replaceChildren(...hall.newest.map((name) => make("li", "", name)));
  showLanes(view);
  showCrowd(view);
  if (hall.debrief) showDebrief(hall.debrief, view.track);
}

/** @param {View} view */
function invite({ hall: { code, join_url, locked } }) {
  const address = join_url?.replace(/^http:\/\/|\/\?race=.*/g, "") ?? "No network address";
  for (const label of document.querySelectorAll(".address")) label.textContent = locked ? "Joining is locked" : address;
  for (const label of document.querySelectorAll(".code")) label.textContent = code;
  for (const picture of document.querySelectorAll("img")) {
    picture.hidden = !join_url;
    // The query makes the browser fetch it anew if a restart has changed the address.
    const source = `api/races/${code}/qr.svg?${encodeURIComponent(join_url ?? "")}`;
    if (join_url && picture.getAttribute("src") !== source) picture.src = source;
  }
}

/** @param {View} view */
function showLanes({ top, track }) {
  write("final", `Final: ${track}`);
  element("lanes").style.setProperty("--lanes", String(Math.max(top.length, 3)));
  element("lanes").style.setProperty("--size", top.length > 6 ? "1.35rem" : "1.8rem");
  element("lanes").classList.toggle("roomy", top.length <= 5);
  element("race").style.setProperty("--car", top.length > 6 ? "4rem" : "6rem");
  for (const [name, lane] of lanes) {
    if (top.some((leader) => leader.name === name)) continue;
    lane.remove();
    lanes.delete(name);
  }
  top.forEach((leader, place) => {
    const lane = lanes.get(leader.name) ?? addLane(leader.name);
    const [label, road, step, damage] = lane.children;
    lane.style.setProperty("--place", String(place));
    label.replaceChildren(make("span", "soft", `${leader.rank} `), make("bdi", "", leader.name));
    placeCar(/** @type {HTMLElement} */ (road.firstChild), leader, track);
    step.textContent = String(leader.position);
    damage.className = `damage ${paint(leader.damage)}`;
    damage.textContent = leader.damage >= 6 ? "wrecked" : `${leader.damage} ${"×".repeat(leader.damage)}`;
  });
}

/** @param {string} name @returns {HTMLElement} */
function addLane(name) {
  const lane = make("li", "row", make("span", ""), make("div", "road", make("div", "car")), make("span", ""), make("span", ""));
  element("lanes").append(lane);
  lanes.set(name, lane);
  // Asking for its size lays the lane out, so that the car drives in from the start line.
  lane.getBoundingClientRect();
  return lane;
}

/** Everybody, as a column of cars at each stretch of the track. @param {View} view */
function showCrowd({ hall, players, top, track }) {
  reveal({ everybody: players > top.length });
  const stretch = Math.ceil(track / MOST_COLUMNS);
  /** The cars at each stretch, by their damage: 0, 1, or more. @type {Map<number, number[]>} */
  const columns = new Map();
  for (const { position, damage, cars } of hall.crowd) {
    const at = Math.min(Math.floor(position / stretch) * stretch, track);
    const column = columns.get(at) ?? [0, 0, 0];
    column[Math.min(damage, 2)] += cars;
    columns.set(at, column);
  }
  const total = (/** @type {number[]} */ column) => column.reduce((sum, cars) => sum + cars);
  const tallest = Math.max(...[...columns.values()].map(total));
  const drawn = [...columns].map(([at, column]) => {
    const parts = column.flatMap((cars, damage) => {
      const part = make("i", paint(damage));
      part.style.setProperty("--share", String(cars / tallest));
      return cars ? [part] : [];
    });
    const stack = make("div", "", ...parts, make("span", "", String(total(column))));
    stack.style.setProperty("--along", String(at / track));
    return stack;
  });
  element("crowd").style.setProperty("--width", `${(80 * stretch) / track}%`);
  element("crowd").setAttribute("aria-label", `Where all ${counted(players, "car")} are`);
  element("crowd").replaceChildren(...drawn);
}

if (codeInAddress()) void new Link(codeInAddress(), null, show, (refusal) => write("problem", refusal.message));
else write("problem", "Open this page from the organizer's page, or add ?race=CODE to its address.");
