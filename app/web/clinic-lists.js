// The worklist, and what a search finds.

import { get } from "./api.js";
import { keepShowing, visitCard } from "./clinic-common.js";
import { byId, counted, make } from "./dom.js";

/** @import { Visit } from "./clinic-common.js" */

/** @param {Visit} visit */
function waited({ arrived }) {
  const hours = Math.floor((Date.now() / 1000 - arrived) / 3600);
  return hours < 1 ? "" : `waits for ${hours < 48 ? counted(hours, "hour") : counted(Math.floor(hours / 24), "day")}`;
}

/**
 * @param {string[]} words
 * @param {AbortSignal} left
 */
export function worklist([list = "grade", from = "0"], left) {
  const first = Number(from);
  /** @param {{visits: Visit[], page: number, urgent: number, waiting: number, retakes: number}} queue */
  const show = ({ visits, page, urgent, waiting, retakes }) => {
    Object.assign(byId("to-grade"), { textContent: `To grade: ${waiting}, of which ${urgent} urgent`, ariaCurrent: String(list !== "retakes") });
    Object.assign(byId("to-retake"), { textContent: `Retakes and missing eyes: ${retakes}`, ariaCurrent: String(list === "retakes") });
    byId("queue").replaceChildren(...visits.map((visit) => visitCard(visit, waited(visit))), visits.length > 0 ? "" : make("li", { class: "muted" }, "Nothing waits."));
    Object.assign(byId("queue-back"), { hidden: first === 0, href: `#worklist/${list}/${Math.max(0, first - page)}` });
    Object.assign(byId("queue-on"), { hidden: first + page >= (list === "retakes" ? retakes : waiting), href: `#worklist/${list}/${first + page}` });
  };
  return keepShowing(() => get("queue", { list, first }), show, left, 1000);
}

/**
 * @param {string[]} words
 * @param {AbortSignal} left
 */
export async function search([text], left) {
  byId("found").replaceChildren();
  /** @type {Visit[]} */
  const visits = await get("search", { text });
  if (left.aborted) return;
  byId("found-title").textContent = `${counted(visits.length, "visit")} for “${text}”`;
  byId("found").replaceChildren(...visits.map((visit) => visitCard(visit)));
}
