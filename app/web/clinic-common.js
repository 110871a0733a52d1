// What the programme's pages share: who may do what, forms, and how a visit is shown in a list.

import { pause, reasonOf, session } from "./api.js";
import { make, typed, warn } from "./dom.js";

/**
 * @typedef {{grade: string, maculopathy: boolean, other_disease: boolean}} Reading
 * @typedef {{eye: string, status: string, flaw: string, grade: number | null, maculopathy: boolean, physician: Reading | null}} Eye
 * @typedef {object} Visit
 * @property {number} case
 * @property {string} id
 * @property {string} patient
 * @property {string} name
 * @property {string} date
 * @property {string} site
 * @property {string} camera
 * @property {string} accession
 * @property {string} [outcome] This and what follows are there once it has a result.
 * @property {string} reason
 * @property {string} decided_by
 * @property {string} excuse
 * @property {string} status
 * @property {string} issued
 * @property {number} model
 * @property {number} arrived
 * @property {string[]} advice
 * @property {Eye[]} [eyes]
 */

const ROLES = ["photographer", "grader", "lead"];
export const person = { role: "" };

/** @param {string} role */
export const may = (role) => ROLES.indexOf(person.role) >= ROLES.indexOf(role);

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {...(string | false | undefined)} parts */
export const line = (...parts) => parts.filter(Boolean).join(" · ");

/** The form takes no second submission while one is under way, and keeps what was typed if that fails.
 * @param {string} id
 * @param {(fields: Record<string, string>) => Promise<unknown>} act
 * @param {(reason: string) => unknown} onFault
 */
export function onSubmit(id, act, onFault = warn) {
  const form = typed(id, HTMLFormElement);
  let busy = false;
  form.onsubmit = (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    void act(fieldsOf(form))
      .then(() => form.reset(), (error) => onFault(reasonOf(error)))
      .finally(() => (busy = false));
  };
}

/** @param {HTMLFormElement} form */
export const fieldsOf = (form) => Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));

/** Shows what `read` gives, again whenever it changes, until the page is left.
 * @template T
 * @param {() => Promise<T>} read
 * @param {(found: T) => void} show
 * @param {AbortSignal} left
 * @param {number} milliseconds
 */
export async function keepShowing(read, show, left, milliseconds) {
  for (let shown = ""; !left.aborted; await pause(milliseconds)) {
    // After the first, the banner says so if the server is gone.
    const found = await read().catch((error) => (shown ? undefined : Promise.reject(error)));
    if (found === undefined || left.aborted || JSON.stringify(found) === shown) continue;
    shown = JSON.stringify(found);
    show(found);
  }
}

/** @param {string | number} grade */
const named = (grade) => (grade in session.levels ? `${grade}, ${session.levels[Number(grade)].toLowerCase()}` : String(grade));

/** "Right: 2, moderate, maculopathy", by the physician if one has graded it.
 * @param {Eye} eye
 */
export function eyeInWords({ eye, status, flaw, grade, maculopathy, physician }, byModel = !physician) {
  const words = byModel
    ? [grade !== null && named(grade), maculopathy && "maculopathy", status !== "ok" && (flaw || status)]
    : [named(physician?.grade ?? ""), physician?.maculopathy && "maculopathy", physician?.other_disease && "other disease"];
  return `${capital(eye || "eye not known")}: ${words.filter(Boolean).join(", ")}`;
}

/** @param {Visit} visit */
export const rightFirst = ({ eyes = [] }) => [...eyes].reverse();

/** @param {Visit} visit */
export const whose = ({ patient, id, name }) => line(patient || id, name.replaceAll("^", " "));

/**
 * @param {Visit} visit
 * @param {string} aside
 */
export function visitCard(visit, aside = "", current = false) {
  return make(
    "li",
    {},
    make(
      "a",
      { class: `visit ${visit.outcome ?? ""}`, href: `#visit/${visit.case}`, "aria-current": current },
      make("strong", {}, capital(visit.outcome ?? "no result yet")),
      make("span", {}, whose(visit)),
      make("span", { class: "muted end" }, line(visit.date, visit.site, aside)),
      make("span", { class: "line" }, line(...rightFirst(visit).map((eye) => eyeInWords(eye)))),
      make("span", { class: "line muted" }, capital(visit.reason ?? "")),
    ),
  );
}
