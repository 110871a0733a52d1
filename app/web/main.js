// Signs the grader in, and sends each key to the tab that is open.

import { get, post, reasonOf, session } from "./api.js";
import { byId, say, typed, warn } from "./dom.js";
import { Grading } from "./grading.js";
import { chooseModel } from "./models.js";
import { openOutbox, send, unsaved } from "./outbox.js";
import { Overview } from "./overview.js";
import { Review } from "./review.js";
import { showNothing, viewKeys } from "./stage.js";

/** @import { Tab } from "./answers.js" */

/** @type {Record<string, Tab>} */
let tabs = {};
/** @type {Tab | undefined} */
let tab;
let turns = 0;

const tabName = () => (Object.hasOwn(tabs, location.hash.slice(1)) ? location.hash.slice(1) : "grade");

async function openTab(name = tabName()) {
  const turn = ++turns;
  history.replaceState(null, "", `${location.pathname}#${name}`);
  tab?.exit();
  tab = undefined;
  for (const other of Object.keys(tabs)) byId(`tab-${other}`).setAttribute("aria-current", String(other === name));
  byId("reading").hidden = name === "overview";
  byId("overview").hidden = name !== "overview";
  showNothing("Loading…");
  say("");
  // This waits behind any unsaved grades, so the new tab sees them.
  await send("leave").saved;
  if (turn !== turns) return;
  tab = tabs[name];
  tab.enter();
}

/** The name lasts as long as the browser's tab, so the next person at this computer is asked again. */
async function signIn() {
  const dialog = typed("sign-in", HTMLDialogElement);
  const field = typed("name", HTMLInputElement);
  field.value = localStorage.getItem("saccade grader") ?? "";
  do {
    dialog.showModal();
    field.select();
    await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  } while (!field.value.trim());
  for (const storage of [localStorage, sessionStorage]) storage.setItem("saccade grader", field.value.trim());
}

function begin() {
  byId("grader").textContent = session.grader = sessionStorage.getItem("saccade grader") ?? "";
  tabs = { grade: new Grading("cases"), disputes: new Grading("disputes"), review: new Review(), overview: new Overview() };
  return openTab();
}

/** @type {Record<string, () => unknown>} */
const roomKeys = {
  g: () => openTab("grade"),
  t: () => openTab("disputes"),
  w: () => openTab("review"),
  o: () => openTab("overview"),
  n: () => byId("note").focus(),
  p: async () => (await chooseModel()) && openTab(),
  "?": () => typed("keys", HTMLDialogElement).showModal(),
};

/** Returns whether the key means anything here.
 * @param {string} key
 */
function press(key, repeating = false) {
  const view = !byId("reading").hidden && !byId("views").hidden ? viewKeys[key] : undefined;
  const act = tab?.keys.find((answer) => answer.key === key)?.act ?? roomKeys[key];
  view?.();
  if (!repeating) act?.(); // a key that is held down must not grade case after case
  return Boolean(view ?? act);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { target, key } = event;
  const typesSymbol = event.getModifierState("AltGraph");
  if (((event.ctrlKey || event.metaKey || event.altKey) && !typesSymbol) || document.querySelector("dialog[open]")) return;
  if (target instanceof HTMLInputElement && target.type !== "range") {
    if (target.id === "note" && (key === "Enter" || key === "Escape")) target.blur();
  } else if (press(key.toLowerCase(), event.repeat)) {
    event.preventDefault();
  }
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
  byId("refused-close").onclick = () => (byId("refused").hidden = true);
  Object.assign(session, await get("about"));
  byId("study").textContent = session.name;
  document.title = `${session.name} · Saccade`;
  openOutbox();
  showNotices().catch(() => {}); // the outbox says so if the server does not answer
  if (!sessionStorage.getItem("saccade grader")) await signIn();

  addEventListener("keydown", onKey);
  addEventListener("click", (event) => {
    const button = event.target instanceof Element ? event.target.closest("[data-key]") : null;
    if (!(button instanceof HTMLElement)) return;
    // Or a later tap of the space bar would press it again.
    if (event.detail > 0) button.blur();
    press(button.dataset.key ?? "");
  });
  addEventListener("pagehide", () => unsaved() === 0 && post("leave").catch(() => {}));
  byId("grader").onclick = async () => {
    await signIn();
    send("leave");
    void begin();
  };
  await begin();
}

start().catch((error) => warn(reasonOf(error)));
