// The keys that give a grade, and their buttons.

import { session } from "./api.js";
import { byId, make, say } from "./dom.js";
import { backFromNeighbour, partlyUnseen } from "./stage.js";

/**
 * @typedef {{key: string, label: string, act: () => unknown, minor?: boolean, repeats?: boolean}} Answer
 * @typedef {{enter: () => void, exit: () => void, refresh: () => Promise<unknown> | undefined, keys: Answer[]}} Tab
 */

/**
 * @param {(grade: string) => void} give
 * @returns {Answer[]}
 */
export function gradeAnswers(give) {
  const scale = session.byLevel
    ? session.levels.map((label, level) => [String(level), label, String(level)])
    : [["0", session.findings.length > 1 ? `No ${session.finding}` : "Normal", "normal"], ["1", nameOf(session.finding), "suspect"]];
  return [...scale, ["u", "Ungradable", "ungradable"]].map(([key, label, grade]) => ({ key, label, act: () => give(grade) }));
}

/** @param {string} finding */
export const nameOf = (finding) => (finding ? finding[0].toUpperCase() + finding.slice(1) : "Suspect");

/** "2 (moderate)", or the word itself.
 * @param {string} grade
 */
export const inWords = (grade) => (grade in session.levels ? `${grade} (${session.levels[Number(grade)].toLowerCase()})` : grade);

/** A key with no label gets no button.
 * @param {Answer[]} answers
 */
export function offer(answers, where = "answers") {
  const button = (/** @type {Answer} */ { key, label, minor }) =>
    make("button", { "data-key": key, class: minor ? "minor" : undefined }, make("kbd", {}, { " ": "Space", enter: "Enter" }[key] ?? key.toUpperCase()), ` ${label}`);
  byId(where).replaceChildren(...answers.filter((answer) => answer.label).map(button));
}

/** Nobody may clear what they could not see.
 * @param {string} grade
 */
export function mayGive(grade) {
  if (backFromNeighbour()) {
    say("That was a neighbour. This is the frame to grade.");
    return false;
  }
  if (!partlyUnseen() || grade === "ungradable") return true;
  say("Part of this case cannot be shown, so it can only be passed over or called ungradable.");
  return false;
}
