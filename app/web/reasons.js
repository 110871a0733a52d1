// What drove the model's score of a case: its marks or heat, and the graded cases that it is most like.

import { inWords } from "./answers.js";
import { get, session } from "./api.js";
import { loadPicture } from "./cases.js";
import { byId, make, say } from "./dom.js";
import { redraw } from "./stage.js";
import { thumbnail } from "./thumbnail.js";

/** @import { Loaded, Mark } from "./cases.js" */

/** "○ 2 microaneurysms  □ 1 hard exudate", for the likely marks.
 * @param {Mark[]} marks
 */
function keyTo(marks) {
  if (!session.outlines) return marks.length === 0 ? "" : "tinted where the picture raises the score";
  if (marks.length === 0) return "no lesion marked";
  /** @type {Map<string, number>} */
  const counts = new Map();
  const lesions = marks.filter((one) => one.kind !== "heat");
  for (const mark of lesions.filter((one) => one.likely)) {
    const name = `${mark.kind === "red" ? "○" : "□"} # ${mark.type || `${mark.kind} lesion`}`;
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  const likely = [...counts].map(([name, count]) => name.replace("#", String(count)) + (count > 1 ? "s" : ""));
  const doubtful = lesions.every((mark) => mark.likely) ? [] : ["dotted if doubtful"];
  return [...likely, ...doubtful, ...(lesions.length < marks.length ? ["· tinted where the whole-eye network sees disease"] : [])].join("  ");
}

/** Of each photograph, or of an event's key frame.
 * @param {Loaded} loaded
 */
export function showMarks({ view, pictures }) {
  for (const picture of pictures.filter((one) => one.bitmap && one.address.case === view.case)) {
    const caption = picture.caption.split("  |  ")[0];
    get("lesions", { ...picture.address, grader: session.grader })
      .then(
        (marks) => Object.assign(picture, { marks, caption: [caption, keyTo(marks)].filter(Boolean).join("  |  ") }),
        () => Object.assign(picture, { caption: `${caption}  |  its ${session.heat ? "heat map" : "lesions"} could not be loaded` }),
      )
      .then(redraw, say);
  }
}

/**
 * @param {number} number The case's.
 * @param {() => boolean} isOnStage
 */
export async function showSimilar(number, isOnStage) {
  if (session.byLevel || !session.pictures) return;
  /** @type {{case: number, id: string, grade: string, photos: number}[]} */
  const cases = await get("similar", { case: number, grader: session.grader }).catch(() => []);
  const figures = [];
  for (const other of cases) {
    if (!isOnStage()) return;
    const picture = await loadPicture({ case: other.case, small: 1, ...(other.photos > 0 && { photo: 0 }) }, other.id);
    const grade = make("b", { class: ["normal", "0"].includes(other.grade) ? undefined : "suspect" }, inWords(other.grade));
    figures.push(make("figure", {}, thumbnail(picture), make("figcaption", {}, grade, ` · ${other.id}`)));
  }
  if (!isOnStage() || figures.length === 0) return;
  byId("similar").replaceChildren(make("p", { class: "muted" }, "Most alike, as graded"), ...figures);
  byId("similar").hidden = false;
}
