// Whoever has seen a score cannot grade that case blind, which a grader with no colleague must know beforehand.

import { get, session } from "./api.js";
import { ask } from "./dom.js";

/** @type {Set<string>} */
const warned = new Set();

/** Gives whether to go on. */
export async function mayShowScores() {
  if (warned.has(session.grader) || !(await get("blindness", { grader: session.grader })).at_stake) return true;
  const agreed = await ask(
    "You are the only grader",
    "Once you have seen a case's score, your grade of it is not blind, and an audit that draws it needs another grader. " +
      "To audit alone, draw the audit in the overview and grade it first. Urgent cases are on the worklist meanwhile.",
    "Show the scores",
  );
  if (agreed) warned.add(session.grader);
  return agreed;
}
