// Grades for stretches of one video, and the edits of events that come down to such grades.

import { nameOf } from "./answers.js";
import { counted, say } from "./dom.js";
import { stretchesOf } from "./lanes.js";
import { send } from "./outbox.js";

/** @import { Stretch } from "./lanes.js" */
/** @typedef {Stretch & {finding: string, grade: string, ifUngraded?: boolean}} Marking */
/** @typedef {Stretch & {finding: string}} Found */

/** In one act, as the server has it. */
const MOST_FRAMES = 2000;

/** @param {Stretch} stretch */
export const spanOf = ({ first, last }) => (first === last ? `frame ${first}` : `frames ${first}–${last}`);

/**
 * @param {Set<number>} watched
 * @param {Stretch} within
 */
export const watchedOf = (watched, { first, last }) => stretchesOf([...watched].filter((frame) => frame >= first && frame <= last));

/** @param {Stretch[]} stretches */
export const lengthOf = (stretches) => stretches.reduce((sum, { first, last }) => sum + last - first + 1, 0);

/**
 * Each gives the grades that make the edit, and what to call it. An event grows by frames that become suspect, and
 * shrinks by frames that become normal. Its other frames stay as they are.
 * @type {Record<"begin" | "end" | "split" | "join", (event: Found, frame: number, next?: Found) => [Marking[], string]>}
 */
export const edits = {
  begin: ({ finding, first, last }, frame) => [
    frame > last ? [] : [frame > first ? { finding, first, last: frame - 1, grade: "normal" } : { finding, first: frame, last: first - 1, grade: "suspect" }],
    `The event now begins at frame ${frame}`,
  ],
  end: ({ finding, first, last }, frame) => [
    frame < first ? [] : [frame < last ? { finding, first: frame + 1, last, grade: "normal" } : { finding, first: last + 1, last: frame, grade: "suspect" }],
    `The event now ends at frame ${frame}`,
  ],
  split: ({ finding, first, last }, frame) => [
    frame > first && frame < last ? [{ finding, first: frame, last: frame, grade: "normal" }] : [],
    `Frame ${frame} is normal, which splits the event`,
  ],
  join: ({ finding, last }, _frame, next) => [
    next ? [{ finding, first: last + 1, last: next.first - 1, grade: "suspect" }] : [],
    "The event is joined to the next",
  ],
};

export class Marker {
  /** @type {{about: string, acts: {finding: string, request: string}[]}[]} */
  #history = [];
  #onSaved;

  /** @param {() => unknown} onSaved */
  constructor(onSaved) {
    this.#onSaved = onSaved;
  }

  /**
   * @param {{name: string, frames: number[], saw: number}} video
   * @param {Marking[]} markings
   * @param {string} about
   */
  mark({ name, frames, saw }, markings, about) {
    const acts = markings.flatMap((marking) => {
      const own = frames.filter((frame) => frame >= marking.first && frame <= marking.last);
      const parts = Map.groupBy(own, (frame) => Math.floor((frame - marking.first) / MOST_FRAMES));
      return [...parts.values()].map((part) => {
        const stretch = { first: part[0], last: part[part.length - 1] };
        const what = `${name}, ${spanOf(stretch)}: ${marking.grade === "suspect" ? nameOf(marking.finding) : marking.grade}`;
        return { finding: marking.finding, ...send("mark", { ...marking, ...stretch, video: name, saw }, what) };
      });
    });
    if (acts.length === 0) return say("That changes no frame. Go to the frame where it should happen.");
    this.#history.push({ about, acts });
    say(`${about}.`);
    void acts[acts.length - 1].saved.then(this.#onSaved);
  }

  undo() {
    const step = this.#history.pop();
    if (!step) return say("There is nothing to undo.");
    const sent = step.acts.reverse().map(({ finding, request }) => send("undo", { finding, undoes: request }, `undoing ${counted(1, "mark")}`));
    say(`Took back: ${step.about}.`);
    void sent[sent.length - 1].saved.then(this.#onSaved);
  }
}
