/**
 * @typedef {"ok" | "ungradable" | "unreadable"} Status
 * @typedef {{name: string, eye: string, status: Status, reason: string, picture: string, lesions: string}} Photo
 * @typedef {{eye: string, grade: number, name: string, maculopathy: number}} Eye
 * @typedef {{id: string, score: number | null, suspect: boolean, status: Status, grade: string,
 *   reason: string, outcome: string, severity: {urgency: number, eyes: Eye[]} | null, isRow: boolean, oneEye: boolean, photos: Photo[]}} Exam
 */

const PAGE_SIZE = 25;

/** @type {Record<string, (exam: Exam) => boolean>} */
const VIEWS = {
  ranked: (exam) => exam.outcome !== "retake",
  urgent: (exam) => exam.outcome === "urgent",
  suspect: (exam) => exam.status === "ok" && exam.suspect,
  normal: (exam) => !exam.suspect,
  retake: (exam) => exam.status !== "ok",
};

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page lacks #${id}`);
  return found;
}

/**
 * Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @type {Exam[]} */
const exams = JSON.parse(byId("data", HTMLScriptElement).text);
/** @param {Exam} exam */
const rankOf = (exam) => (exam.outcome === "urgent" ? 3 + (exam.severity?.urgency ?? 1) : (exam.score ?? 2));
exams.sort((a, b) => rankOf(b) - rankOf(a));

const list = byId("exams", HTMLElement);
const search = byId("search", HTMLInputElement);
const viewer = byId("viewer", HTMLDialogElement);
const previous = byId("previous", HTMLButtonElement);
const next = byId("next", HTMLButtonElement);
const viewButtons = [...document.querySelectorAll("button")].filter((button) => button.dataset.view);
let view = exams.some(VIEWS.ranked) ? "ranked" : "retake";
let page = 0;

/** @param {Photo} photo */
function pictureOf(photo) {
  if (!photo.picture) return element("div", { className: "absent" }, "No picture");
  const alt = `${photo.name}, with what was found outlined`;
  const enlarge = () => {
    viewer.replaceChildren(element("img", { src: photo.picture, alt }));
    viewer.showModal();
  };
  return element("button", { type: "button", onclick: enlarge }, element("img", { loading: "lazy", src: photo.picture, alt }));
}

/** @param {Photo} photo */
function figureOf(photo) {
  const eye = photo.eye ? `${photo.eye === "left" ? "Left" : "Right"} eye: ` : "";
  const finding =
    photo.status === "ok"
      ? element("div", {}, `${eye}${photo.lesions}`)
      : element("div", { className: "trouble" }, `${eye}${photo.status}, ${photo.reason}`);
  const caption = element("figcaption", {}, finding, element("div", { className: "muted" }, photo.name));
  return element("figure", {}, pictureOf(photo), caption);
}

/** @param {Eye} eye */
function gradeOf({ eye, grade, name, maculopathy }) {
  const which = eye ? `${eye === "left" ? "Left" : "Right"} eye` : "Eye";
  return element("p", {}, `${which}: likely grade ${grade}, ${name}${maculopathy >= 0.5 ? ", with maculopathy" : ""}`);
}

/** @param {Exam} exam */
function cardOf(exam) {
  const urgent = exam.outcome === "urgent";
  const decision = urgent ? "Urgent" : exam.suspect ? "Suspect" : "Normal";
  const graded = exam.severity?.eyes.filter((eye) => eye.grade > 0 && exam.suspect && exam.outcome !== "retake") ?? [];
  const notes = [
    (exam.suspect || !exam.reason.startsWith("score") || exam.reason.includes(";")) && `Reason: ${exam.reason}.`,
    exam.outcome === "retake" && `Referred whatever its score.${exam.isRow ? "" : " Retake it, or have it examined."}`,
    exam.oneEye && exam.outcome !== "incomplete" && "Only one eye was photographed; this says nothing of the other.",
    exam.photos.length === 0 && !exam.isRow && "Scored from a row of features, so there are no pictures.",
    exam.grade && `Grade given: ${exam.grade}`,
  ].filter((note) => typeof note === "string" && note !== "");
  const summary = element(
    "div",
    {},
    element("h2", {}, exam.id),
    element("div", { className: "decision" }, exam.status === "ok" ? decision : `${decision}: ${exam.status}`),
    element("div", { className: "score", title: "Score" }, exam.score?.toFixed(3) ?? "No score"),
    ...graded.map(gradeOf),
    ...notes.map((note) => element("p", { className: "muted" }, String(note))),
  );
  // As a clinician faces the patient: the right eye on the left.
  const photos = [...exam.photos].sort((a, b) => b.eye.localeCompare(a.eye));
  const className = exam.outcome === "retake" ? "retake" : decision.toLowerCase();
  if (exam.isRow) return element("article", { className: `${className} row` }, summary);
  return element("article", { className }, summary, element("div", { className: "photos" }, ...photos.map(figureOf)));
}

function show() {
  // A search looks through every exam, so that none can hide in another view.
  const query = search.value.trim().toLowerCase();
  /** @param {string} text */
  const matches = (text) => text.toLowerCase().includes(query);
  /** @param {Exam} exam */
  const exactness = (exam) => Number(exam.id.toLowerCase() === query);
  const chosen = query
    ? exams.filter((exam) => matches(exam.id) || exam.photos.some((photo) => matches(photo.name))).sort((a, b) => exactness(b) - exactness(a))
    : exams.filter(VIEWS[view]);
  const first = page * PAGE_SIZE;
  const shown = chosen.slice(first, first + PAGE_SIZE);
  list.replaceChildren(...shown.map(cardOf));
  byId("position", HTMLElement).textContent = shown.length
    ? `${first + 1} to ${first + shown.length} of ${chosen.length}`
    : "No such cases";
  previous.disabled = page === 0;
  next.disabled = first + PAGE_SIZE >= chosen.length;
  for (const button of viewButtons) button.setAttribute("aria-pressed", String(!query && button.dataset.view === view));
}

/** @param {number} step */
function turn(step) {
  page += step;
  show();
  list.firstElementChild?.scrollIntoView();
}

for (const button of viewButtons) {
  button.addEventListener("click", () => {
    view = button.dataset.view ?? view;
    search.value = "";
    page = 0;
    show();
  });
}
search.addEventListener("input", () => {
  page = 0;
  show();
});
previous.addEventListener("click", () => turn(-1));
next.addEventListener("click", () => turn(1));
viewer.addEventListener("click", () => viewer.close());
show();
