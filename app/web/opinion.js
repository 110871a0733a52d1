// What the model made of a case.

/**
 * @typedef {object} Item One case, or a run of frames around it.
 * @property {number} case
 * @property {string} id
 * @property {number | null} score
 * @property {boolean} suspect
 * @property {string} status
 * @property {string} reason
 * @property {string} outcome As in scores.csv.
 * @property {number | null} modelGrade
 * @property {string | null} grade The physician's.
 * @property {boolean} referred With the physician's grade taken into account.
 * @property {number} entry The last of its cases in the log of grades, which an act names.
 * @property {number[]} cases
 * @property {import("./cases.js").Frame[]} [frames]
 * @property {string} [video]
 */

/** @param {Item} item */
export const scoreOf = ({ score }) => (score === null ? "no score" : score.toFixed(2));

/** @param {Item} item */
export const decisionOf = ({ status, suspect }) => (status !== "ok" ? status : suspect ? "suspect" : "normal");

/** " · urgent, likely grade 3", or as much of that as holds.
 * @param {Item} item
 */
export function severityOf({ outcome, modelGrade, suspect }) {
  const words = [outcome === "urgent" && "urgent", suspect && modelGrade && `likely grade ${modelGrade}`].filter(Boolean);
  return words.length > 0 ? ` · ${words.join(", ")}` : "";
}

/** @param {Item} item */
export const opinionInWords = (item) => `${item.status === "ok" ? decisionOf(item) : item.reason} (${scoreOf(item)})`;
