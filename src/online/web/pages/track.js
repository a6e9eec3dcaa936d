// The track on the projector: a lane for each leader, and everybody else as a crowd.

import { counted, element, make, paint, placeCar, reveal, shrinkToFit, write } from "./page.js";
import { WRECKED } from "./views.js";

/** @import {Hall, View} from "./views.js" */

const MOST_COLUMNS = 30;
/** The room that a digit of a column's count needs, in rem. One more digit's worth keeps two counts apart. */
const DIGIT_WIDTH = 0.55;

/** Each leader's lane, kept from view to view so that it can glide. @type {Map<string, HTMLElement>} */
const lanes = new Map();

/** @param {View} view */
export function showLanes({ top, track }) {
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
  element("race").style.removeProperty("--names");
  let widest = 0;
  top.forEach((leader, place) => {
    const lane = lanes.get(leader.name) ?? addLane(leader.name);
    const [label, road, step, damage] = lane.children;
    lane.style.setProperty("--place", String(place));
    label.replaceChildren(make("span", "soft", `${leader.rank} `), make("bdi", "", leader.name));
    shrinkToFit(/** @type {HTMLElement} */ (label));
    widest = Math.max(widest, label.scrollWidth);
    placeCar(/** @type {HTMLElement} */ (road.firstChild), leader, track);
    step.textContent = String(leader.position);
    damage.className = `damage ${paint(leader.damage)}`;
    damage.textContent = leader.damage >= WRECKED ? "wrecked" : `${leader.damage} ${"×".repeat(leader.damage)}`;
  });
  // A name that is too long even in the smallest readable type takes room from the road.
  element("race").style.setProperty("--names", `${widest + 1}px`);
}

/** @param {string} name @returns {HTMLElement} */
function addLane(name) {
  const lane = make("li", "row", make("span", "name"), make("div", "road", make("div", "car")), make("span", ""), make("span", ""));
  element("lanes").append(lane);
  lanes.set(name, lane);
  // Asking for its size lays the lane out, so that the car drives in from the start line.
  lane.getBoundingClientRect();
  return lane;
}

/** Everybody, as a column of cars at each stretch of the track. @param {View} view */
export function showCrowd({ hall, players, top, track }) {
  reveal({ everybody: players > top.length });
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const stepWidth = element("crowd").clientWidth / rem / track;
  // The stretches are lengthened until the widest count fits over its column.
  let stretch = Math.ceil(track / MOST_COLUMNS);
  let columns = columnsOf(hall.crowd, stretch, track);
  while (stretch < track && stretch * stepWidth < (String(tallestOf(columns)).length + 1) * DIGIT_WIDTH) {
    stretch += Math.ceil(track / 100);
    columns = columnsOf(hall.crowd, stretch, track);
  }
  const tallest = tallestOf(columns);
  const drawn = [...columns].map(([at, column]) => {
    const parts = column.flatMap((cars, damage) => {
      const part = make("i", paint(damage));
      part.style.setProperty("--share", String(cars / tallest));
      return cars ? [part] : [];
    });
    const stack = make("div", "", ...parts, make("span", "", String(total(column))));
    stack.style.setProperty("--along", String((at + (stretch - 1) / 2) / track));
    return stack;
  });
  element("crowd").style.setProperty("--width", `${(80 * stretch) / track}%`);
  element("crowd").setAttribute("aria-label", `Where all ${counted(players, "car")} are`);
  element("crowd").replaceChildren(...drawn);
}

/** @param {Hall["crowd"]} crowd @param {number} stretch @param {number} track
 * @returns {Map<number, number[]>} By the first step of each stretch, its cars with no damage, with 1, and with more. */
function columnsOf(crowd, stretch, track) {
  const columns = new Map();
  for (const { position, damage, cars } of crowd) {
    const at = Math.floor(Math.min(position, track) / stretch) * stretch;
    const column = columns.get(at) ?? [0, 0, 0];
    column[Math.min(damage, 2)] += cars;
    columns.set(at, column);
  }
  return columns;
}

/** @param {Map<number, number[]>} columns @returns {number} */
function tallestOf(columns) {
  return Math.max(0, ...[...columns.values()].map(total));
}

/** @param {number[]} column @returns {number} */
function total(column) {
  return column.reduce((sum, cars) => sum + cars);
}
