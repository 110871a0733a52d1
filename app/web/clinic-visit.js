// One visit: its photographs, its result, the patient's other visits, and the physician's grades for each eye.

import { get, newRequestName, post, session } from "./api.js";
import { loadPicture } from "./cases.js";
import { capital, eyeInWords, line, may, onSubmit, rightFirst, visitCard, whose } from "./clinic-common.js";
import { byId, make, typed } from "./dom.js";
import { Pane } from "./pane.js";

/** @import { Visit } from "./clinic-common.js" */
/** @typedef {{name: string, eye: string, remark: string}} Photo */
/** @typedef {Visit & {entry: number, photographs: string, photos: Photo[], history: Visit[], notes: string[], visits: Visit[]}} Opened */

/** As the server has them. */
const SIGNS = { asked: 1, maculopathy: 2, other: 4 };
const look = { redFree: false, contrast: false, outlines: true };
/** @type {Pane[]} */
const panes = [];
/** @type {ImageBitmap[]} */
let bitmaps = [];
let lastSaved = "";

/** @param {Photo} photo */
const isSuperseded = (photo) => photo.remark.startsWith("superseded");

/** Gives the eyes of which some photograph could not be shown.
 * @param {Opened} opened
 * @param {AbortSignal} left
 * @param {boolean} all
 */
async function showPictures({ case: number, photos }, left, all) {
  const place = (/** @type {Photo} */ { eye }) => ["right", "left", ""].indexOf(eye);
  const shown = [...photos.entries()].filter(([, photo]) => all || !isSuperseded(photo)).sort(([, a], [, b]) => place(a) - place(b));
  while (panes.length < shown.length) panes.push(new Pane(look));
  for (const pane of panes) pane.show(undefined), pane.draw();
  for (const bitmap of bitmaps.splice(0)) bitmap.close();
  byId("panes").replaceChildren(...panes.slice(0, shown.length).map((pane) => pane.element));
  const across = Math.ceil(Math.sqrt(shown.length)) || 1;
  for (const [name, value] of Object.entries({ across, down: Math.ceil(shown.length / across), count: shown.length }))
    byId("panes").style.setProperty(`--${name}`, String(value));
  const pictures = await Promise.all(shown.map(([photo, { eye, name, remark }]) => loadPicture({ case: number, photo }, line(eye && `${capital(eye)} eye`, name, remark))));
  if (left.aborted) return [];
  bitmaps = pictures.flatMap((picture) => picture.bitmap ?? []);
  pictures.forEach((picture, i) => {
    panes[i].show(picture);
    panes[i].draw();
    if (picture.bitmap) get("lesions", picture.address).then((marks) => ((picture.marks = marks), panes[i].draw()), () => {});
  });
  return shown.filter((_, i) => !pictures[i].bitmap).map(([, { eye }]) => eye);
}

/** @param {Opened} opened */
function showResult(opened) {
  const by = (/** @type {Visit} */ one) => one.decided_by || `model ${one.model}`;
  const eyes = rightFirst(opened);
  byId("result").replaceChildren(
    make("h3", {}, whose(opened)),
    make("p", { class: "muted" }, line(opened.date, opened.site, opened.camera, opened.accession, opened.id)),
    make(
      "div",
      { class: `visit ${opened.outcome}` },
      make("strong", { class: "advice" }, capital(opened.outcome ?? "")),
      make("span", { class: "line" }, `${capital(opened.reason)}.`),
      ...eyes.filter((eye) => eye.physician).map((eye) => make("span", { class: "line" }, `Physician. ${eyeInWords(eye)}`)),
      ...eyes.map((eye) => make("span", { class: "line muted" }, `Model. ${eyeInWords(eye, true)}`)),
      ...[opened.excuse && `No other eye: ${opened.excuse}`, ...opened.notes].filter(Boolean).map((text) => make("span", { class: "line" }, text)),
      make("span", { class: "line muted" }, `Decided by ${by(opened)}`),
    ),
  );
  byId("excuse").hidden = !opened.advice.some((text) => text.endsWith("missing"));
  byId("superseded").hidden = !opened.photos.some(isSuperseded);
  typed("print", HTMLAnchorElement).href = `result.pdf?case=${opened.case}`;
  byId("visits").replaceChildren(...opened.visits.map((one) => visitCard(one, "", one.case === opened.case)));
  byId("history").replaceChildren(...opened.history.map((one) => make("li", {}, line(new Date(one.issued).toLocaleString(), one.outcome, one.status, by(one)))));
}

/** Nothing is chosen beforehand, so that no grade is given by default.
 * @param {string} part
 * @param {boolean} unseen Nobody may clear what they could not see.
 */
function gradesFor(part, unseen) {
  const grade = (/** @type {string} */ value, /** @type {string} */ title) =>
    make("label", { title }, value[0].toUpperCase(), make("input", { type: "radio", name: part, value, required: "", "aria-label": title }));
  const sign = (/** @type {string} */ name, /** @type {string} */ words) => make("label", { class: "sign" }, words, make("input", { type: "checkbox", name: `${part} ${name}` }));
  return make(
    "fieldset",
    {},
    make("legend", {}, part === "grade" ? "The exam" : `${capital(part)} eye`),
    ...session.levels.map((name, level) => (unseen && level === 0 ? "" : grade(String(level), name))),
    grade("ungradable", "Ungradable"),
    sign("maculopathy", "Maculopathy"),
    sign("other", "Other disease"),
  );
}

/**
 * @param {Opened} opened
 * @param {string[]} unseen
 */
function offerGrades(opened, unseen) {
  const eyes = opened.photos.map((photo) => photo.eye);
  const parts = eyes.length === 0 || eyes.includes("") ? ["grade"] : ["right", "left"].filter((eye) => eyes.includes(eye));
  byId("eye-grades").replaceChildren(...parts.map((part) => gradesFor(part, part === "grade" ? unseen.length > 0 : unseen.includes(part))));
  byId("decide").hidden = !may("grader");
  /** @type {Map<string, string>} So that the same answers count once, however often they are sent. */
  const requests = new Map();
  onSubmit("decide", async (fields) => {
    const signs = (/** @type {string} */ part) => SIGNS.asked + (fields[`${part} maculopathy`] ? SIGNS.maculopathy : 0) + (fields[`${part} other`] ? SIGNS.other : 0);
    const grades = Object.fromEntries(parts.flatMap((part) => [[part, fields[part]], [`${part}Signs`, signs(part)]]));
    const request = requests.get(JSON.stringify(fields)) ?? newRequestName();
    requests.set(JSON.stringify(fields), request);
    const { entry: saw, photographs } = opened;
    await post("grade", { cases: [opened.case], ...grades, note: fields.note, saw, photographs, line: session.line, review: true, request }, 30);
    /** @type {[Visit, {visits: Visit[]}]} */
    const [now, { visits }] = await Promise.all([get("visit", { case: opened.case }), get("queue", { first: 0 })]);
    lastSaved = `Saved. ${whose(now)} is ${now.outcome}: ${now.reason}.`;
    const next = visits.find((one) => one.case !== opened.case && !one.reason.includes(`; ${session.grader} would clear it`));
    location.hash = next ? `visit/${next.case}` : "worklist";
  });
}

/**
 * @param {string[]} words
 * @param {AbortSignal} left
 */
export async function visit([number], left) {
  byId("page-visit").classList.add("loading");
  byId("decide").hidden = true;
  typed("decide", HTMLFormElement).reset();
  /** @type {Opened} */
  const opened = await get("visit", { case: number });
  if (left.aborted) return;
  showResult(opened);
  [byId("saved").textContent, lastSaved] = [lastSaved, ""];
  for (const [id, part] of /** @type {const} */ ([["red-free", "redFree"], ["contrast", "contrast"], ["outlines", "outlines"]])) {
    byId(id).onclick = () => {
      byId(id).ariaPressed = String((look[part] = !look[part]));
      for (const pane of panes) pane.draw();
    };
  }
  // Disease that a poor shot showed still counts, so a referred visit shows those too.
  const all = byId("superseded");
  all.ariaPressed = String(["urgent", "refer"].includes(opened.outcome ?? ""));
  all.onclick = () => showPictures(opened, left, (all.ariaPressed = String(all.ariaPressed !== "true")) === "true");
  onSubmit("excuse", async ({ why }) => {
    await post("excuse", { case: opened.case, why }, 30);
    showResult(await get("visit", { case: number }));
  });
  const showing = showPictures(opened, left, all.ariaPressed === "true");
  byId("page-visit").classList.remove("loading");
  const unseen = await showing;
  if (!left.aborted) offerGrades(opened, unseen);
}
