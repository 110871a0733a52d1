// Plays a film. It never skips a frame, so all that it has passed was on the screen.

import { reasonOf } from "./api.js";
import { byId, typed } from "./dom.js";

/** @import { Film } from "./film.js" */

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];

export class Player {
  place = 0;
  speed = 1;
  playing = false;
  /** @type {Set<number>} The frames that were shown, but not in passing while the timeline was dragged. */
  watched = new Set();
  /** @type {Film | undefined} */
  film;
  #rate = 1;
  #turn = 0;
  /** @type {{place: number, running: boolean, counts: boolean} | undefined} */
  #wanted;
  #seeking = false;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get frame() {
    return this.film?.frames[this.place] ?? 0;
  }

  /**
   * @param {Film | undefined} film
   * @param {Set<number>} watched
   */
  load(film, watched = new Set(), rate = 1) {
    this.pause();
    [this.film, this.watched, this.#rate, this.place, this.#wanted] = [film, watched, rate, 0, undefined];
    this.#draw(undefined, "");
  }

  /**
   * @param {ImageBitmap | undefined} bitmap
   * @param {string} fault
   */
  #draw(bitmap, fault) {
    const canvas = typed("screen", HTMLCanvasElement);
    Object.assign(canvas, { width: bitmap?.width ?? 1, height: bitmap?.height ?? 1 });
    if (bitmap) canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
    bitmap?.close();
    byId("screen-fault").textContent = fault;
  }

  /** Returns whether it is still this turn, and the server gave an answer.
   * @param {{place: number, running: boolean, counts: boolean}} wanted
   * @param {number} due When to show it.
   */
  async #show({ place, running, counts }, due = 0) {
    const turn = this.#turn;
    let fault = "";
    const bitmap = await this.film?.picture(place, running).catch((error) => void (fault = reasonOf(error)));
    do await new Promise(requestAnimationFrame);
    while (performance.now() < due && turn === this.#turn);
    if (turn !== this.#turn) return false;
    this.place = place;
    this.#draw(bitmap, bitmap ? "" : fault || "This frame cannot be read.");
    if (bitmap && counts) this.watched.add(this.frame);
    this.#onChange();
    return !fault;
  }

  /** Of several that are asked for while one loads, only the last is shown.
   * @param {number} place
   */
  async seek(place, counts = true, running = false) {
    if (!this.film) return;
    if (this.playing) this.pause();
    this.#wanted = { place: Math.max(0, Math.min(this.film.frames.length - 1, place)), running, counts };
    if (this.#seeking) return;
    this.#seeking = true;
    for (let wanted; (wanted = this.#wanted); ) {
      await this.#show(wanted);
      if (wanted === this.#wanted) this.#wanted = undefined;
    }
    this.#seeking = false;
  }

  /** @param {number} frames */
  step(frames) {
    return this.seek((this.#wanted?.place ?? this.place) + frames, true, Math.abs(frames) === 1);
  }

  /** @param {number} direction */
  leap(direction) {
    return this.step(direction * Math.max(5, Math.round(this.#rate)));
  }

  /** @param {number} direction */
  changeSpeed(direction) {
    this.speed = SPEEDS[SPEEDS.indexOf(this.speed) + direction] ?? this.speed;
    this.#onChange();
  }

  pause() {
    ++this.#turn;
    this.playing = false;
    this.#onChange();
  }

  async toggle() {
    if (this.playing || !this.film) return this.pause();
    const turn = ++this.#turn;
    const from = this.#wanted?.place ?? this.place;
    [this.playing, this.#wanted] = [true, undefined];
    for (let place = from, due = 0; place < this.film.frames.length; ++place) {
      if (!(await this.#show({ place, running: true, counts: true }, due))) break;
      const interval = 1000 / this.#rate / this.speed;
      due = Math.max(due, performance.now() - interval / 2) + interval;
    }
    if (turn === this.#turn) this.pause();
  }
}
