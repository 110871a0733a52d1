// The photographer's screen: what to do next, while the patient is in the chair.

import { get, reasonOf, session, upload } from "./api.js";
import { capital, fieldsOf, keepShowing, line, whose } from "./clinic-common.js";
import { byId, make, typed } from "./dom.js";

/** @import { Visit } from "./clinic-common.js" */

/** As the server has it. */
const MOST_BYTES = 200e6;

/** @param {Visit} visit */
function adviceCard(visit) {
  const kind = visit.advice[0] === "done" ? "clear" : visit.advice.every((one) => one.endsWith("missing")) ? "incomplete" : "retake";
  const time = new Date(visit.issued).toLocaleTimeString([], { timeStyle: "short" });
  return make(
    "a",
    { class: `visit ${kind}`, href: `#visit/${visit.case}` },
    make("span", {}, whose(visit)),
    make("span", { class: "muted end" }, line(visit.camera, visit.date, time)),
    ...visit.advice.map((text) => make("strong", { class: "advice" }, capital(text))),
  );
}

/**
 * @param {HTMLFormElement} form
 * @param {string} eye
 * @param {File[]} files
 */
async function sendFiles(form, eye, files) {
  const sent = byId("sent");
  const body = new FormData();
  const fields = fieldsOf(form);
  for (const [name, value] of Object.entries(fields)) body.append(name, value);
  for (const file of files) body.append(eye, file);
  localStorage.setItem(`saccade place ${session.identity}`, JSON.stringify({ site: fields.site, camera: fields.camera }));
  sent.replaceChildren("Analysing…");
  try {
    /** @type {{visits: Visit[]}} */
    const { visits } = await upload(body);
    sent.replaceChildren(...visits.map(adviceCard));
  } catch (error) {
    // A browser that is still sending does not read the refusal.
    const large = files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES;
    const reason = large ? `Send ${MOST_BYTES / 1e6} MB at most at a time.` : reasonOf(error);
    sent.replaceChildren(make("p", { class: "fault" }, `Not filed: ${files.map((file) => file.name).join(", ")}. ${reason}`));
  }
}

/**
 * @param {string[]} _words
 * @param {AbortSignal} left
 */
export function capture(_words, left) {
  const form = typed("capture", HTMLFormElement);
  const recallPlace = () => {
    for (const [name, value] of Object.entries(JSON.parse(localStorage.getItem(`saccade place ${session.identity}`) ?? "{}")))
      form.querySelector(`[name=${name}]`)?.setAttribute("value", value);
  };
  recallPlace();
  form.onsubmit = (event) => event.preventDefault();
  form.onreset = () => (recallPlace(), byId("sent").replaceChildren());
  let sending = Promise.resolve();
  for (const eye of ["right", "left", "photo"]) {
    const box = typed(`drop-${eye}`, HTMLInputElement);
    box.onchange = () => {
      const [files, filled] = [[...(box.files ?? [])], /** @type {HTMLFormElement} */ (form.cloneNode(true))];
      box.value = "";
      if (files.length > 0) sending = sending.then(() => sendFiles(filled, eye, files));
    };
  }
  /** @param {Record<string, Visit[]>} lists */
  const show = (lists) => {
    for (const [id, visits] of Object.entries(lists))
      byId(id).replaceChildren(...visits.map((visit) => make("li", {}, adviceCard(visit))), visits.length > 0 ? "" : make("li", { class: "muted" }, "None."));
  };
  return keepShowing(() => get("arrivals"), show, left, 200);
}
