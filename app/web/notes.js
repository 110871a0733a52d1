// A note belongs to the case on which it was typed. The study keeps it there until a grade logs it.

import { session } from "./api.js";
import { byId, typed } from "./dom.js";
import { send } from "./outbox.js";

/** @import { View } from "./cases.js" */

const field = typed("note", HTMLInputElement);
/** @type {Map<string, string>} What was written in this tab, which is newer than any view. */
const written = new Map();
/** @type {{id: string, cases: number[], saved: string} | undefined} Whose note the field holds. */
let owner;

const keyOf = (/** @type {number} */ number) => `${session.grader} ${number}`;

/**
 * @param {string} id
 * @param {number[]} cases
 * @param {string} note
 */
export function keepNote(id, cases, note) {
  for (const number of cases) written.set(keyOf(number), note);
  send("note", { cases, note }, `the note on ${id}`);
}

export function saveNote() {
  if (!owner || field.value === owner.saved) return;
  keepNote(owner.id, owner.cases, (owner.saved = field.value));
}

/**
 * With no case on the stage the field takes no text. It keeps the focus, or typing would go on as grades.
 * @param {View | undefined} view
 * @param {number[]} cases
 */
export function showNote(view, cases) {
  saveNote();
  field.value = view ? (written.get(keyOf(view.case)) ?? view.note) : "";
  field.readOnly = !view;
  owner = view && { id: view.id, cases, saved: field.value };
  Object.assign(byId("notes"), { hidden: !view?.notes.length, textContent: view?.notes.join(" · ") ?? "" });
}

/** For a grade, which logs it. */
export function takeNote() {
  const note = field.value;
  if (!note) saveNote();
  for (const number of owner?.cases ?? []) written.set(keyOf(number), "");
  field.value = "";
  if (owner) owner.saved = "";
  return note;
}

field.addEventListener("change", saveNote);
