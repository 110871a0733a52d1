// Says where outputs depart from golden ones. JSON may gain keys, and a table may gain columns after the old ones.

import { records } from "../web/program.js";

/** Relative, or absolute below 1. Processors round differently. */
const TOLERANCE = 1e-4;
const NUMBER = /((?<![\w.])-?\d+(?:\.\d+)?(?:e[-+]\d+)?(?!\w))/;

const near = (golden, now, slack = 0) => Math.abs(golden - now) <= slack + TOLERANCE * Math.max(1, Math.abs(golden));

function sameNumber(golden, now) {
  if (![golden, now].some((number) => /[.e]/.test(number))) return golden === now;
  // A figure that is printed to three places may round the other way.
  const rounded = [golden, now].every((number) => /\.\d{3}$/.test(number));
  return near(Number(golden), Number(now), rounded ? 0.001 : 0);
}

function sameText(golden, now) {
  const [old, current] = [golden.split(NUMBER), now.split(NUMBER)];
  return old.length === current.length && old.every((part, i) => (i % 2 ? sameNumber(part, current[i]) : part === current[i]));
}

const difference = (where, golden, now) => `${where}\n  golden: ${JSON.stringify(golden) ?? "nothing"}\n  now:    ${JSON.stringify(now) ?? "nothing"}`;

function* inText(where, golden, now) {
  const [old, current] = [golden.split("\n"), now.split("\n")];
  for (let i = 0; i < Math.max(old.length, current.length); ++i) {
    if (i >= old.length || i >= current.length || !sameText(old[i], current[i])) yield difference(`${where}, line ${i + 1}`, old[i], current[i]);
  }
}

function* inTable(where, golden, now) {
  const [header, headerNow] = [golden, now].map((text) => text.split("\n")[0]);
  if (!`${headerNow},`.startsWith(`${header},`)) return yield difference(`${where}, header`, header, headerNow);
  const [old, current] = [records(golden), records(now)];
  if (old.length !== current.length) yield difference(`${where}, number of rows`, old.length, current.length);
  for (const [i, row] of old.slice(0, current.length).entries()) {
    for (const [column, cell] of Object.entries(row)) {
      const cellNow = current[i][column];
      if (cellNow === undefined || !sameText(cell, cellNow)) yield difference(`${where}, row ${i + 1} (${Object.values(row)[0]}), ${column}`, cell, cellNow);
    }
  }
}

const typeOf = (value) => (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);

function sameValue(golden, now) {
  if (typeof golden === "string") return sameText(golden, now);
  if (typeof golden === "number" && ![golden, now].every(Number.isInteger)) return near(golden, now);
  return golden === now;
}

function* inJson(where, golden, now) {
  const type = typeOf(golden);
  if (type !== typeOf(now)) return yield difference(where, golden, now);
  if (type === "object") {
    for (const [key, value] of Object.entries(golden)) yield* inJson(`${where}.${key}`, value, now[key]);
  } else if (type === "array") {
    if (golden.length !== now.length) yield difference(`${where}, length`, golden.length, now.length);
    for (const [i, value] of golden.slice(0, now.length).entries()) yield* inJson(`${where}[${i}]`, value, now[i]);
  } else if (!sameValue(golden, now)) {
    yield difference(where, golden, now);
  }
}

export function* differences(golden, now) {
  for (const [name, text] of Object.entries(golden)) {
    if (text && !now[name]) yield difference(name, text.split("\n")[0], undefined);
    else if (name.endsWith(".json")) yield* inJson(`${name}: $`, JSON.parse(text), JSON.parse(now[name]));
    else if (name.endsWith(".csv")) yield* inTable(name, text, now[name]);
    else yield* inText(name, text, now[name]);
  }
}
