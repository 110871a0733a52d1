// A video from end to end: its scores, its events and what has been graded.

import { byId, make, shape } from "./dom.js";

/** @import { Item } from "./opinion.js" */
/** @typedef {{video: string, length: number, width: number, stretches: {start: number, score: number, item: Item}[]}} Timeline */

const HEIGHT = 100;
const RAIL = 12;

/**
 * @param {Timeline} timeline
 * @param {Item} current
 * @param {number} threshold
 * @param {(item: Item) => void} open
 */
export function showTimeline({ video, length, width, stretches }, current, threshold, open) {
  const top = (/** @type {number} */ score) => RAIL + 4 + (1 - score) * (HEIGHT - 2 * RAIL - 8);
  const marks = stretches.flatMap(({ start, score, item }) => {
    const bar = (/** @type {string} */ kind, /** @type {number} */ y, /** @type {number} */ height) =>
      shape("rect", { class: kind, x: start, width, y, height });
    return [
      bar("score", top(score), top(0) - top(score) + 1),
      item.referred ? bar("event", 0, RAIL) : "",
      item.grade === null ? "" : bar("graded", HEIGHT - RAIL / 2, RAIL / 2),
    ];
  });
  const frames = (current.frames ?? []).map(({ frame }) => frame);
  const chart = shape(
    "svg",
    { viewBox: `0 0 ${length} ${HEIGHT}`, preserveAspectRatio: "none", role: "img", "aria-label": `Timeline of ${video}`, "shape-rendering": "crispEdges" },
    ...marks,
    shape("line", { x1: 0, x2: length, y1: top(threshold), y2: top(threshold) }),
    shape("rect", { class: "here", x: frames[0], width: Math.max(width, frames[frames.length - 1] - frames[0] + 1), y: 1, height: HEIGHT - 2 }),
  );
  chart.addEventListener("click", (event) => {
    const box = chart.getBoundingClientRect();
    const frame = ((/** @type {MouseEvent} */ (event).clientX - box.left) / box.width) * length;
    const away = (/** @type {{start: number}} */ { start }) => Math.abs(start + width / 2 - frame);
    if (stretches.length > 0) open(stretches.reduce((best, one) => (away(one) < away(best) ? one : best)).item);
  });
  const key = "Top: referred. Bars: scores, with the threshold dashed. Bottom: graded. Click, or press [ or ], to see any part.";
  byId("timeline").replaceChildren(chart, make("p", { class: "muted" }, key));
}

/**
 * The item of the nearest stretch before or after the current one.
 * @param {Timeline} timeline
 * @param {Item} current
 * @param {number} direction
 */
export function besideOnTimeline({ stretches }, current, direction) {
  const from = current.frames?.[0].frame ?? 0;
  const beyond = stretches.filter(({ item }) => direction * ((item.frames?.[0].frame ?? 0) - from) > 0);
  return beyond.at(direction > 0 ? 0 : -1)?.item;
}
