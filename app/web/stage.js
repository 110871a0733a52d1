// Where a case is shown, in grading and in review.

import { session } from "./api.js";
import { byId, make } from "./dom.js";
import { surface } from "./filters.js";
import { showNote } from "./notes.js";
import { Pane } from "./pane.js";
import { valuesTable } from "./values.js";

/** @import { Loaded, Picture } from "./cases.js" */

const look = { redFree: false, contrast: false, outlines: true };
/** @type {Pane[]} */
const panes = [];
/** @type {Loaded | undefined} */
let shown;
/** The one picture that is on the stage, or -1 for all. In an exam of two eyes, that eye's others come with it. */
let alone = -1;
/** @type {(() => void)[]} */
const leaving = [];
/** @type {number[]} The cases that the answer is for. */
let judged = [];

const isVideo = () => session.source === "frames";
const visible = () => panes.filter((pane) => !pane.element.hidden);

/** Empty unless the case has two eyes, and each photograph is known to be of one.
 * @param {Picture | undefined} picture
 */
function eyeOf(picture) {
  const photos = shown?.view.photos ?? [];
  const eyes = [...new Set(photos.map((photo) => photo.eye))].sort();
  return picture && eyes.join() === "left,right" ? photos[picture.address.photo].eye : "";
}

export const eyeAlone = () => eyeOf(shown?.pictures[alone]);

function picturesOnStage() {
  const all = shown?.pictures ?? [];
  return all.filter((picture, i) => alone < 0 || i === alone || (eyeAlone() !== "" && eyeOf(picture) === eyeAlone()));
}

/** @param {string} eye */
export function showEye(eye) {
  alone = shown?.pictures.findIndex((picture) => eyeOf(picture) === eye) ?? -1;
  arrange();
}

/** Returns whether some photograph of the exam was off the stage. */
export function showWhole() {
  if (isVideo() || picturesOnStage().length === (shown?.pictures.length ?? 0)) return false;
  alone = -1;
  arrange();
  return true;
}

/** @param {() => void} action Is called whenever a case is about to leave the stage. */
export const beforeLeaving = (action) => leaving.push(action);

export function redraw() {
  for (const pane of visible()) pane.draw();
}

function arrange(keepZoom = false) {
  const pictures = picturesOnStage();
  while (panes.length < pictures.length) {
    panes.push(new Pane(look));
    byId("panes").append(panes[panes.length - 1].element);
  }
  panes.forEach((pane, i) => {
    pane.element.hidden = i >= pictures.length;
    pane.show(pictures[i], keepZoom);
  });
  byId("panes").style.setProperty("--across", String(Math.ceil(Math.sqrt(pictures.length)) || 1));
  [...byId("strip").children].forEach((button, i) => button.setAttribute("aria-current", String(i === alone)));
  redraw();
}

/** @param {number} index */
function showAlone(index) {
  if (!shown?.pictures[index]) return;
  alone = index;
  arrange(true);
}

/** @param {Loaded} loaded */
function filmStrip({ view, pictures }) {
  return pictures.map(({ bitmap }, i) => {
    const thumbnail = surface(bitmap ? Math.round((134 * bitmap.width) / bitmap.height) : 178, 134);
    if (bitmap) thumbnail.drawImage(bitmap, 0, 0, thumbnail.canvas.width, thumbnail.canvas.height);
    const frame = view.frames[i];
    const button = make("button", {}, thumbnail.canvas, judged.includes(frame.case) ? `◆ ${frame.frame}` : String(frame.frame));
    button.addEventListener("click", () => showAlone(i));
    return button;
  });
}

/**
 * @param {Loaded} loaded
 * @param {number[]} cases Those that the answer is for.
 */
export function showCase(loaded, cases = [loaded.view.case]) {
  for (const action of leaving) action();
  showNote(loaded.view, cases);
  judged = cases;
  const { view, pictures } = (shown = loaded);
  alone = view.frames.findIndex((frame) => frame.case === view.case);
  byId("case").textContent = view.id;
  byId("values").hidden = view.values.length === 0;
  if (view.values.length > 0) byId("values").replaceChildren(valuesTable(view));
  byId("empty").hidden = pictures.length + view.values.length > 0;
  byId("empty").textContent = "The study has no picture of this case. Look it up by its name.";
  byId("strip").hidden = !isVideo();
  byId("strip").classList.toggle("many", view.frames.length > 8);
  byId("similar").hidden = true;
  if (isVideo()) byId("strip").replaceChildren(...filmStrip(loaded));
  arrange();
}

/** @param {string} text */
export function showNothing(text) {
  for (const action of leaving) action();
  showNote(undefined, []);
  shown = undefined;
  alone = -1;
  byId("case").textContent = "";
  byId("opinion").replaceChildren();
  byId("values").hidden = true;
  byId("strip").replaceChildren();
  byId("similar").hidden = true;
  Object.assign(byId("empty"), { hidden: false, textContent: text });
  arrange();
}

/** Returns whether a mere neighbour was on the stage. */
export function backFromNeighbour() {
  const frames = shown?.view.frames ?? [];
  if (!frames[alone] || judged.includes(frames[alone].case)) return false;
  showAlone(frames.findIndex((frame) => judged.includes(frame.case)));
  return true;
}

/** Whether a photograph that the grade is for, or the frame itself, could not be shown. */
export const partlyUnseen = () =>
  (eyeAlone() ? picturesOnStage() : (shown?.pictures ?? [])).some((picture) => picture.fault && judged.includes(picture.address.case));

/** @param {boolean} inReview */
export function offerViews(inReview) {
  byId("views").hidden = !session.pictures;
  byId("outlines").hidden = !(session.outlines || session.heat) || !inReview;
  byId("outlines-name").textContent = session.heat ? "Heat" : "Lesions";
  byId("one-eye").hidden = isVideo() || session.heat || session.source === "rows";
}

/**
 * @param {keyof typeof look} part
 * @param {string} button
 */
function toggle(part, button) {
  look[part] = !look[part];
  byId(button).setAttribute("aria-pressed", String(look[part]));
  redraw();
}

function nextEye() {
  if (isVideo() || !shown) return;
  alone = shown.pictures.findIndex((picture, i) => i > alone && (!eyeAlone() || eyeOf(picture) !== eyeAlone()));
  arrange();
}

const each = (/** @type {(pane: Pane) => void} */ act) => () => visible().forEach(act);

/** These may repeat while the key is down.
 * @type {Record<string, () => void>}
 */
export const viewKeys = {
  r: () => toggle("redFree", "red-free"),
  c: () => toggle("contrast", "contrast"),
  l: () => toggle("outlines", "outlines"),
  e: nextEye,
  f: each((pane) => pane.zoomBy(0)),
  "+": each((pane) => pane.zoomBy(1.5)),
  "=": each((pane) => pane.zoomBy(1.5)),
  "-": each((pane) => pane.zoomBy(1 / 1.5)),
  arrowleft: each((pane) => pane.pan(-1, 0)),
  arrowright: each((pane) => pane.pan(1, 0)),
  arrowup: each((pane) => pane.pan(0, -1)),
  arrowdown: each((pane) => pane.pan(0, 1)),
  ",": () => isVideo() && showAlone(alone - 1),
  ".": () => isVideo() && showAlone(alone + 1),
};
