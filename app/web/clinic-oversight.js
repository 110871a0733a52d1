// The lead's figures for a period, as totals, plots and tables.

import { get, reasonOf } from "./api.js";
import { capital, fieldsOf } from "./clinic-common.js";
import { byId, make, shape, typed, warn } from "./dom.js";

/** @typedef {Record<string, string>} Row */

const OUTCOMES = ["urgent", "refer", "retake", "incomplete", "clear"];
/** @type {Record<string, string>} */
const TITLES = {
  visits: "Visits",
  ...Object.fromEntries(OUTCOMES.map((outcome) => [outcome, capital(outcome)])),
  ungradable_rate: "Ungradable",
  retake_asked_rate: "A retake was asked for",
  median_hours: "Median hours to a grade",
  p95_hours: "95% graded within, hours",
  waiting: "Wait for a grade",
  overdue_urgent: "Urgent for over a day",
  read: "Read",
  agreement_with_model: "Agrees with the model",
  read_twice: "Also read by another",
  agreement_with_colleagues: "Agrees with them",
};
const OF_PLACES = ["visits", ...OUTCOMES, "ungradable_rate", "retake_asked_rate", "median_hours", "overdue_urgent"];
const OF_GRADERS = ["read", "urgent", "refer", "clear", "median_hours", "p95_hours", "agreement_with_model", "read_twice", "agreement_with_colleagues"];

/**
 * @param {Row} row
 * @param {string} column
 */
const shown = (row, column) => (row[column] === "" ? "–" : /rate|agreement/.test(column) ? `${(100 * Number(row[column])).toFixed(1)}%` : row[column]);

/**
 * @param {string} by
 * @param {Row[]} rows
 * @param {string[]} columns
 */
function table(by, rows, columns) {
  const line = (/** @type {Row} */ row) =>
    make("tr", {}, make("th", { scope: "row" }, row.name || "Not known"), ...columns.map((column) => make("td", {}, shown(row, column))));
  const head = make("tr", {}, make("th", {}, capital(by)), ...columns.map((column) => make("th", {}, TITLES[column])));
  return make("div", { tabindex: 0 }, make("table", {}, make("thead", {}, head), make("tbody", {}, ...rows.map(line))));
}

/** Each day's counts, or in a long period each month's or year's. Those with no visits are there too.
 * @param {Row[]} days
 */
function periodsOf(days) {
  const [first, last] = [days[0], days[days.length - 1]].map(({ name }) => Date.parse(name));
  const width = last - first < 100 * 864e5 ? 10 : last - first < 3000 * 864e5 ? 7 : 4;
  /** @type {Map<string, Record<string, number>>} */
  const periods = new Map();
  for (let time = first; time <= last; time += 864e5) periods.set(new Date(time).toISOString().slice(0, width), {});
  for (const day of days) {
    const counts = periods.get(day.name.slice(0, width)) ?? {};
    for (const column of ["visits", ...OUTCOMES]) counts[column] = (counts[column] ?? 0) + Number(day[column]);
  }
  return [...periods];
}

/**
 * @param {string} title
 * @param {[string, Record<string, number>][]} periods
 * @param {string[]} parts Stacked from the bottom.
 */
function barChart(title, periods, parts, unit = "") {
  const [left, top, width, height] = [44, 8, 466, 130];
  const total = (/** @type {Record<string, number>} */ values) => parts.reduce((sum, part) => sum + (values[part] || 0), 0);
  const highest = Math.max(2, ...periods.map(([, values]) => total(values)));
  const step = 10 ** Math.floor(Math.log10(highest / 2));
  const most = 2 * step * Math.ceil(highest / 2 / step);
  const chart = shape("svg", { viewBox: "0 0 520 165", role: "img", "aria-label": title });
  for (const share of [0, 0.5, 1]) {
    const y = top + height * (1 - share);
    chart.append(shape("line", { x1: left, x2: left + width, y1: y, y2: y }), shape("text", { x: left - 5, y: y + 4, "text-anchor": "end" }, `${most * share}${unit}`));
  }
  const slot = width / Math.max(7, periods.length);
  periods.forEach(([name, values], i) => {
    let y = top + height;
    for (const part of parts.filter((one) => values[one] > 0)) {
      const tall = (height * values[part]) / most;
      const tip = shape("title", {}, `${name}, ${part}: ${Math.round(values[part])}${unit}`);
      chart.append(shape("rect", { class: part, x: left + slot * (i + 0.1), y: (y -= tall), width: 0.8 * slot, height: tall }, tip));
    }
    if (i % Math.ceil(80 / slot) === 0 && slot * i < width - 60) chart.append(shape("text", { x: left + slot * i, y: 158 }, name));
  });
  const key = parts.length > 1 ? parts.map((part) => make("span", { class: part }, `■ ${part}`)) : [];
  return make("figure", { class: "card" }, make("figcaption", {}, title, " ", ...key), chart);
}

/** @param {Row[]} rows */
function show(rows) {
  const by = (/** @type {string} */ kind) => rows.filter((row) => row.by === kind);
  const [all] = by("all");
  byId("totals").replaceChildren(
    ...["visits", "urgent", "refer", "ungradable_rate", "median_hours", "waiting", "overdue_urgent"].map((column) =>
      make("div", { class: column === "overdue_urgent" && all[column] !== "0" ? "urgent" : undefined }, make("dt", {}, TITLES[column]), make("dd", {}, shown(all, column))),
    ),
  );
  const periods = by("day").length > 0 ? periodsOf(by("day")) : [];
  const rates = periods.map(([name, { retake, visits }]) => /** @type {[string, Record<string, number>]} */ ([name, { retake: (100 * retake) / visits }]));
  byId("plots").replaceChildren(barChart("Visits", periods, OUTCOMES), barChart("Ungradable", rates, ["retake"], "%"));
  byId("tables").replaceChildren(table("site", by("site"), OF_PLACES), table("camera", by("camera"), OF_PLACES), table("grader", by("grader"), OF_GRADERS));
}

export function oversight() {
  const form = typed("period", HTMLFormElement);
  let turns = 0;
  const load = async () => {
    const [period, turn] = [fieldsOf(form), ++turns];
    for (const name of ["summary", "access"]) typed(`${name}-csv`, HTMLAnchorElement).href = `${name}.csv?${new URLSearchParams(period)}`;
    /** @type {string[][]} */
    const [columns, ...rows] = await get("summary", period);
    if (turn === turns) show(rows.map((row) => Object.fromEntries(columns.map((column, i) => [column, row[i]]))));
  };
  form.onchange = () => load().catch((error) => warn(reasonOf(error)));
  return load();
}
