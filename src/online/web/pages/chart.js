// A chart of steps by tick.

import { make } from "./page.js";

/** @import {TwoLines} from "./views.js" */

/**
 * @typedef {{label: string, kind: "heavy" | "light", steps: number[]}} Line A heavy one is dashed.
 * @typedef {{track: number, ticks?: number, highest?: number}} Frame
 *   `ticks` and `highest` stretch the axes, so that two charts can share them.
 */

/** The height of the text, in the units of the picture. */
const TEXT = 24;
const MARGIN = { left: 62, right: 22, top: 42, bottom: 34 };

/** @param {TwoLines} lines @param {Frame} frame @param {string} summary @returns {HTMLElement[]} */
export function ownDiceChart({ real, without_super, due_tick }, frame, summary) {
  /** @type {Line[]} */
  const lines = [
    { label: "As driven", kind: "heavy", steps: real },
    { label: "Same dice without super", kind: "light", steps: without_super },
  ];
  return chart(lines, frame, summary, due_tick);
}

/** @param {Line[]} lines @param {Frame} frame @param {string} summary For a screen reader.
 * @param {number | null} [dueTick] @returns {HTMLElement[]} The legend and the picture. */
export function chart(lines, frame, summary, dueTick) {
  const box = make("div", "chart");
  // The picture is drawn to fill its box, with text as large as the box's own.
  const fill = () => {
    const scale = TEXT / parseFloat(getComputedStyle(box).fontSize);
    if (!box.clientWidth) return;
    const drawn = picture(lines, frame, [box.clientWidth * scale, box.clientHeight * scale], dueTick);
    drawn.setAttribute("aria-label", `Steps by tick. ${summary}`);
    box.replaceChildren(drawn);
  };
  new ResizeObserver(fill).observe(box);
  return [make("ul", "key", ...lines.map(({ kind, label }) => make("li", kind, label))), box];
}

/** @param {Line[]} lines @param {Frame} frame @param {number[]} size @param {number | null} [dueTick]
 * @returns {SVGElement} */
function picture(lines, frame, [width, height], dueTick) {
  const { track } = frame;
  const ticks = Math.max(frame.ticks ?? 1, ...lines.map((line) => line.steps.length - 1));
  const furthest = Math.max(frame.highest ?? 1, ...lines.flatMap((line) => line.steps));
  // A final that nobody came near would squash the lines.
  const highest = track <= furthest * 2 ? Math.max(track, furthest) : Math.ceil(furthest);
  const right = width - MARGIN.right;
  const bottom = height - MARGIN.bottom;
  const x = (/** @type {number} */ tick) => MARGIN.left + ((right - MARGIN.left) * tick) / ticks;
  const y = (/** @type {number} */ steps) => bottom - ((bottom - MARGIN.top) * steps) / highest;
  const level = (/** @type {number} */ steps) => ({ x1: MARGIN.left, x2: right, y1: y(steps), y2: y(steps) });

  const parts = [
    draw("rect", { class: "plot", x: MARGIN.left, y: MARGIN.top, width: right - MARGIN.left, height: Math.max(0, bottom - MARGIN.top) }),
    ...roundNumbers(highest, height / 80).flatMap((steps) => [
      draw("line", { class: "grid", ...level(steps) }),
      draw("text", { x: MARGIN.left - 10, y: y(steps) + (steps ? 8 : 2), "text-anchor": "end" }, String(steps)),
    ]),
    ...roundNumbers(ticks, width / 65).filter((tick) => x(tick) > MARGIN.left + TEXT).map((tick) => draw("text", { x: x(tick), y: bottom + 30, "text-anchor": "middle" }, String(tick))),
    draw("text", { x: 4, y: 22 }, "Steps"),
    draw("text", { x: 4, y: bottom + 30 }, "Tick"),
  ];
  if (track <= highest) {
    parts.push(draw("line", { class: "final", ...level(track) }), draw("text", { x: MARGIN.left + 8, y: y(track) + TEXT }, "The final"));
  }
  if (dueTick) {
    const middle = Math.min(Math.max(x(dueTick), 190), width - 105);
    parts.push(
      draw("line", { class: "due", x1: x(dueTick), x2: x(dueTick), y1: 30, y2: bottom }),
      draw("text", { class: "due", x: middle, y: 22, "text-anchor": "middle" }, "Debt came due"),
    );
  }
  // The dashed line goes on top, so that both show where they run together.
  for (const { kind, steps } of [...lines].reverse()) {
    parts.push(draw("polyline", { class: kind, points: steps.map((step, tick) => `${x(tick)},${y(step)}`).join(" ") }));
  }
  return draw("svg", { viewBox: `0 0 ${width} ${height}`, role: "img" }, ...parts);
}

/** @param {number} highest @param {number} most @returns {number[]} About `most` round numbers from 0. */
function roundNumbers(highest, most) {
  const gap = [1, 2, 5, 10, 20, 50, 100, 200].find((size) => highest / size <= most) ?? 500;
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
