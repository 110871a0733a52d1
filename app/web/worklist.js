// The list beside the stage in review, a page at a time.

import { inWords } from "./answers.js";
import { get, session } from "./api.js";
import { timeOf } from "./cases.js";
import { byId, counted, make, typed } from "./dom.js";
import { decisionOf, scoreOf, severityOf } from "./opinion.js";

/** @import { Item } from "./opinion.js" */
/** @typedef {{number: number, threshold: number, line: string, pinned: boolean}} Model */
/** @typedef {{items: Item[], first: number, page: number, open: number, decided: number, withheld: number, model: Model | null,
 *   current?: Item}} Page */

/** @param {Item} item */
export function titleOf({ id, video, frames }) {
  if (!frames) return id;
  const [first, last] = [frames[0], frames[frames.length - 1]];
  const span = first === last ? `frame ${first.frame}` : `frames ${first.frame}–${last.frame}`;
  return [video, span, timeOf(first)].filter(Boolean).join(" · ");
}

/** @param {Item} item */
function stateOf(item) {
  if (item.grade !== null) return `Physician: ${inWords(item.grade)} · model: ${decisionOf(item)}`;
  return item.suspect ? `▲ ${decisionOf(item)}${severityOf(item)}` : "○ normal · spot check";
}

export class Worklist {
  /** @type {Page} */
  page = { items: [], first: 0, page: 1, open: 0, decided: 0, withheld: 0, model: null };
  /** @type {"open" | "decided"} */
  list = "open";
  #fetches = 0;
  #open;

  /**
   * @param {(item: Item) => void} open
   * @param {(first: number) => void} turnTo
   */
  constructor(open, turnTo) {
    this.#open = open;
    for (const list of /** @type {const} */ (["open", "decided"])) {
      byId(`list-${list}`).onclick = () => {
        this.list = list;
        turnTo(0);
      };
    }
    byId("page-back").onclick = () => turnTo(Math.max(0, this.page.first - this.page.page));
    byId("page-on").onclick = () => turnTo(this.page.first + this.page.page);
  }

  /** Returns false if a later fetch has overtaken this one.
   * @param {number} first
   * @param {Item | undefined} onStage The page has how it stands now, even if it has left the list.
   */
  async fetch(first, onStage) {
    const turn = ++this.#fetches;
    const page = await get("worklist", { grader: session.grader, list: this.list, first, ...(onStage && { case: onStage.case }) });
    if (turn === this.#fetches) this.page = page;
    return turn === this.#fetches;
  }

  /** Takes it off the page at once. A list that is on its way would still have it, so that is dropped.
   * @param {number[]} cases
   */
  remove(cases) {
    ++this.#fetches;
    this.page.items = this.page.items.filter((item) => !cases.includes(item.case));
  }

  /** @param {Item | undefined} current */
  show(current) {
    const { items, first, page, withheld, model } = this.page;
    byId("items").replaceChildren(...items.map((item) => this.#row(item, item.case === current?.case)));
    byId("items").querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    for (const [list, name] of /** @type {const} */ ([["open", "To review"], ["decided", "Decided"]])) {
      byId(`list-${list}`).textContent = `${name} ${this.page[list].toLocaleString("en")}`;
      byId(`list-${list}`).setAttribute("aria-pressed", String(list === this.list));
    }
    byId("page").textContent = items.length > 0 ? `${first + 1}–${first + items.length}` : "";
    typed("page-back", HTMLButtonElement).disabled = first === 0;
    typed("page-on", HTMLButtonElement).disabled = first + page >= this.page[this.list];
    byId("withheld").textContent = withheld > 0 ? `Not listed: ${counted(withheld, "case")} with other graders, or waiting for a blind grade.` : "";
    byId("model").textContent = model
      ? `Model ${model.number}${model.pinned ? ", pinned" : ""} · threshold ${model.threshold.toPrecision(2)}`
      : "No model yet";
  }

  /**
   * @param {Item} item
   * @param {boolean} current
   */
  #row(item, current) {
    const button = make(
      "button",
      { "aria-current": current, tabindex: -1, title: titleOf(item) },
      make("span", {}, item.video ? titleOf({ ...item, video: "" }) : item.id),
      make("span", { class: item.referred ? "suspect" : undefined }, scoreOf(item)),
      make("span", { class: item.outcome === "urgent" && item.grade === null ? "muted urgent" : "muted" }, [stateOf(item), item.video].filter(Boolean).join(" · ")),
    );
    button.addEventListener("click", () => this.#open(item));
    return make("li", {}, button);
  }
}
