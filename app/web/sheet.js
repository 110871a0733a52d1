// The contact sheet: two dozen cases at a glance, graded blind. Those that are not picked are normal.

import { nameOf, offer } from "./answers.js";
import { post, questions, session } from "./api.js";
import { loadPicture } from "./cases.js";
import { byId, counted, make, say } from "./dom.js";
import { send } from "./outbox.js";
import { thumbnail } from "./thumbnail.js";

/** @import { View } from "./cases.js" */
/** @typedef {{view: View, button: HTMLButtonElement, picked: Set<string>, unseen: boolean}} Tile A pick is a finding, or "?" for ungradable. */

const UNGRADABLE = "?";

export class Sheet {
  /** @type {Tile[]} */
  #tiles = [];
  /** @type {{tiles: Tile[], acts: {request: string, finding: string}[]}[]} */
  #history = [];
  #brush = session.finding;
  #turn = 0;
  #ready = false;

  keys = [
    ...questions().slice(0, 9).map((finding, i) => ({ key: String(i + 1), label: `Pick: ${nameOf(finding)}`, act: () => this.#choose(finding), minor: true })),
    { key: "u", label: "Pick: ungradable", act: () => this.#choose(UNGRADABLE), minor: true },
    { key: "enter", label: "Save; the others are normal", act: () => this.#save() },
    { key: "z", label: "Undo", act: () => this.#undo(), minor: true },
  ];

  enter() {
    offer(this.keys, "sheet-answers");
    this.#choose(this.#brush);
    void this.#deal();
  }

  exit() {
    ++this.#turn;
    this.#show([], "");
  }

  refresh() {
    return Promise.resolve();
  }

  /** @param {string} brush */
  #choose(brush) {
    this.#brush = brush;
    const key = brush === UNGRADABLE ? "u" : String(questions().indexOf(brush) + 1);
    for (const button of byId("sheet-answers").querySelectorAll("button")) {
      if (/^[\du]$/.test(button.dataset.key ?? "")) button.setAttribute("aria-pressed", String(button.dataset.key === key));
    }
  }

  /**
   * @param {Tile[]} tiles
   * @param {string} remark
   */
  #show(tiles, remark, ready = false) {
    [this.#tiles, this.#ready] = [tiles, ready];
    byId("tiles").replaceChildren(...tiles.map((tile) => tile.button));
    byId("sheet-remark").textContent = remark;
  }

  async #deal() {
    const turn = ++this.#turn;
    this.#show([], "Loading…");
    const dealt = await post("deal", { queue: "cases", sheet: true }).catch(() => undefined);
    if (turn !== this.#turn) return;
    if (!dealt?.cases.length) {
      if (dealt?.ready) this.#show([], dealt.fault || "Nothing is left for you to grade just now.");
      return void setTimeout(() => turn === this.#turn && this.#deal(), dealt?.ready ? 1000 : 200);
    }
    const tiles = dealt.cases.map((/** @type {View} */ view) => this.#tile(view));
    this.#show(tiles, "Loading…");
    const waiting = [...tiles];
    const load = async () => {
      for (let tile; turn === this.#turn && (tile = waiting.shift()); ) await this.#fill(tile);
    };
    await Promise.all([load(), load(), load()]);
    if (turn === this.#turn) this.#show(tiles, "Click each picture that shows a finding. The keys below say what a click means.", true);
  }

  /** @param {View} view */
  #tile(view) {
    /** @type {Tile} */
    const tile = { view, button: make("button", { title: view.id, "aria-pressed": false }, make("span")), picked: new Set(), unseen: false };
    tile.button.addEventListener("click", () => {
      if (!tile.picked.delete(this.#brush)) {
        if (this.#brush === UNGRADABLE || tile.picked.has(UNGRADABLE)) tile.picked.clear();
        tile.picked.add(this.#brush);
      }
      const names = [...tile.picked].map((pick) => (pick === UNGRADABLE ? "Ungradable" : nameOf(pick)));
      tile.button.setAttribute("aria-pressed", String(names.length > 0));
      tile.button.querySelector("span")?.replaceChildren(names.join(", "));
    });
    return tile;
  }

  /** @param {Tile} tile */
  async #fill(tile) {
    const { view } = tile;
    for (const photo of view.photos.length > 0 ? view.photos.map((_, i) => ({ photo: i })) : [{}]) {
      const picture = await loadPicture({ case: view.case, small: 1, ...photo }, view.id);
      tile.unseen ||= !picture.bitmap;
      tile.button.append(thumbnail(picture));
    }
  }

  /**
   * @param {Tile} tile
   * @param {string} finding
   */
  #send({ view, picked }, finding) {
    const grade = picked.has(UNGRADABLE) ? "ungradable" : picked.has(finding) ? "suspect" : "normal";
    // The sheet was dealt for one finding. For the others, only a pick replaces an earlier grade.
    const seen = finding === session.finding ? { saw: view.entry } : grade === "suspect" ? { saw: 1e15 } : { ifUngraded: true };
    const fields = { finding, cases: [view.case], grade, line: session.line, photographs: view.photographs, ...seen };
    return { finding, request: send("grade", fields, `${view.id} graded ${grade}`).request };
  }

  async #save() {
    if (!this.#ready) return;
    const tiles = this.#tiles;
    // Nobody may clear what they could not see.
    const unseen = tiles.filter((tile) => tile.unseen && !tile.picked.has(UNGRADABLE));
    const graded = tiles.filter((tile) => !unseen.includes(tile));
    this.#history.push({ tiles, acts: graded.flatMap((tile) => questions().map((finding) => this.#send(tile, finding))) });
    for (const { view } of unseen) send("skip", { cases: [view.case] });
    const skipped = unseen.length > 0 ? ` ${unseen.length} could not be shown, and were skipped.` : "";
    say(`${counted(graded.length, "case")} graded, ${graded.filter((tile) => tile.picked.size > 0).length} of them picked.${skipped}`);
    const turn = ++this.#turn;
    this.#show([], "Saving…");
    await send("leave").saved;
    if (turn === this.#turn) await this.#deal();
  }

  #undo() {
    const step = this.#history.pop();
    if (!step) return say("There is nothing to undo.");
    ++this.#turn;
    send("leave");
    for (const { request, finding } of step.acts) send("undo", { finding, undoes: request }, "undoing a sheet");
    this.#show(step.tiles, "The last sheet is taken back. Change it, and save it again.", true);
  }
}
