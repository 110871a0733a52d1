// The video reader: play a whole video over its timeline, and mark what it shows.

import { nameOf, offer } from "./answers.js";
import { get, post, questions, reasonOf, session } from "./api.js";
import { timeOf } from "./cases.js";
import { byId, counted, make, say, typed, warn } from "./dom.js";
import { Film } from "./film.js";
import { lane, stretchesOf } from "./lanes.js";
import { edits, lengthOf, Marker, spanOf, watchedOf } from "./marking.js";
import { Player } from "./player.js";

/** @import { Answer } from "./answers.js" */
/** @import { Reading, VideoEvent } from "./lanes.js" */
/** @import { Marking } from "./marking.js" */
/** @typedef {{name: string, frames: number, graded: number, reserved: boolean}} Video */
/** @typedef {VideoEvent & {finding: string}} Event */

/** Frames a second, where a video has no times. */
const PLAIN_RATE = 5;
const MOST_LISTED = 500;

/** @type {Map<string, {watched: Set<number>, place: number, unblinded: boolean}>} By grader and video. */
const sittings = new Map();
let lastOpened = "";

/**
 * @param {string} text
 * @param {string} detail
 * @param {() => unknown} act
 */
function row(text, detail, act, current = false) {
  const button = make("button", { "aria-current": current, tabindex: -1, title: text }, make("span", {}, text), make("span", { class: "muted" }, detail));
  button.addEventListener("click", () => (button.blur(), act()));
  return make("li", {}, button);
}

export class Videos {
  /** @type {Video[]} */
  #videos = [];
  /** @type {Video | undefined} */
  #video;
  /** @type {Map<string, Reading>} */
  #readings = new Map();
  /** @type {Event[]} */
  #events = [];
  /** @type {{first?: number, last?: number}} */
  #stretch = {};
  /** @type {Pick<Event, "finding" | "peak"> | undefined} The event that was last gone to. */
  #chosen;
  #shortlisted = false;
  #turn = 0;
  #scoring = false;
  #player = new Player(() => this.#showPlace());
  #marker = new Marker(() => this.refresh());

  /** @type {Answer[]} */
  #transport = [
    { key: " ", label: "Play or pause", act: () => this.#player.toggle() },
    { key: ",", label: "Back", act: () => this.#player.step(-1), minor: true, repeats: true },
    { key: ".", label: "On", act: () => this.#player.step(1), minor: true, repeats: true },
    { key: "arrowleft", label: "", act: () => this.#player.leap(-1), repeats: true },
    { key: "arrowright", label: "", act: () => this.#player.leap(1), repeats: true },
    { key: "-", label: "Slower", act: () => this.#player.changeSpeed(-1), minor: true },
    { key: "+", label: "Faster", act: () => this.#player.changeSpeed(1), minor: true },
    { key: "=", label: "", act: () => this.#player.changeSpeed(1) },
    { key: "i", label: "In", act: () => this.#setEnd("first") },
    { key: "o", label: "Out", act: () => this.#setEnd("last") },
    { key: "escape", label: "", act: () => ((this.#stretch = {}), this.#showPlace()) },
    ...questions().slice(0, 9).map((finding, i) => ({ key: String(i + 1), label: nameOf(finding), act: () => this.#markStretch([finding], "suspect") })),
    { key: "0", label: "Normal", act: () => this.#markStretch(questions(), "normal") },
    { key: "c", label: "All that I watched is normal", act: () => this.#clearWatched() },
    { key: "z", label: "Undo", act: () => this.#marker.undo(), minor: true },
  ];
  /** @type {Answer[]} */
  #forEvents = [
    { key: "k", label: "Previous", act: () => this.#wander(-1) },
    { key: "j", label: "Next event", act: () => this.#wander(1) },
    { key: "a", label: "Agree", act: () => this.#judge("suspect") },
    { key: "d", label: "Disagree", act: () => this.#judge("normal") },
    { key: "b", label: "Begin here", act: () => this.#edit("begin") },
    { key: "e", label: "End here", act: () => this.#edit("end") },
    { key: "s", label: "Split here", act: () => this.#edit("split") },
    { key: "m", label: "Join to next", act: () => this.#edit("join") },
  ].map((answer) => ({ ...answer, minor: true }));
  keys = [...this.#transport, ...this.#forEvents];

  /** @param {() => unknown} onNewFinding */
  constructor(onNewFinding) {
    const scrub = typed("scrub", HTMLInputElement);
    const seek = (/** @type {boolean} */ counts) => this.#player.seek(this.#player.film?.placeOf(scrub.valueAsNumber) ?? 0, counts);
    scrub.oninput = () => seek(false);
    scrub.onchange = () => seek(true);
    byId("list-events").onclick = () => this.#listMoments(false);
    byId("list-shortlist").onclick = () => this.#listMoments(true);
    byId("unblind").onclick = () => ((this.#sitting().unblinded = true), this.refresh());
    const form = typed("new-finding", HTMLFormElement);
    form.onsubmit = async (event) => {
      event.preventDefault();
      const field = typed("finding-name", HTMLInputElement);
      try {
        session.findings = await post("finding", { name: field.value });
        form.reset();
        field.blur();
        onNewFinding();
      } catch (error) {
        warn(reasonOf(error));
      }
    };
  }

  enter() {
    offer(this.#transport, "transport");
    offer(this.#forEvents, "event-answers");
    void this.#open(lastOpened);
  }

  exit() {
    ++this.#turn;
    if (this.#video) this.#sitting().place = this.#player.place;
    this.#video = undefined;
    this.#player.load(undefined);
  }

  #sitting() {
    const key = `${session.grader}\n${this.#video?.name}`;
    const sitting = sittings.get(key) ?? { watched: new Set(), place: 0, unblinded: false };
    sittings.set(key, sitting);
    return sitting;
  }

  /** @param {string} name */
  async #open(name) {
    this.exit();
    [this.#readings, this.#events, this.#stretch, this.#chosen] = [new Map(), [], {}, undefined];
    await this.#load(name);
  }

  refresh() {
    return this.#video && this.#load(this.#video.name);
  }

  /** The grades come at once, and the scores when the model has learned from them.
   * @param {string} name
   */
  async #load(name) {
    const turn = ++this.#turn;
    try {
      const videos = await get("videos");
      if (turn !== this.#turn) return;
      this.#videos = videos;
      this.#video = this.#videos.find((one) => one.name === name) ?? this.#videos[0];
      lastOpened = this.#video.name;
      await this.#read(turn, {});
      void this.#score();
    } catch (error) {
      say(reasonOf(error));
    }
  }

  /** Only one such request is out at a time, since each holds one of the browser's few connections. */
  async #score() {
    if (this.#scoring) return;
    this.#scoring = true;
    for (let turn = -1; turn !== this.#turn && this.#video && !this.#isBlind(); )
      await this.#read((turn = this.#turn), { scores: 1 }).catch((error) => say(reasonOf(error)));
    this.#scoring = false;
  }

  #isBlind() {
    return Boolean(this.#video?.reserved && this.#video.graded < this.#video.frames && !this.#sitting().unblinded);
  }

  /**
   * @param {number} turn
   * @param {Record<string, number>} fields
   */
  async #read(turn, fields) {
    for (const finding of questions()) {
      if (turn !== this.#turn || !this.#video) return;
      /** @type {Reading} */
      const reading = await get("video", { finding, video: this.#video.name, grader: session.grader, ...fields });
      if (turn !== this.#turn) return;
      this.#readings.set(finding, reading);
      if (!this.#player.film) {
        this.#player.load(new Film(this.#video.name, reading.frames), this.#sitting().watched, reading.rate ?? PLAIN_RATE);
        void this.#player.seek(this.#sitting().place);
      }
    }
    this.#showVideo();
  }

  #showVideo() {
    const readings = [...this.#readings];
    // A stretch that could not be graded or read is the same for every finding.
    this.#events = readings
      .flatMap(([finding, { events }], i) => events.filter((event) => i === 0 || event.status === "ok").map((event) => ({ ...event, finding })))
      .sort((one, other) => one.first - other.first);
    const progress = (/** @type {Video} */ { graded, frames, reserved }) =>
      `${Math.floor((100 * graded) / frames)}% of ${counted(frames, "frame")} graded${reserved ? " · reserve" : ""}`;
    byId("video-list").replaceChildren(...this.#videos.map((one) => row(one.name, progress(one), () => this.#open(one.name), one === this.#video)));
    byId("video-name").textContent = this.#video?.name ?? "";
    byId("lanes").replaceChildren(...readings.map(([finding, reading]) => lane(finding, reading)));
    typed("scrub", HTMLInputElement).max = String(readings[0][1].length - 1);
    const scored = readings.some(([, { model }]) => model);
    byId("unblind").hidden = scored || !this.#isBlind();
    byId("video-remark").textContent = scored
      ? ""
      : this.#isBlind()
        ? "This video is in the audit's reserve. Read it whole without scores, and it measures the model."
        : "A model comes once some frames are marked with a finding, and some as normal.";
    this.#listMoments();
    this.#showPlace();
  }

  /** @param {number} frame */
  #timeAt(frame) {
    const rate = [...this.#readings.values()].at(0)?.rate;
    return rate ? timeOf({ seconds: frame / rate }) : "";
  }

  #shortlist() {
    const all = [...this.#readings].flatMap(([finding, { shortlist }]) => shortlist.map(({ frame, score }) => ({ finding, peak: frame, score })));
    return all.sort((one, other) => other.score - one.score).slice(0, 100);
  }

  #listMoments(shortlisted = this.#shortlisted) {
    this.#shortlisted = shortlisted;
    const line = (/** @type {(string | undefined)[]} */ ...parts) => parts.filter(Boolean).join(" · ");
    const isChosen = (/** @type {Pick<Event, "finding" | "peak">} */ one) => one.finding === this.#chosen?.finding && one.peak === this.#chosen.peak;
    const eventRow = (/** @type {Event} */ one) =>
      row(
        line(one.status === "ok" ? nameOf(one.finding) : one.status, this.#timeAt(one.first)),
        line(spanOf(one), one.graded ? "physician" : one.status === "ok" ? `model ${one.score?.toFixed(2)}` : ""),
        () => this.#goTo(one, one.first),
        isChosen(one),
      );
    const shortlist = this.#shortlist();
    const rows = shortlisted
      ? shortlist.map((one, i) =>
          row(line(`${i + 1}. ${nameOf(one.finding)}`, this.#timeAt(one.peak)), `frame ${one.peak} · ${one.score.toFixed(2)}`, () => this.#goTo(one), isChosen(one)),
        )
      : this.#events.slice(0, MOST_LISTED).map(eventRow);
    const more = shortlisted ? 0 : this.#events.length - rows.length;
    byId("moments").replaceChildren(...rows, more > 0 ? make("li", { class: "muted" }, `J and K reach ${more} more.`) : "");
    byId("moments").querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
    Object.assign(byId("list-events"), { textContent: `Events ${this.#events.length}`, ariaPressed: String(!shortlisted) });
    Object.assign(byId("list-shortlist"), { textContent: `Shortlist ${shortlist.length}`, ariaPressed: String(shortlisted) });
  }

  #showPlace() {
    const { frame, speed, playing, watched, film } = this.#player;
    const length = [...this.#readings.values()].at(0)?.length ?? 1;
    const here = this.#events.filter((one) => one.status === "ok" && one.first <= frame && frame <= one.last).map((one) => nameOf(one.finding));
    const state = [`Frame ${frame}`, this.#timeAt(frame), `${playing ? "playing" : "paused"} ×${speed}`, `${watched.size} watched`];
    byId("video-place").replaceChildren(film ? state.filter(Boolean).join(" · ") : "", " ", make("b", { class: "suspect" }, here.join(", ")));
    const scrub = typed("scrub", HTMLInputElement);
    if (!scrub.matches(":active")) scrub.value = String(frame);
    const span = this.#span();
    byId("playhead").style.left = `${(100 * (frame + 0.5)) / length}%`;
    byId("selection").hidden = !span;
    if (span) Object.assign(byId("selection").style, { left: `${(100 * span.first) / length}%`, width: `${(100 * (span.last - span.first + 1)) / length}%` });
  }

  /** Until both ends are set, the other is where the player is. */
  #span() {
    const { first, last } = this.#stretch;
    if (first === undefined && last === undefined) return undefined;
    const ends = [first ?? this.#player.frame, last ?? this.#player.frame];
    return { first: Math.min(...ends), last: Math.max(...ends) };
  }

  /** @param {"first" | "last"} end */
  #setEnd(end) {
    this.#stretch = { ...(end === "last" && this.#stretch), [end]: this.#player.frame };
    say(`${end === "first" ? "In" : "Out"} at frame ${this.#player.frame}. A number key names the stretch, and Escape drops it.`);
    this.#showPlace();
  }

  /**
   * @param {Marking[]} markings
   * @param {string} about
   */
  #mark(markings, about) {
    const { film } = this.#player;
    const saw = Math.min(...[...this.#readings.values()].map((reading) => reading.entry));
    if (this.#video && film) this.#marker.mark({ name: this.#video.name, frames: film.frames, saw }, markings, about);
  }

  /**
   * @param {string[]} findings
   * @param {string} grade
   */
  #markStretch(findings, grade) {
    const { frame, watched } = this.#player;
    const span = this.#span() ?? { first: frame, last: frame };
    // Nobody may clear what they have not seen.
    const stretches = grade === "normal" ? watchedOf(watched, span) : [span];
    const unseen = lengthOf(stretches) < lengthOf([span]) ? `, as far as you watched them (${lengthOf(stretches)})` : "";
    const about = `Marked ${spanOf(span)} as ${grade === "normal" ? grade : nameOf(findings[0]).toLowerCase()}${unseen}`;
    this.#mark(findings.flatMap((finding) => stretches.map((stretch) => ({ ...stretch, finding, grade }))), about);
    this.#stretch = {};
    this.#showPlace();
  }

  #clearWatched() {
    if (this.#span()) return say("A stretch is still open. Name it first, or drop it with Escape.");
    const stretches = stretchesOf(this.#player.watched);
    const markings = questions().flatMap((finding) => stretches.map((stretch) => ({ ...stretch, finding, grade: "normal", ifUngraded: true })));
    this.#mark(markings, `The ${counted(lengthOf(stretches), "frame")} that you watched are normal, but for what was marked`);
  }

  /** @param {Pick<Event, "finding" | "peak">} moment */
  #goTo(moment, frame = moment.peak) {
    this.#chosen = moment;
    this.#listMoments();
    return this.#player.seek(this.#player.film?.placeOf(frame) ?? 0);
  }

  /** @param {number} direction */
  #wander(direction) {
    const { frame } = this.#player;
    if (this.#shortlisted) {
      const list = this.#shortlist();
      const next = list[list.findIndex((one) => one.peak === this.#chosen?.peak && one.finding === this.#chosen.finding) + direction];
      return next && this.#goTo(next);
    }
    const at = this.#events.findIndex((one) => one.first === frame && one.finding === this.#chosen?.finding && one.peak === this.#chosen.peak);
    const next = at >= 0 ? this.#events[at + direction] : this.#events.filter((one) => direction * (one.first - frame) > 0).at(direction > 0 ? 0 : -1);
    return next ? this.#goTo(next, next.first) : say("There is no further event.");
  }

  /** The one that the player is in, or else nearest to. Of several, the one that was gone to. */
  #eventHere() {
    const { frame } = this.#player;
    const away = (/** @type {Event} */ one) => Math.max(0, one.first - frame, frame - one.last) + (one.finding === this.#chosen?.finding ? 0 : 0.5);
    const event = this.#events.filter((one) => one.status === "ok").sort((one, other) => away(one) - away(other)).at(0);
    if (!event) say("This video has no event.");
    return event;
  }

  /** @param {string} grade */
  #judge(grade) {
    const event = this.#eventHere();
    if (!event) return;
    if (this.#player.frame < event.first || this.#player.frame > event.last + 25) return say("Go to an event first, with J or K.");
    const seen = watchedOf(this.#player.watched, event);
    const about = `${lengthOf(seen)} of the event's ${counted(lengthOf([event]), "frame")} were shown, and are ${grade}`;
    this.#mark(seen.map((stretch) => ({ ...stretch, finding: event.finding, grade })), about);
  }

  /** @param {keyof typeof edits} kind */
  #edit(kind) {
    const event = this.#eventHere();
    if (!event) return;
    const next = this.#events.find((one) => one.status === "ok" && one.finding === event.finding && one.first > event.last);
    this.#mark(...edits[kind](event, this.#player.frame, next));
  }
}
