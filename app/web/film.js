// The pictures of one video, fetched a few at a time and kept for a while.

import { fetchFrom } from "./api.js";

const CHUNK = 16;
const MOST_CHUNKS = 48;

export class Film {
  /** @type {Map<number, Promise<Blob[]>>} */
  #chunks = new Map();
  #video;

  /**
   * @param {string} video
   * @param {{first: number, last: number}[]} runs Of the frames that the study has.
   */
  constructor(video, runs) {
    this.#video = video;
    /** Their numbers. A place is an index of this. */
    this.frames = runs.flatMap(({ first, last }) => Array.from({ length: last - first + 1 }, (_, i) => first + i));
  }

  /** The place of the first frame from this number on, else the last.
   * @param {number} frame
   */
  placeOf(frame) {
    const place = this.frames.findIndex((number) => number >= frame);
    return place < 0 ? this.frames.length - 1 : place;
  }

  /**
   * @param {number} place
   * @param {number} count
   */
  async #fetch(place, count) {
    const response = await fetchFrom("frames", { finding: "", video: this.#video, first: this.frames[place], count });
    const all = await response.blob();
    let end = 0;
    return (response.headers.get("Saccade-Sizes") ?? "").split(",").map((size) => all.slice(end, (end += Number(size)), "image/jpeg"));
  }

  /** @param {number} index */
  #chunk(index) {
    const chunk = this.#chunks.get(index) ?? this.#fetch(index * CHUNK, CHUNK);
    this.#chunks.delete(index);
    this.#chunks.set(index, chunk);
    if (this.#chunks.size > MOST_CHUNKS) this.#chunks.delete([...this.#chunks.keys()][0]);
    chunk.catch(() => this.#chunks.delete(index));
    return chunk;
  }

  /** Nothing if that frame cannot be read.
   * @param {number} place
   * @param {boolean} running Whether the frames after it will be wanted. A jump is quicker without them.
   */
  async picture(place, running) {
    const index = Math.floor(place / CHUNK);
    const blob = running || this.#chunks.has(index) ? (await this.#chunk(index))[place % CHUNK] : (await this.#fetch(place, 1))[0];
    if (running && (index + 1) * CHUNK < this.frames.length) void this.#chunk(index + 1);
    return blob?.size ? createImageBitmap(blob) : undefined;
  }
}
