// Signs the grader in, and sends each key to the tab that is open.

import { get, post, reasonOf, session } from "./api.js";
import { answerTo, byId, say, typed, warn } from "./dom.js";
import { recordEye } from "./eyes.js";
import { Grading } from "./grading.js";
import { chooseModel } from "./models.js";
import { saveNote } from "./notes.js";
import { dismissRefusals, openOutbox, send, unsaved } from "./outbox.js";
import { Overview } from "./overview.js";
import { Review } from "./review.js";
import { Sheet } from "./sheet.js";
import { showNothing, viewKeys } from "./stage.js";
import { Videos } from "./videos.js";

/** @import { Tab } from "./answers.js" */

/** @type {Record<string, Tab>} */
let tabs = {};
/** @type {Tab | undefined} */
let tab;
let turns = 0;
/** @type {{key?: string, time: number}} */
let lastClick = { time: 0 };
/** Some touch screens do not count their taps. */
const DOUBLE_CLICK_MS = 400;

const tabName = () => (Object.hasOwn(tabs, location.hash.slice(1)) ? location.hash.slice(1) : "grade");

async function openTab(name = tabName()) {
  if (!Object.hasOwn(tabs, name)) return;
  const turn = ++turns;
  // So that Back goes to the tab before.
  if (location.hash !== `#${name}`) history[turn === 1 ? "replaceState" : "pushState"](null, "", `${location.pathname}#${name}`);
  tab?.exit();
  tab = undefined;
  for (const other of Object.keys(tabs)) byId(`tab-${other}`).setAttribute("aria-current", String(other === name));
  const ownPages = ["overview", "videos", "sheet"];
  byId("reading").hidden = ownPages.includes(name);
  for (const page of ownPages) byId(page).hidden = name !== page;
  showNothing("Loading…");
  say("");
  // This waits behind any unsaved grades, so the new tab sees them.
  await send("leave").saved;
  if (turn !== turns) return;
  tab = tabs[name];
  tab.enter();
}

/** The name lasts as long as the browser's tab, so the next person at this computer is asked again.
 * Gives whether someone signed in.
 */
async function signIn() {
  const dialog = typed("sign-in", HTMLDialogElement);
  const field = typed("name", HTMLInputElement);
  field.value = localStorage.getItem("saccade grader") ?? "";
  const answer = answerTo(dialog);
  field.select();
  if ((await answer) !== "start") return false;
  for (const storage of [localStorage, sessionStorage]) storage.setItem("saccade grader", field.value.trim());
  return true;
}

function begin() {
  byId("grader").textContent = session.grader = session.account || (sessionStorage.getItem("saccade grader") ?? "");
  session.finding ||= session.findings.at(0) ?? "";
  const findings = typed("finding", HTMLSelectElement);
  findings.replaceChildren(...session.findings.map((name) => new Option(name, name, false, name === session.finding)));
  findings.hidden = session.findings.length < 2;
  findings.onchange = () => (findings.blur(), askAbout(findings.value));
  tabs = { grade: new Grading("cases"), disputes: new Grading("disputes"), review: new Review(), overview: new Overview() };
  if (session.source === "frames") tabs.videos = new Videos(begin);
  if (session.pictures && !session.byLevel) tabs.sheet = new Sheet();
  for (const name of ["videos", "sheet"]) byId(`tab-${name}`).hidden = !Object.hasOwn(tabs, name);
  return openTab();
}

/** @param {string} finding */
function askAbout(finding) {
  saveUnfinished();
  send("leave");
  session.finding = finding;
  return begin();
}

/** @type {Record<string, () => unknown>} */
const roomKeys = {
  g: () => openTab("grade"),
  t: () => openTab("disputes"),
  w: () => openTab("review"),
  o: () => openTab("overview"),
  v: () => openTab("videos"),
  x: () => openTab("sheet"),
  q: () => session.findings.length > 1 && askAbout(session.findings[(session.findings.indexOf(session.finding) + 1) % session.findings.length]),
  n: () => byId("note").focus(),
  p: async () => (await chooseModel()) && openTab(),
  "?": () => typed("keys", HTMLDialogElement).showModal(),
};

/** Returns whether the key means anything here.
 * @param {string} key
 */
function press(key, repeating = false) {
  const view = !byId("reading").hidden && !byId("views").hidden ? viewKeys[key] : undefined;
  const answer = tab?.keys.find((one) => one.key === key);
  const act = answer?.act ?? roomKeys[key];
  view?.();
  if (!repeating || answer?.repeats) act?.(); // a key that is held down must not grade case after case
  return Boolean(view ?? act);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { target, key } = event;
  const typesSymbol = event.getModifierState("AltGraph");
  if (((event.ctrlKey || event.metaKey || event.altKey) && !typesSymbol) || document.querySelector("dialog[open]")) return;
  if (target instanceof HTMLInputElement && target.type !== "range") {
    if (target.id === "note" && (key === "Enter" || key === "Escape")) target.blur();
  } else if (press(key.toLowerCase(), event.repeat) || (event.repeat && key === "Enter")) {
    event.preventDefault(); // Enter, held down, would press the button with the focus again and again
  }
}

/** @param {MouseEvent} event */
function onClick(event) {
  const button = event.target instanceof Element ? event.target.closest("[data-key]") : null;
  if (!(button instanceof HTMLElement)) return;
  const { key } = button.dataset;
  if (event.detail > 0) {
    button.blur(); // or a later tap of the space bar would press it again
    const again = event.detail > 1 || (key === lastClick.key && event.timeStamp - lastClick.time < DOUBLE_CLICK_MS);
    lastClick = { key, time: event.timeStamp };
    // The second half of a double click would answer for the next case, unseen.
    if (again && button.closest("#answers, #sheet-answers")) return;
  }
  // A tab may use the same key for something else.
  if (button.closest("header")) void roomKeys[key ?? ""]();
  else press(key ?? "");
}

function saveUnfinished() {
  recordEye();
  saveNote();
}

async function showNotices() {
  /** @type {{text: string}[]} */
  const notices = await get("notices");
  byId("notices-text").textContent = notices.map((notice) => notice.text).join(" ");
  byId("notices").hidden = notices.length === 0;
  byId("notices-close").onclick = () => (byId("notices").hidden = true);
}

async function start() {
  history.replaceState(null, "", location.pathname + location.hash); // the cookie has the token now
  byId("refused-close").onclick = dismissRefusals;
  Object.assign(session, await get("about"));
  byId("study").textContent = session.name;
  document.title = `${session.name} · Saccade`;
  openOutbox(() => tab?.refresh());
  showNotices().catch(() => {}); // the outbox says so if the server does not answer
  while (!session.account && !sessionStorage.getItem("saccade grader") && !(await signIn())) localStorage.removeItem("saccade grader");

  addEventListener("keydown", onKey);
  addEventListener("click", onClick);
  addEventListener("popstate", () => void openTab());
  byId("programme").hidden = !session.account;
  typed("grader", HTMLButtonElement).disabled = Boolean(session.account);
  addEventListener("pagehide", () => {
    saveUnfinished();
    if (unsaved() === 0) post("leave").catch(() => {});
  });
  byId("grader").onclick = async () => {
    if (!(await signIn())) return;
    saveUnfinished();
    send("leave");
    void begin();
  };
  await begin();
}

start().catch((error) => (location.pathname.endsWith("/room") ? location.assign("./") : warn(reasonOf(error))));
