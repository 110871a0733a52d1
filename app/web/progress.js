// How far grading has come, and why it has ended.

import { counted } from "./dom.js";

/** @typedef {{advice: string, graded: number, left_to_ask: number, audit: number, second_opinions: number}} Progress */

/** @param {Progress} progress */
const awaited = ({ audit, second_opinions }) =>
  [audit > 0 && `${counted(audit, "grade")} for the audit`, second_opinions > 0 && counted(second_opinions, "second opinion")].filter(Boolean).join(" and ");

/** @param {Progress} progress */
export function progressInWords(progress) {
  const { advice, graded, left_to_ask } = progress;
  const besides = awaited(progress) && ` Still needed: ${awaited(progress)}.`;
  return `${advice} So far: ${counted(graded, "case")} graded, ${left_to_ask.toLocaleString("en")} left to ask about.${besides}`;
}

/** @param {Progress} progress */
export function whyNothingIsLeft(progress) {
  return [
    progressInWords(progress),
    progress.left_to_ask > 0 && "Other graders have the cases that are left.",
    awaited(progress) && "What is needed must come from a grader who has neither graded those cases nor seen their scores.",
  ]
    .filter(Boolean)
    .join("\n");
}
