// A row of a table, beside the pool.

import { make, shape } from "./dom.js";

/** @import { Value, View } from "./cases.js" */

const short = (/** @type {number} */ value) => String(Number(value.toPrecision(5)));

/** @param {Value} column */
function boxPlot({ value, pool: [least, lower, median, upper, most] }) {
  const [from, to] = [Math.min(least, value ?? least), Math.max(most, value ?? most)];
  const share = (/** @type {number} */ at) => (to > from ? (at - from) / (to - from) : 0.5);
  const x = (/** @type {number} */ at) => `${100 * share(at)}%`;
  return shape(
    "svg",
    { "aria-hidden": true },
    shape("line", { class: "whisker", x1: x(least), x2: x(most), y1: "50%", y2: "50%" }),
    shape("rect", { class: "box", x: x(lower), width: `${100 * (share(upper) - share(lower))}%`, y: "15%", height: "70%" }),
    shape("line", { class: "whisker", x1: x(median), x2: x(median), y1: "15%", y2: "85%" }),
    value === null ? "" : shape("circle", { class: "mark", cx: x(value), cy: "50%", r: 6 }),
  );
}

/** @param {Value} column */
function row(column) {
  const { name, value, rank, pool } = column;
  const sign = rank === null ? "" : rank > 0.975 ? " ▲" : rank < 0.025 ? " ▼" : "";
  return make(
    "tr",
    {},
    make("th", { scope: "row" }, name),
    make("td", { class: sign || value === null ? "unusual" : undefined }, value === null ? "missing" : short(value) + sign),
    make("td", {}, pool.length > 0 ? short(pool[2]) : ""),
    make("td", {}, rank === null ? "" : (100 * rank).toFixed(0)),
    make("td", {}, pool.length > 0 ? boxPlot(column) : ""),
  );
}

/** @param {View} view */
export function valuesTable({ values, columns = 0 }) {
  const headings = ["Column", "This case", "Pool's median", "Percentile", "In the pool"];
  const part = values.length < columns ? ` These are its ${values.length} most unusual columns of ${columns}.` : "";
  return make(
    "table",
    {},
    make("caption", {}, `The dot is this case, the box the pool's middle half, and the line its middle 98%.${part}`),
    make("thead", {}, make("tr", {}, ...headings.map((heading) => make("th", { scope: "col" }, heading)))),
    make("tbody", {}, ...values.map(row)),
  );
}
