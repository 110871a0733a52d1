// Where the study stands: training, the audit, and the graders' agreement.

import { get, post, reasonOf, session } from "./api.js";
import { mayShowScores } from "./blindness.js";
import { ask, byId, counted, make, typed, warn } from "./dom.js";
import { rocChart } from "./roc.js";

/**
 * @typedef {{estimate: number, low: number, high: number}} Interval
 * @typedef {"sensitivity" | "specificity" | "ppv" | "npv" | "auc" | "referral_rate"} Figure
 * @typedef {Record<Figure, Interval | null> & {state: string, summary: string, size: number, graded: number,
 *   left_in_reserve: number, model: number | null, model_hash: string, threshold: number, diseased: number,
 *   healthy: number, narrower: {width: number, more_grades: number}[], can_cancel: boolean,
 *   earlier: {title: string, summary: string}[], events?: {summary: string}}} Audit
 * @typedef {{advice: string, screening: string, cases: number, graded: number, left_to_ask: number, reserved: number,
 *   settings: {double_grade: number}, agreement: {summary: string}, new_cases: {notice: string} | null, audit: Audit,
 *   curve: {threshold: number, x: number, y: number}[], roc: {x: number, y: number}[], saw: {pin: string, draw: string}}} Status
 */

/** @type {[Figure, string][]} */
const FIGURES = [
  ["sensitivity", "Sensitivity"],
  ["specificity", "Specificity"],
  ["ppv", "Positive predictive value"],
  ["npv", "Negative predictive value"],
  ["auc", "AUC"],
  ["referral_rate", "Referral rate"],
];

/** @param {Audit} audit */
const pointOf = ({ sensitivity, specificity }) => ({ x: 1 - (specificity?.estimate ?? 0), y: sensitivity?.estimate ?? 0 });

export class Overview {
  /** @type {import("./answers.js").Answer[]} */
  keys = [];
  /** @type {Status | undefined} */
  #status;
  /** @type {Audit | undefined} At the threshold that is being tried. */
  #tried;
  #trying = false;
  #loads = 0;
  #slider = typed("threshold", HTMLInputElement);

  constructor() {
    this.#slider.oninput = () => this.#tryThreshold();
    byId("own-threshold").onclick = () => this.enter();
    byId("use-threshold").onclick = () => this.#change("pin", { model: this.#tried?.model, threshold: this.#tried?.threshold, saw: this.#status?.saw.pin });
    const share = typed("double-share", HTMLSelectElement);
    share.onchange = () => this.#change("double-grade", { share: Number(share.value) });
    byId("draw").onsubmit = (event) => {
      event.preventDefault();
      void this.#draw(typed("draw-size", HTMLInputElement).valueAsNumber);
    };
    byId("cancel-draw").onclick = () => this.#change("cancel-draw", { saw: this.#status?.saw.draw });
    const scores = typed("scores", HTMLAnchorElement);
    typed("report", HTMLAnchorElement).search = session.finding ? String(new URLSearchParams({ finding: session.finding })) : "";
    scores.href = `scores.csv?${new URLSearchParams({ grader: session.grader })}`;
    scores.onclick = (event) => {
      event.preventDefault();
      mayShowScores().then((agreed) => agreed && make("a", { href: scores.href, download: "" }).click(), (error) => warn(reasonOf(error)));
    };
  }

  async enter() {
    const turn = ++this.#loads;
    try {
      const status = await get("overview");
      if (turn === this.#loads) this.#show(status);
    } catch (error) {
      warn(reasonOf(error));
    }
  }

  exit() {
    this.#tried = undefined;
  }

  /** Not while a threshold is being tried. */
  refresh() {
    if (this.#tried || this.#trying || byId("overview").inert) return undefined;
    const before = this.#status;
    return get("overview").then((status) => before === this.#status && !this.#tried && !this.#trying && this.#show(status), () => {});
  }

  /** @param {number} size */
  async #draw(size) {
    if (!this.#status) return;
    const { audit, saw } = this.#status;
    const text =
      `Performance is then not shown as current until ${counted(size, "more case")} have a blind grade. What the finished audit showed ` +
      "stays here and in the report, and you can cancel the draw until its first grade.";
    if (audit.size === 0 || (await ask("The audit is finished. Draw again?", text, "Draw"))) await this.#change("draw", { size, saw: saw.draw });
  }

  /**
   * @param {string} path
   * @param {object} fields
   */
  async #change(path, fields) {
    // A second press of a button must not draw a second sample.
    byId("overview").inert = true;
    const focused = document.activeElement;
    await post(path, fields, 130).catch((error) => warn(reasonOf(error)));
    typed("draw", HTMLFormElement).reset();
    await this.enter();
    byId("overview").inert = false;
    if (focused instanceof HTMLElement) focused.focus();
  }

  /** @param {Status} status */
  #show(status) {
    [this.#status, this.#tried] = [status, undefined];
    const notice = status.new_cases?.notice ?? "";
    Object.assign(byId("new-cases"), { hidden: !notice, textContent: notice });
    byId("advice").textContent = status.advice;
    byId("screening").textContent = status.screening;
    const counts = { Cases: status.cases, Graded: status.graded, "Left to ask about": status.left_to_ask, "In the reserve": status.reserved };
    byId("counts").replaceChildren(
      ...Object.entries(counts).flatMap(([name, count]) => [make("dt", {}, name), make("dd", {}, count.toLocaleString("en"))]),
    );
    byId("agreement").textContent = status.agreement.summary;
    const share = status.settings.double_grade;
    byId("double-share").replaceChildren(
      ...[...new Set([0, 0.1, 0.2, 0.5, 1, share])].sort().map((one) => new Option(`${Math.round(100 * one)}% of cases`, String(one), false, one === share)),
    );
    this.#showDrawing(status.audit);
    Object.assign(byId("audit-events"), { hidden: !status.audit.events, textContent: `Reserved videos, read whole and blind. ${status.audit.events?.summary}` });
    byId("earlier").replaceChildren(...status.audit.earlier.map(({ title, summary }) => make("p", {}, make("b", {}, `${title}. `), summary)));
    this.#slider.max = String(status.curve.length - 1);
    this.#slider.value = String(status.curve.filter((point) => point.threshold < status.audit.threshold).length);
    this.#showFigures(status);
  }

  /** @param {Audit} audit */
  #showDrawing(audit) {
    const open = audit.graded < audit.size;
    Object.assign(byId("audit-progress"), { hidden: !open, max: Math.max(1, audit.size), value: audit.graded });
    const steps = audit.narrower.map((step) => `${step.more_grades.toLocaleString("en")} for a width of ${step.width}`).join(", ");
    byId("narrower").textContent = open
      ? "Its cases come up under Grade, mixed with others. Urgent ones also stay on the worklist. They are not dropped from the sample, which would bias it: each waits for a grader who has not seen its score."
      : `${steps && `More grades for a narrower interval of the sensitivity: about ${steps}. `}The reserve has ${counted(audit.left_in_reserve, "case")} left.`;
    byId("draw").hidden = open || audit.left_in_reserve === 0;
    byId("cancel-draw").hidden = !audit.can_cancel;
    // As a default value, it leaves alone what the user has typed.
    Object.assign(byId("draw-size"), { max: audit.left_in_reserve, defaultValue: Math.min(audit.narrower[0]?.more_grades ?? 200, audit.left_in_reserve) });
    byId("draw-button").textContent = audit.size === 0 || audit.state === "chosen on the audit" ? "Draw an audit" : "Extend the audit";
  }

  /** @param {Status} status */
  #showFigures({ audit: own, curve, roc }) {
    const tried = this.#tried;
    const audit = tried ?? own;
    byId("proof").textContent = tried
      ? "Not shown: a threshold that is picked on this audit is flattered by it. It would need a new audit."
      : audit.summary;
    byId("measured").hidden = audit.model === null || audit.graded === 0;
    if (byId("measured").hidden) return;
    byId("subject").textContent =
      `Model ${audit.model} (${audit.model_hash}) at threshold ${Number(audit.threshold.toPrecision(4))}, ` +
      `on ${audit.diseased} diseased and ${audit.healthy} healthy cases`;
    byId("figures").replaceChildren(
      ...FIGURES.map(([figure, name]) => {
        const found = audit[figure];
        const cells = found ? [found.estimate.toFixed(3), `${found.low.toFixed(3)}–${found.high.toFixed(3)}`] : ["n/a", ""];
        return make("tr", {}, make("th", { scope: "row" }, name), ...cells.map((cell) => make("td", {}, cell)));
      }),
    );
    byId("moving").hidden = curve.length < 2;
    byId("trying").hidden = !tried;
    byId("roc").replaceChildren(curve.length < 2 ? "" : rocChart(roc, pointOf(own), tried && pointOf(tried)));
    this.#slider.setAttribute("aria-valuetext", audit.threshold.toPrecision(3));
  }

  /** One request at a time, which ends on wherever the slider has got to. */
  async #tryThreshold() {
    const status = this.#status;
    if (this.#trying || !status) return;
    this.#trying = true;
    try {
      for (let place = -1; place !== this.#slider.valueAsNumber && status === this.#status; ) {
        place = this.#slider.valueAsNumber;
        const tried = await get("audit", { threshold: status.curve[place].threshold });
        if (status !== this.#status) break;
        this.#tried = tried;
        this.#showFigures(status);
      }
    } catch (error) {
      warn(reasonOf(error));
    }
    this.#trying = false;
  }
}
