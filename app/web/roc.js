// The audit's decisions at every threshold.

import { shape } from "./dom.js";

/** @typedef {{x: number, y: number}} Point */

const SIDE = 200;
const across = (/** @type {number} */ share) => SIDE * share;
const down = (/** @type {number} */ share) => SIDE * (1 - share);

/**
 * @param {Point[]} curve
 * @param {Point} own The model's decisions, as a dot.
 * @param {Point | undefined} tried As a ring.
 */
export function rocChart(curve, own, tried) {
  const grid = [0, 0.25, 0.5, 0.75, 1].flatMap((tick) => [
    shape("path", { class: "grid", d: `M${across(tick)} 0V${SIDE}M0 ${down(tick)}H${SIDE}` }),
    shape("text", { x: across(tick), y: SIDE + 12, "text-anchor": "middle" }, String(tick)),
    shape("text", { x: -5, y: down(tick) + 3, "text-anchor": "end" }, String(tick)),
  ]);
  return shape(
    "svg",
    { viewBox: `-40 -8 ${SIDE + 50} ${SIDE + 40}`, role: "img", "aria-label": "ROC curve of the audit" },
    ...grid,
    shape("text", { x: SIDE / 2, y: SIDE + 27, "text-anchor": "middle" }, "1 − specificity"),
    shape("text", { transform: `translate(-31 ${SIDE / 2}) rotate(-90)`, "text-anchor": "middle" }, "Sensitivity"),
    shape("polyline", { class: "curve", points: curve.map(({ x, y }) => `${across(x)},${down(y)}`).join(" ") }),
    shape("circle", { class: "own", cx: across(own.x), cy: down(own.y), r: 3.5 }),
    tried ? shape("circle", { class: "tried", cx: across(tried.x), cy: down(tried.y), r: 6 }) : "",
  );
}
