// The debrief: distance by tick for heavy and light users of super, and what it shows.

import { counted, element, make } from "./page.js";

/** @import {Debrief, Group} from "./link.js" */

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [1000, 660, 60, 870, 70, 580];

/** @param {Debrief} debrief @param {number} track */
export function showDebrief(debrief, track) {
  const { heavy, light, half_time } = debrief;
  const lesson = lessonOf(heavy, light);
  /** @param {"heavy" | "light"} kind @param {string} title @param {string} habit */
  const describe = (kind, title, habit) => {
    const group = debrief[kind];
    const cost = group ? ` Damage cost them ${counted(Math.round(group.steps_lost * 10) / 10, "step")} each.` : "";
    return make("p", "", make("strong", kind, title), `${counted(group?.drivers ?? 0, "driver")} ${habit}.${cost}`);
  };
  element("lesson").replaceChildren(
    describe("heavy", "Heavy users of super", `went super twice or more by tick ${half_time}`),
    describe("light", "Light users", "held back"),
    make("p", "", make("strong", "", lesson)),
  );
  element("chart").replaceChildren(...(heavy || light ? [chart(debrief, track, lesson)] : []));
}

/** Says what happened in this race, even if it is not the usual moral.
 * @param {Group | null} heavy @param {Group | null} light @returns {string} */
function lessonOf(heavy, light) {
  if (!heavy && !light) return "Nobody drove.";
  if (!heavy) return "Nobody borrowed speed early. What held you back?";
  if (!light) return "Everybody borrowed speed early. Why?";
  const lead = heavy.steps.map((steps, tick) => steps - light.steps[tick]);
  if (lead[lead.length - 1] >= 0) return "The debt had not caught up yet. What about a longer track?";
  if (!lead.some((steps) => steps > 0)) return "Going super never paid, not even at first.";
  return `The early lead was gone by tick ${lead.map((steps) => steps >= 0).lastIndexOf(true) + 1}.`;
}

/** @param {Debrief} debrief @param {number} track @param {string} lesson @returns {SVGElement} */
function chart({ heavy, light }, track, lesson) {
  const ticks = Math.max(((heavy ?? light)?.steps.length ?? 0) - 1, 1);
  const highest = Math.max(track, ...(heavy?.steps ?? []), ...(light?.steps ?? []));
  const x = (/** @type {number} */ tick) => LEFT + ((RIGHT - LEFT) * tick) / ticks;
  const y = (/** @type {number} */ steps) => BOTTOM - ((BOTTOM - TOP) * steps) / highest;
  const level = (/** @type {number} */ steps) => ({ x1: LEFT, x2: RIGHT, y1: y(steps), y2: y(steps) });
  const endOf = (/** @type {Group | null} */ group) => y(group?.steps[group.steps.length - 1] ?? 0);

  /** @param {Group | null} group @param {Group | null} other @param {string} kind @param {number} side */
  const line = (group, other, kind, side) => {
    if (!group) return [];
    // Labels of lines that end close together are moved apart.
    const gap = other ? endOf(group) - endOf(other) : Infinity;
    const nudge = ((Math.sign(gap) || side) * Math.max(0, 36 - Math.abs(gap))) / 2;
    const points = group.steps.map((steps, tick) => `${x(tick)},${y(steps)}`).join(" ");
    const label = draw("text", { class: "label", x: RIGHT + 14, y: endOf(group) + nudge + 10 }, kind);
    return [draw("g", { class: kind.toLowerCase() }, draw("polyline", { points }), label)];
  };
  const axes = draw(
    "g",
    { class: "soft" },
    ...roundNumbers(highest, 6).flatMap((steps) => [
      draw("line", { class: "grid", ...level(steps) }),
      draw("text", { x: LEFT - 12, y: y(steps) + 9, "text-anchor": "end" }, String(steps)),
    ]),
    ...roundNumbers(ticks, 16).map((tick) => draw("text", { x: x(tick), y: BOTTOM + 34, "text-anchor": "middle" }, String(tick))),
    draw("line", { class: "final", ...level(track) }),
    draw("text", { x: RIGHT, y: y(track) - 10, "text-anchor": "end" }, "The final"),
    draw("text", { x: 10, y: 30 }, "Average steps from the start"),
    draw("text", { x: (LEFT + RIGHT) / 2, y: HEIGHT - 8, "text-anchor": "middle" }, "Tick"),
  );
  const frame = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `Distance by tick. ${lesson}` };
  return draw("svg", frame, axes, ...line(heavy, light, "Heavy", 1), ...line(light, heavy, "Light", -1));
}

/** @param {number} highest @param {number} most @returns {number[]} About `most` round numbers from 0. */
function roundNumbers(highest, most) {
  const gap = [1, 2, 5, 10, 20, 50, 100].find((size) => highest / size <= most) ?? 200;
  return Array.from({ length: Math.floor(highest / gap) + 1 }, (_, n) => n * gap);
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children
 * @returns {SVGElement} */
function draw(tag, attributes, ...children) {
  const drawn = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) drawn.setAttribute(name, String(value));
  drawn.append(...children);
  return drawn;
}
