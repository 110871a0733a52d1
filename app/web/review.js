// Review: the model's decisions in plain view, to agree or disagree with.

import { gradeAnswers, inWords, mayGive, offer } from "./answers.js";
import { get, isFinal, pause, post, reasonOf, session } from "./api.js";
import { mayShowScores } from "./blindness.js";
import { discard, load } from "./cases.js";
import { byId, make, say } from "./dom.js";
import { eyeWaits, gradeOnStage, gradesInWords, undoEye } from "./eyes.js";
import { keepNote, takeNote } from "./notes.js";
import { decisionOf, opinionInWords, severityOf } from "./opinion.js";
import { send, unsaved } from "./outbox.js";
import { showMarks, showSimilar } from "./reasons.js";
import { offerViews, showCase, showNothing, showWhole } from "./stage.js";
import { besideOnTimeline, showTimeline } from "./timeline.js";
import { titleOf, Worklist } from "./worklist.js";

/** @import { Loaded, View } from "./cases.js" */
/** @import { Item } from "./opinion.js" */

/** An answer is for all of an item's frames, so all are shown.
 * @param {Item} item
 */
async function loadItem(item) {
  /** @type {View} */
  const view = await get("case", { case: item.case, grader: session.grader });
  const frames = item.frames ?? [];
  return load(frames.length < 2 || view.frames.length === 0 ? view : { ...view, frames });
}

const noModel = () =>
  `There is no model yet. ${session.source === "frames" ? "Mark some stretches under Videos, or grade some frames." : "Grade some cases first."}`;

export class Review {
  #list = new Worklist(
    (item) => this.#choose(item),
    (first) => this.#refresh(first, true),
  );
  /** @type {Item | undefined} The one that is on the stage, or about to be. */
  #current;
  #onStage = false;
  /** The mark of those that are on the stage. */
  #photographs = "";
  #refreshes = 0;
  #choices = 0;
  /** @type {Map<string, Promise<Loaded>>} */
  #loads = new Map();
  /** @type {{item: Item, request: string, note: string, refused?: boolean}[]} */
  #history = [];
  /** @type {import("./timeline.js").Timeline | undefined} */
  #timeline;
  #active = false;
  /** Whether the grader may be shown scores. */
  #agreed = false;

  keys = [
    { key: "a", label: "Agree", act: () => this.#judge(true) },
    { key: "d", label: "Disagree", act: () => this.#judge(false) },
    ...gradeAnswers((grade) => this.#decide(grade)).map((answer) => ({ ...answer, minor: true })),
    { key: "z", label: "Undo", act: () => this.#undo(), minor: true },
    { key: "j", label: "", act: () => this.#step(1) },
    { key: "s", label: "", act: () => this.#step(1) },
    { key: "k", label: "", act: () => this.#step(-1) },
    { key: "]", label: "", act: () => this.#wander(1) },
    { key: "[", label: "", act: () => this.#wander(-1) },
  ];

  enter() {
    this.#active = true;
    offer(this.keys);
    offerViews(true);
    showNothing("Screening…");
    void this.#refresh(0, true);
  }

  exit() {
    this.#active = this.#agreed = this.#onStage = false;
    this.#current = undefined;
    byId("worklist").hidden = byId("timeline").hidden = true;
    this.#preload([]);
  }

  /** It must not overtake a turn to another page. */
  refresh() {
    return this.#agreed && this.#refreshes === 0 ? this.#refresh() : undefined;
  }

  /** The case on the stage stays, unless the grader has asked for another list and chosen no case since. */
  async #refresh(first = this.#list.page.first, fromTop = false) {
    const choices = this.#choices;
    while (this.#active) {
      try {
        ++this.#refreshes;
        if (!(this.#agreed ||= await mayShowScores())) return showNothing("No score is shown, so you can still grade blind.");
        if (!(await this.#list.fetch(first, this.#current)) || !this.#active) return;
        byId("worklist").hidden = false;
        byId("timeline").hidden = session.source !== "frames";
        if ((fromTop && choices === this.#choices) || !this.#current) return void this.#open(this.#list.page.items.at(0));
        this.#list.show(this.#current);
        if (this.#onStage) this.#showOpinion(this.#current);
        return void this.#drawTimeline(this.#current);
      } catch (error) {
        say(reasonOf(error));
        await pause(1000);
      } finally {
        --this.#refreshes;
      }
    }
  }

  /** @param {Item[]} items */
  #preload(items) {
    const keys = items.map((item) => `${item.case} ${item.cases} ${item.entry}`);
    for (const [key, loading] of this.#loads) {
      if (keys.includes(key)) continue;
      discard(loading);
      this.#loads.delete(key);
    }
    return items.map((item, i) => {
      const loading = this.#loads.get(keys[i]) ?? loadItem(item);
      this.#loads.set(keys[i], loading);
      loading.catch(() => this.#loads.delete(keys[i]));
      return loading;
    });
  }

  #place() {
    return this.#list.page.items.findIndex((item) => item.case === this.#current?.case);
  }

  /** @param {Item} item */
  #choose(item) {
    ++this.#choices;
    void this.#open(item);
  }

  /** @param {Item | undefined} item */
  async #open(item) {
    [this.#current, this.#onStage] = [item, false];
    this.#list.show(item);
    const { items, model } = this.#list.page;
    if (!item) return showNothing(model ? "Nothing is on this list." : noModel());
    showNothing("Loading…");
    const [loading] = this.#preload([item, ...items.slice(this.#place() + 1).slice(0, 2)]);
    try {
      const [loaded] = await Promise.all([loading, post("open", { cases: item.cases, grade: item.grade })]);
      if (item !== this.#current) return;
      this.#present(item, loaded);
    } catch (error) {
      if (!isFinal(error)) await pause(700);
      if (item !== this.#current) return;
      if (!isFinal(error)) return void this.#open(item);
      say(`${titleOf(item)} was passed over. ${reasonOf(error)}`);
      this.#advance(item);
      if (!this.#current) void this.#refresh();
    }
  }

  /**
   * @param {Item} item
   * @param {Loaded} loaded
   */
  #present(item, loaded) {
    if (this.#list.page.current?.case === item.case) delete this.#list.page.current; // it may be older than the item
    showCase(loaded, item.cases);
    [this.#onStage, this.#photographs] = [true, loaded.view.photographs];
    byId("case").textContent = titleOf(item);
    this.#showOpinion(item);
    void this.#drawTimeline(item);
    showMarks(loaded);
    void showSimilar(item.case, () => item === this.#current);
  }

  /** A and D answer the decision that the case came with, so one that has turned is shown beside it.
   * @param {Item} item
   */
  #showOpinion(item) {
    const { current, model } = this.#list.page;
    const now = current?.case === item.case && current.entry >= item.entry && unsaved() === 0 ? current : item;
    const turned = decisionOf(now) !== decisionOf(item);
    byId("opinion").replaceChildren(
      "Model: ",
      make("b", { class: item.suspect ? "suspect" : undefined }, opinionInWords(turned ? item : now)),
      severityOf(item),
      item.suspect && item.reason !== "score reaches the threshold" && item.status === "ok" ? ` · ${item.reason.replace("score reaches the threshold; ", "")}` : "",
      turned ? ` · Model ${model?.number} has since said ${opinionInWords(now)}` : "",
      now.grade === null ? "" : make("span", {}, " · Physician: ", make("b", {}, inWords(now.grade))),
      now.grade === item.grade ? "" : ", decided since you opened it",
    );
  }

  /** @param {Item} item */
  async #drawTimeline(item) {
    if (!item.video) return;
    const timeline = await get("timeline", { case: item.case, grader: session.grader }).catch(() => undefined);
    if (!timeline || item !== this.#current) return;
    this.#timeline = timeline;
    showTimeline(timeline, item, this.#list.page.model?.threshold ?? 0, (other) => this.#open(other));
  }

  /** @param {number} direction */
  #step(direction) {
    const { items } = this.#list.page;
    const item = items[this.#place() < 0 ? 0 : this.#place() + direction];
    if (item) this.#choose(item);
    else byId(direction > 0 ? "page-on" : "page-back").click();
  }

  /** @param {number} direction */
  #wander(direction) {
    if (!this.#current?.video || this.#current.video !== this.#timeline?.video) return;
    const item = besideOnTimeline(this.#timeline, this.#current, direction);
    if (item) void this.#open(item);
  }

  /** Takes the item off the list, and opens the one that moves into its place.
   * @param {Item} item
   */
  #advance(item) {
    const place = Math.max(0, this.#place());
    this.#list.remove(item.cases);
    void this.#open(this.#list.page.items[place] ?? this.#list.page.items.at(0));
  }

  /** @param {boolean} agrees */
  #judge(agrees) {
    const item = this.#current;
    if (!item || !this.#onStage) return;
    if (eyeWaits()) return say("Give the other eye its grade first.");
    if (showWhole()) return say("The model's decision is for the whole exam. Here it is.");
    const refer = item.suspect === agrees;
    // These keys say less than a grade does, so they never take its place.
    if (item.grade !== null && (item.referred === refer || session.byLevel)) {
      say(`${titleOf(item)} stays ${inWords(item.grade)}. To change that, give another grade.`);
    } else if (item.status === "ok") this.#decide(refer ? "suspect" : "normal");
    else if (agrees) this.#decide("ungradable");
    else say(`The model called this ${decisionOf(item)}, so give its grade instead.`);
  }

  /** @param {string} grade */
  #decide(grade) {
    const item = this.#current;
    if (item && this.#onStage && mayGive(grade) && gradeOnStage(grade, (grades) => this.#record(item, grades))) this.#advance(item);
  }

  /**
   * @param {Item} item
   * @param {import("./eyes.js").Grades} grades
   */
  async #record(item, grades) {
    const model = this.#list.page.model;
    const note = takeNote();
    const about = `${titleOf(item)} is ${gradesInWords(grades)}`;
    const seen = { saw: item.entry, photographs: this.#photographs, line: model?.line };
    const { request, saved } = send("grade", { cases: item.cases, ...grades, ...seen, note, review: true }, about);
    const step = { item, request, note, refused: false };
    this.#history.push(step);
    say(`${about}.`);
    const answer = await saved;
    step.refused = !answer;
    if (step.refused && note) keepNote(titleOf(item), item.cases, note);
    if (answer && unsaved() > 0) return;
    await this.#refresh();
    const now = this.#list.page.model;
    if (!answer || !this.#active || step !== this.#history.at(-1)) return;
    if (!answer.trains) say(`${about}. It is in the reserve, so it does not train.`);
    else if (now?.pinned) say(`${about}. It trained the latest model, but the list follows the pinned one.`);
    else if (now && model && now.number > model.number) say(`${about}. Model ${now.number} has learned from it, and ranked the list again.`);
  }

  #undo() {
    if (!this.#agreed || undoEye()) return;
    const step = this.#history.pop();
    if (!step) return say("There is nothing to undo.");
    const { item, request, note, refused } = step;
    if (refused) return say(`Your decision on ${titleOf(item)} was not saved, so there is nothing to take back.`);
    const { saved } = send("undo", { undoes: request }, `undoing ${titleOf(item)}`);
    void saved.then(() => this.#refresh());
    if (note) keepNote(titleOf(item), item.cases, note);
    void this.#open(item);
    say(`Took back your decision on ${titleOf(item)}.`);
  }
}
