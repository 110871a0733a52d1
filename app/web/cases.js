// Loads all that a case needs to be shown at once.

import { fetchFrom, isFinal, pause, reasonOf } from "./api.js";

/**
 * @typedef {{case: number, frame: number, seconds: number | null}} Frame
 * @typedef {{name: string, value: number | null, rank: number | null, pool: number[]}} Value
 *
 * @typedef {object} View
 * @property {number} case
 * @property {string} id
 * @property {{name: string, eye: string}[]} photos
 * @property {Frame[]} frames
 * @property {Value[]} values
 * @property {number} entry Its last in the log of grades, which an act names.
 * @property {string} photographs A mark of those that it has, which an act names too.
 * @property {string} note This grader's, if it is not logged yet.
 * @property {string[]} notes Others, to read.
 * @property {number} [columns]
 * @property {string[]} [grades] Those in dispute.
 *
 * @typedef {{kind: string, type: string, x: number, y: number, area: number, likely: boolean, strength?: number}} Mark
 *
 * @typedef {object} Picture
 * @property {Record<string, number>} address
 * @property {string} caption
 * @property {ImageBitmap} [bitmap]
 * @property {number} fullWidth
 * @property {string} fault Why there is no bitmap.
 * @property {Mark[]} marks
 *
 * @typedef {{view: View, pictures: Picture[]}} Loaded
 */

/**
 * Tries until the server has the picture, or says why it never will.
 * @param {Record<string, number>} address
 * @returns {Promise<Picture>}
 */
export async function loadPicture(address, caption = "") {
  for (;;) {
    try {
      const response = await fetchFrom("picture", address);
      const bitmap = await createImageBitmap(await response.blob());
      const fullWidth = Number(response.headers.get("Saccade-Full-Width") ?? bitmap.width);
      return { address, caption, bitmap, fullWidth, fault: "", marks: [] };
    } catch (error) {
      const undecodable = error instanceof DOMException && error.name === "InvalidStateError";
      if (isFinal(error) || undecodable) return { address, caption, fullWidth: 0, fault: reasonOf(error), marks: [] };
      await pause(700);
    }
  }
}

/** @param {{seconds: number | null}} frame */
export function timeOf({ seconds }) {
  return seconds === null ? "" : `${Math.floor(seconds / 60)}:${(Math.floor((seconds % 60) * 10) / 10).toFixed(1).padStart(4, "0")}`;
}

/**
 * @param {View} view
 * @returns {Promise<Loaded>}
 */
export async function load(view) {
  // As the patient faces the grader: the right eye is on the left.
  const place = (/** @type {string} */ eye) => ["right", "left", ""].indexOf(eye);
  const photos = [...view.photos.entries()].sort(([, a], [, b]) => place(a.eye) - place(b.eye));
  const pictures = await Promise.all(
    photos.map(([photo, { eye, name }]) =>
      loadPicture({ case: view.case, photo }, eye ? `${eye === "right" ? "Right" : "Left"} eye · ${name}` : name),
    ),
  );
  // One at a time, which leaves the browser's few connections to the saving of grades.
  for (const frame of view.frames) {
    pictures.push(await loadPicture({ case: frame.case }, [`Frame ${frame.frame}`, timeOf(frame)].filter(Boolean).join(" · ")));
  }
  return { view, pictures };
}

/** Frees the memory at once, which the garbage collector would not.
 * @param {Promise<Loaded>} loading
 */
export function discard(loading) {
  loading.then(({ pictures }) => pictures.forEach((picture) => picture.bitmap?.close()), () => {});
}
