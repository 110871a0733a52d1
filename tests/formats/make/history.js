// The acts that give a study its past. The grades are the drawn truth, but for planted mistakes.

import assert from "node:assert/strict";
import { records } from "../../web/program.js";
import { inRoom } from "../room.js";
import { MODEL, STUDY } from "../store.js";

export class History {
  #folder;
  #truth;
  #requests = 0;

  /** @param truth Each case's grade, as a sheet spells it. */
  constructor(folder, truth) {
    this.#folder = folder;
    this.#truth = truth;
  }

  run(command, ...words) {
    return this.#folder.run(command, STUDY, ...words);
  }

  #wrong(id) {
    const grade = this.#truth.get(id);
    return { normal: "suspect", suspect: "normal" }[grade] ?? (grade >= 2 ? "0" : "3");
  }

  #exported(what) {
    this.run("export", `--${what}`, "exported.csv");
    return records(this.#folder.read("exported.csv"));
  }

  ask(count, ...options) {
    return records(this.run("next", "-n", count, ...options)).map((row) => row.case);
  }

  /** @param rows Of case, grade and perhaps a note. */
  teach(rows) {
    this.run("teach", this.#folder.writeTable("sheet.csv", [["case", "grade", "note"], ...rows.map(([id, grade, note]) => [id, grade, note])]), "--grader", "first");
  }

  answer(ids) {
    this.teach(ids.map((id) => [id, this.#truth.get(id)]));
    return ids;
  }

  /** Answers a batch with a mistake and a case given up on, and then corrects the mistake. */
  answerAndCorrect([mistaken, givenUp, ...others]) {
    this.teach([[mistaken, this.#wrong(mistaken)], [givenUp, "ungradable"], ...others.map((id) => [id, this.#truth.get(id)])]);
    this.teach([[mistaken, this.#truth.get(mistaken), '"Corrected, on a ""second"" look: ±50 µm"']]);
  }

  async #grade(room, grader, cases, grade, more = {}) {
    const request = `act-${++this.#requests}`;
    await room.post("grade", { grader, request, cases, grade: String(grade), line: JSON.parse(await room.get("/api/about")).line, ...more });
    return request;
  }

  /** A sitting ends with no case held, for a hold would run out between one replay and the next. */
  #sit(grader, act) {
    return inRoom(this.#folder, STUDY, async (room) => {
      await act(room);
      await room.post("leave", { grader });
    });
  }

  /** Cases are numbered from 1 in the order of their arrival, if none was removed. */
  #ids() {
    return this.#exported("features").map((row) => row.case);
  }

  /** Undoes two grades on the page, and gives one of the cases another. */
  async undo() {
    const ids = this.#ids();
    await this.#sit("first", async (room) => {
      const hand = (await room.deal("first", "cases")).cases.slice(0, 2).map((one) => one.case);
      for (const number of hand) {
        const undoes = await this.#grade(room, "first", [number], this.#wrong(ids[number - 1]));
        await room.post("undo", { grader: "first", request: `undo-${undoes}`, undoes });
      }
      await this.#grade(room, "first", [hand[0]], this.#truth.get(ids[hand[0] - 1]), { note: "After an undo" });
    });
  }

  /** Of three graded cases, a second grader agrees on one. A third settles one of the two disputes. */
  async dispute([agreed, settled, open]) {
    const ids = this.#ids();
    const number = (id) => ids.indexOf(id) + 1;
    this.run("set", "--double-grade", 0.5);
    await this.#sit("second", async (room) => {
      await this.#grade(room, "second", [number(agreed)], this.#truth.get(agreed));
      for (const id of [settled, open]) await this.#grade(room, "second", [number(id)], this.#wrong(id));
    });
    await this.#sit("third", async (room) => {
      await room.deal("third", "disputes");
      await this.#grade(room, "third", [number(settled)], this.#truth.get(settled));
    });
  }

  /** Decides the worklist's first item. */
  review() {
    return this.#sit("second", async (room) => {
      const [{ id, cases }] = JSON.parse(await room.get("/api/worklist?grader=second&first=0")).items;
      await room.post("open", { grader: "second", cases });
      await this.#grade(room, "second", cases, this.#truth.get(id), { review: true });
    });
  }

  /**
   * Leaves queries outstanding, with a sheet that answers some and changes a grade, and exports the model.
   * Another release may ask about other cases, so it then checks that the study came out as it was meant to.
   */
  finish({ audit, corrected, alsoAnswered = [] }) {
    const asked = [...this.ask(4).slice(0, 2), ...alsoAnswered];
    const rows = asked.map((id) => [id, this.#truth.get(id)]);
    this.#folder.writeTable("later-grades.csv", [["case", "grade"], ...rows, [corrected, this.#wrong(corrected)]]);
    this.#folder.writeTable("truth.csv", [["case", "grade"], ...this.#truth]);
    this.run("export", "--model", MODEL);

    const reasons = new Set(this.#exported("grades").map((row) => row.strategy));
    for (const reason of ["audit", "second", "dispute", "review"]) assert.ok(reasons.has(reason), `No grade was logged as "${reason}".`);
    const status = JSON.parse(this.run("status", "--json"));
    assert.deepEqual([status.agreement.disputes, status.audit.state, status.model.threshold_supported], [1, audit, true]);
  }
}
