// Blind grading: one case on the stage, and the next ones loaded behind it.

import { gradeAnswers, inWords, mayGive, offer } from "./answers.js";
import { get, post, reasonOf, session } from "./api.js";
import { discard, load } from "./cases.js";
import { byId, counted, say } from "./dom.js";
import { gradeOnStage, gradesInWords, recordEye, undoEye } from "./eyes.js";
import { keepNote, saveNote, takeNote } from "./notes.js";
import { opinionInWords } from "./opinion.js";
import { send } from "./outbox.js";
import { progressInWords, whyNothingIsLeft } from "./progress.js";
import { offerViews, showCase, showNothing } from "./stage.js";

/** @import { Loaded, View } from "./cases.js" */
/** @typedef {{view: View, grade?: string, note: string, request: string, saved: Promise<unknown>, refused?: boolean}} Step The grade is in words. */

const FULL_HAND = 5;
/** A grader who has gone away stops holding cases. */
const AWAY_MS = 5 * 60_000;

export class Grading {
  #queue;
  /** @type {View[]} The first is on the stage, or about to be. */
  #hand = [];
  /** @type {Map<View, {loading: Promise<Loaded>, loaded?: Loaded}>} */
  #loads = new Map();
  /** @type {Promise<unknown>} */
  #lastLoad = Promise.resolve();
  /** @type {View | undefined} */
  #shown;
  /** @type {Step[]} */
  #history = [];
  /** @type {WeakSet<View>} Those whose log has grown by this grader's own undoing. */
  #undone = new WeakSet();
  /** @type {number[]} Cases with an act that is not saved yet. */
  #unsaved = [];
  /** @type {Set<number> | undefined} While a deal is on its way: the cases of which it may be out of date. */
  #touched;
  #dealAgain = false;
  #active = false;
  #ready = false;
  #fault = "";
  /** @type {import("./progress.js").Progress | null} */
  #progress = null;
  /** @type {View | undefined} One on the stage that the study no longer asks of this grader as it is. */
  #outdated;
  #timer = 0;
  #lastAct = 0;

  keys = [
    ...gradeAnswers((grade) => this.#answer(grade)),
    { key: "s", label: "Skip", act: () => this.#skip(), minor: true },
    { key: "z", label: "Undo", act: () => this.#undo(), minor: true },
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
    byId("progress").hidden = true;
    this.#preload();
  }

  refresh() {
    return this.#deal();
  }

  async #deal() {
    this.#dealAgain = this.#touched !== undefined;
    if (this.#dealAgain || !this.#active) return;
    clearTimeout(this.#timer);
    const touched = (this.#touched = new Set(this.#unsaved));
    const away = this.#hand.length > 0 && Date.now() - this.#lastAct > AWAY_MS;
    // The outbox says so if the server is gone.
    const dealt = away ? undefined : await post("deal", { queue: this.#queue }).catch(() => undefined);
    if (dealt) this.#progress = await get("progress").catch(() => this.#progress);
    this.#touched = undefined;
    if (!this.#active) return;
    if (dealt) this.#takeUp(dealt, touched);
    const wait = this.#dealAgain ? 0 : !this.#ready ? 200 : this.#hand.length < FULL_HAND ? 1000 : 10_000;
    this.#timer = setTimeout(() => this.#deal(), wait);
  }

  /**
   * The case on the stage always stays, or a key could land on another than the grader had judged.
   * @param {{cases: View[], ready: boolean, disputes: number, enough: boolean, fault: string}} dealt
   * @param {Set<number>} touched
   */
  #takeUp({ cases, ready, disputes, enough, fault }, touched) {
    const among = (/** @type {View[]} */ views, /** @type {View} */ view) => views.some((one) => one.case === view.case);
    const current = (/** @type {View} */ view) =>
      touched.has(view.case) || cases.some((one) => one.case === view.case && one.entry === view.entry && one.photographs === view.photographs);
    const undone = (/** @type {View} */ view) => this.#undone.has(view) && among(cases, view);
    this.#outdated = this.#shown && !current(this.#shown) && !undone(this.#shown) ? this.#shown : undefined;
    this.#hand = this.#hand.filter((view) => view === this.#shown || current(view) || undone(view));
    this.#hand.push(...cases.filter((view) => !touched.has(view.case) && !among(this.#hand, view)));
    this.#ready = ready || fault !== "";
    this.#fault = fault && `Training has stopped: ${fault}`;
    byId("progress").classList.toggle("enough", enough);
    byId("dispute-count").textContent = disputes > 0 ? `(${disputes})` : "";
    this.#show();
  }

  #preload() {
    const wanted = [...this.#hand, ...this.#history.slice(-2).map((step) => step.view)];
    for (const [view, { loading }] of this.#loads) {
      if (this.#active && wanted.includes(view)) continue;
      discard(loading);
      this.#loads.delete(view);
    }
    for (const view of this.#hand.filter((one) => !this.#loads.has(one))) {
      /** @type {{loading: Promise<Loaded>, loaded?: Loaded}} */
      const entry = { loading: this.#lastLoad.then(() => load(view)) };
      this.#loads.set(view, entry);
      this.#lastLoad = entry.loading.then((loaded) => {
        entry.loaded = loaded;
        if (this.#active && !this.#shown) this.#show();
      });
    }
  }

  #show() {
    const view = this.#hand.at(0);
    const loaded = view && this.#loads.get(view)?.loaded;
    if (!loaded) showNothing(view || !this.#ready || this.#unsaved.length > 0 ? "Loading…" : this.#whyNone());
    else if (view !== this.#shown) showCase(loaded);
    this.#shown = loaded && view;
    const grades = this.#shown?.grades?.map(inWords).join(" and ");
    const remark = grades ? `Other graders said ${grades}. Your grade settles it.` : this.#fault;
    byId("opinion").textContent = view && view === this.#outdated ? "This case has changed, or gone to another grader, since you got it. Skip it with S." : remark;
    Object.assign(byId("progress"), { hidden: !this.#progress || !view, textContent: this.#progress && progressInWords(this.#progress) });
    this.#preload();
  }

  #whyNone() {
    return this.#queue === "disputes"
      ? "No dispute waits for you.\nA dispute goes to a grader who has not graded the case."
      : `Nothing is left for you to grade just now.\n\n${this.#progress ? whyNothingIsLeft(this.#progress) : ""}`;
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

  /**
   * @param {View} view
   * @param {import("./eyes.js").Grades} grades
   */
  #record(view, grades) {
    const [grade, note] = [gradesInWords(grades), takeNote()];
    const about = `${view.id} graded ${grade}`;
    /** @type {Step} */
    const step = { view, grade, note, ...this.#send(view, "grade", { ...grades, note, line: session.line, saw: view.entry, photographs: view.photographs }, about) };
    this.#history.push(step);
    void step.saved.then((answer) => {
      step.refused = !answer;
      if (step.refused && note) keepNote(view.id, [view.case], note);
    });
    say(`${about}. ${counted(this.#history.filter((one) => one.grade && !one.refused).length, "grade")} in this sitting.`);
  }

  /** @param {string} grade */
  #answer(grade) {
    const view = this.#shown;
    if (!view || !mayGive(grade) || !gradeOnStage(grade, (grades) => this.#record(view, grades))) return;
    this.#hand.shift();
    this.#show();
  }

  #skip() {
    const view = this.#shown;
    if (!view) return;
    recordEye();
    saveNote();
    this.#history.push({ view, note: "", ...this.#send(view, "skip", {}, `${view.id} skipped`) });
    this.#hand.shift();
    this.#show();
    say(`${view.id} skipped.`);
  }

  #undo() {
    if (undoEye()) return;
    const step = this.#history.pop();
    if (!step) return say("There is nothing to undo.");
    const { view, grade, request, note, refused } = step;
    if (refused) return say(`Your grade of ${view.id} was not saved, so there is nothing to take back.`);
    this.#undone.add(view);
    const { saved } = this.#send(view, grade ? "undo" : "take-back", { undoes: request }, `undoing ${view.id}`);
    void saved.then((answer) => answer || this.#undone.delete(view));
    if (note) keepNote(view.id, [view.case], note);
    this.#hand = [view, ...this.#hand.filter((other) => other.case !== view.case)];
    this.#show();
    say(grade ? `Took back ${grade} for ${view.id}.` : `Back to ${view.id}.`);
  }

  async #reveal() {
    const step = this.#history.at(-1);
    if (!step?.grade) return say("The model's opinion stays hidden until you have given your grade.");
    await step.saved;
    try {
      const opinion = await post("reveal", { case: step.view.case });
      if (step !== this.#history.at(-1)) return;
      say(`${step.view.id}: you said ${step.grade}, and model ${opinion.model} says ${opinionInWords(opinion)}. A change is now logged as unblinded.`);
    } catch (error) {
      say(reasonOf(error));
    }
  }
}
