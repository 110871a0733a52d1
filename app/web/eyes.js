// While one eye is alone on the stage, a grade is for that eye. It waits for the other's, so that both are one act.

import { inWords } from "./answers.js";
import { say } from "./dom.js";
import { showWaiting } from "./outbox.js";
import { beforeLeaving, eyeAlone, showEye, showWhole } from "./stage.js";

/** @typedef {{grade?: string, right?: string, left?: string}} Grades For the whole case, or by eye. */

/** @type {{eye: string, grade: string, record: (grades: Grades) => void} | undefined} */
let first;

const otherThan = (/** @type {string} */ eye) => (eye === "left" ? "right" : "left");

/** @param {typeof first} waiting */
function setFirst(waiting) {
  const was = first;
  first = waiting;
  showWaiting(waiting ? `Waits for the ${otherThan(waiting.eye)} eye` : "");
  return was;
}

/** @param {Grades} grades */
export const gradesInWords = ({ grade, ...eyes }) =>
  grade ? inWords(grade) : Object.entries(eyes).map(([eye, given]) => `${inWords(given)} in the ${eye} eye`).join(" and ");

/**
 * Calls `record` once the case has all its grades, or leaves the stage with some. Returns whether it has all.
 * @param {string} grade
 * @param {(grades: Grades) => void} record
 */
export function gradeOnStage(grade, record) {
  const eye = eyeAlone();
  if (!eye && !first) {
    if (showWhole()) {
      say("That was one photograph. This is the whole case to grade.");
      return false;
    }
    record({ grade });
    return true;
  }
  if (eye && first && first.eye !== eye) {
    const grades = { [first.eye]: first.grade, [eye]: grade };
    setFirst(undefined);
    record(grades);
    return true;
  }
  if (eye) setFirst({ eye, grade, record });
  if (!first) return false;
  showEye(otherThan(first.eye));
  say(`You gave ${gradesInWords({ [first.eye]: first.grade })}. Now grade the ${otherThan(first.eye)} eye.`);
  return false;
}

/** Returns whether a grade was waiting. */
export function undoEye() {
  const undone = setFirst(undefined);
  if (!undone) return false;
  showEye(undone.eye);
  say(`Took back ${gradesInWords({ [undone.eye]: undone.grade })}.`);
  return true;
}

export const eyeWaits = () => first !== undefined;

/** One eye's grade may be the one that refers, so it is never dropped. */
export function recordEye() {
  const lone = setFirst(undefined);
  lone?.record({ [lone.eye]: lone.grade });
}

beforeLeaving(recordEye);
