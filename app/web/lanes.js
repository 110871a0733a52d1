// A video's timeline, with a lane for each finding: its scores, its events and what has been graded.

import { nameOf } from "./answers.js";
import { make, shape } from "./dom.js";

/**
 * @typedef {{first: number, last: number}} Stretch
 * @typedef {Stretch & {peak: number, score: number | null, status: string, graded: boolean}} VideoEvent
 * @typedef {object} Reading One video, for one finding.
 * @property {number} length
 * @property {number | null} rate
 * @property {number} entry
 * @property {Stretch[]} frames
 * @property {(Stretch & {kind: string})[]} grades
 * @property {VideoEvent[]} events
 * @property {number[]} scores
 * @property {{frame: number, score: number}[]} shortlist
 * @property {{number: number, threshold: number} | null} model
 */

const HEIGHT = 40;
const RAIL = 7;

/** @param {Iterable<number>} frames */
export function stretchesOf(frames) {
  /** @type {Stretch[]} */
  const stretches = [];
  for (const frame of [...frames].sort((one, other) => one - other)) {
    const open = stretches.at(-1);
    if (open?.last === frame - 1) open.last = frame;
    else stretches.push({ first: frame, last: frame });
  }
  return stretches;
}

/**
 * @param {string} finding
 * @param {Reading} reading
 */
export function lane(finding, { length, scores, events, grades, model }) {
  const band = (/** @type {string} */ kind, /** @type {Stretch} */ { first, last }, /** @type {number} */ y) =>
    shape("rect", { class: kind, x: first, width: Math.max(last - first + 1, kind === "normal" ? 0 : length / 500), y, height: RAIL - 1 });
  const top = (/** @type {number} */ score) => RAIL + (1 - score) * (HEIGHT - 2 * RAIL);
  const width = length / scores.length;
  const chart = shape(
    "svg",
    { viewBox: `0 0 ${length} ${HEIGHT}`, preserveAspectRatio: "none", role: "img", "aria-label": `Timeline: ${nameOf(finding)}` },
    shape("path", { class: "score", d: `M0 ${top(0)}${scores.map((score, i) => `V${top(score)}H${(i + 1) * width}`).join("")}V${top(0)}Z` }),
    model ? shape("line", { x1: 0, x2: length, y1: top(model.threshold), y2: top(model.threshold) }) : "",
  );
  for (const event of events) chart.append(band(event.status === "ok" ? "event" : "gap", event, 0));
  for (const run of grades) chart.append(band(run.kind, run, HEIGHT - RAIL + 1));
  return make("div", { class: "lane" }, chart, make("span", {}, finding));
}
