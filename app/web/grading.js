// Blind grading: one case on the stage, and the next ones loaded behind it.

import { gradeAnswers, inWords, mayGive, offer, swapNote } from "./answers.js";
import { post, reasonOf, session } from "./api.js";
import { discard, load } from "./cases.js";
import { byId, counted, say } from "./dom.js";
import { opinionInWords } from "./opinion.js";
import { send } from "./outbox.js";
import { offerViews, showCase, showNothing } from "./stage.js";

/** @import { Loaded, View } from "./cases.js" */
/** @typedef {{view: View, grade?: string, note: string, request: string, saved: Promise<unknown>}} Step */

const FULL_HAND = 5;
/** A grader who has gone away stops holding cases. */
const AWAY_MS = 5 * 60_000;

export class Grading {
  #queue;
  /** @type {View[]} The first is on the stage, or about to be. */
  #hand = [];
  /** @type {Map<number, {loading: Promise<Loaded>, loaded?: Loaded}>} */
  #loads = new Map();
  /** @type {Promise<unknown>} */
  #lastLoad = Promise.resolve();
  /** @type {View | undefined} */
  #shown;
  /** @type {Step[]} */
  #history = [];
  /** @type {number[]} Cases with an act that is not saved yet. */
  #unsaved = [];
  /** @type {Set<number> | undefined} While a deal is on its way: the cases of which it may be out of date. */
  #touched;
  #dealAgain = false;
  #active = false;
  #ready = false;
  #remark = "";
  #timer = 0;
  #lastAct = 0;

  keys = [
    ...gradeAnswers((grade) => this.#answer(grade)),
    { key: "s", label: "Skip", act: () => this.#answer(undefined), minor: true },
    { key: "z", label: "Undo", act: () => this.#undo(), minor: true },
    { key: "backspace", label: "", act: () => this.#undo() },
    { key: "m", label: "Model's opinion", act: () => this.#reveal(), minor: true },
  ];

  /** @param {"cases" | "disputes"} queue */
  constructor(queue) {
    this.#queue = queue;
  }

  enter() {
    this.#active = true;
    this.#ready = false;
    this.#lastAct = Date.now();
    offer(this.keys);
    offerViews(false);
    this.#show();
    void this.#deal();
  }

  exit() {
    this.#active = false;
    this.#hand = [];
    this.#shown = undefined;
    clearTimeout(this.#timer);
    this.#preload();
  }

  async #deal() {
    this.#dealAgain = this.#touched !== undefined;
    if (this.#dealAgain || !this.#active) return;
    clearTimeout(this.#timer);
    const touched = (this.#touched = new Set(this.#unsaved));
    const away = this.#hand.length > 0 && Date.now() - this.#lastAct > AWAY_MS;
    // The outbox says so if the server is gone.
    const dealt = away ? undefined : await post("deal", { queue: this.#queue }).catch(() => undefined);
    this.#touched = undefined;
    if (!this.#active) return;
    if (dealt) this.#takeUp(dealt, touched);
    const wait = this.#dealAgain ? 0 : !this.#ready ? 200 : this.#hand.length < FULL_HAND ? 1000 : 30_000;
    this.#timer = setTimeout(() => this.#deal(), wait);
  }

  /**
   * The case on the stage always stays, or a key could land on another than the grader had judged.
   * @param {{cases: View[], ready: boolean, disputes: number, enough: boolean, fault: string}} dealt
   * @param {Set<number>} touched
   */
  #takeUp({ cases, ready, disputes, enough, fault }, touched) {
    const among = (/** @type {View[]} */ views, /** @type {View} */ view) => views.some((one) => one.case === view.case);
    this.#hand = this.#hand.filter((view) => view === this.#shown || touched.has(view.case) || among(cases, view));
    this.#hand.push(...cases.filter((view) => !touched.has(view.case) && !among(this.#hand, view)));
    this.#ready = ready || fault !== "";
    this.#remark = fault ? `Training has stopped: ${fault}` : enough ? "You can stop: more grades are unlikely to help." : "";
    byId("dispute-count").textContent = disputes > 0 ? `(${disputes})` : "";
    this.#show();
  }

  #preload() {
    const wanted = [...this.#hand, ...this.#history.slice(-2).map((step) => step.view)];
    for (const [number, { loading }] of this.#loads) {
      if (this.#active && wanted.some((view) => view.case === number)) continue;
      discard(loading);
      this.#loads.delete(number);
    }
    for (const view of this.#hand.filter((one) => !this.#loads.has(one.case))) {
      /** @type {{loading: Promise<Loaded>, loaded?: Loaded}} */
      const entry = { loading: this.#lastLoad.then(() => load(view)) };
      this.#loads.set(view.case, entry);
      this.#lastLoad = entry.loading.then((loaded) => {
        entry.loaded = loaded;
        if (this.#active && !this.#shown) this.#show();
      });
    }
  }

  #show() {
    const view = this.#hand.at(0);
    const loaded = view && this.#loads.get(view.case)?.loaded;
    if (!loaded) showNothing(view || !this.#ready || this.#unsaved.length > 0 ? "Loading…" : this.#whyNone());
    else if (view !== this.#shown) showCase(loaded);
    this.#shown = loaded && view;
    const grades = this.#shown?.grades?.map(inWords).join(" and ");
    byId("opinion").textContent = grades ? `Other graders said ${grades}. Your grade settles it.` : this.#remark;
    this.#preload();
  }

  #whyNone() {
    return this.#queue === "disputes"
      ? "No dispute waits for you.\nA dispute goes to a grader who has not graded the case."
      : "Nothing is left for you to grade just now.";
  }

  /**
   * @param {View} view
   * @param {string} path
   * @param {object} fields
   * @param {string} about
   */
  #send(view, path, fields, about) {
    const sent = send(path, { cases: [view.case], ...fields }, about);
    this.#lastAct = Date.now();
    this.#touched?.add(view.case);
    this.#unsaved.push(view.case);
    void sent.saved.then(() => {
      this.#unsaved.shift();
      return this.#deal();
    });
    return sent;
  }

  /** @param {string | undefined} grade Nothing skips. */
  #answer(grade) {
    const view = this.#shown;
    if (!view || (grade && !mayGive(grade))) return;
    const note = swapNote();
    const about = grade ? `${view.id} graded ${inWords(grade)}` : `${view.id} skipped`;
    this.#history.push({ view, grade, note, ...this.#send(view, grade ? "grade" : "skip", { grade, note, line: session.line }, about) });
    this.#hand.shift();
    this.#show();
    say(`${about}. ${counted(this.#history.filter((step) => step.grade).length, "grade")} in this sitting.`);
  }

  #undo() {
    const step = this.#history.pop();
    if (!step) return say("There is nothing to undo.");
    const { view, grade, request, note } = step;
    this.#send(view, grade ? "undo" : "take-back", { undoes: request }, `undoing ${view.id}`);
    this.#hand = [view, ...this.#hand.filter((other) => other.case !== view.case)];
    swapNote(note);
    this.#show();
    say(grade ? `Took back ${inWords(grade)} for ${view.id}.` : `Back to ${view.id}.`);
  }

  async #reveal() {
    const step = this.#history.at(-1);
    if (!step?.grade) return say("The model's opinion stays hidden until you have given your grade.");
    await step.saved;
    try {
      const opinion = await post("reveal", { case: step.view.case });
      if (step !== this.#history.at(-1)) return;
      say(`${step.view.id}: you said ${inWords(step.grade)}, and model ${opinion.model} says ${opinionInWords(opinion)}. A change is now logged as unblinded.`);
    } catch (error) {
      say(reasonOf(error));
    }
  }
}
