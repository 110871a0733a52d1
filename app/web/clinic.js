// The screening programme's page: logs people in, and opens the page that the address names.

import { get, pause, post, reasonOf, session } from "./api.js";
import { capture } from "./clinic-capture.js";
import { may, onSubmit, person } from "./clinic-common.js";
import { search, worklist } from "./clinic-lists.js";
import { oversight } from "./clinic-oversight.js";
import { people } from "./clinic-people.js";
import { visit } from "./clinic-visit.js";
import { byId, make, typed, warn } from "./dom.js";

/** @type {Record<string, (words: string[], left: AbortSignal) => Promise<unknown>>} */
const pages = { capture, worklist, search, visit, oversight, people };
let leaving = new AbortController();
let setUpToken = new URLSearchParams(location.search).get("token");

/** @param {string} name */
function showOnly(name) {
  leaving.abort();
  leaving = new AbortController();
  for (const page of document.querySelectorAll("main")) page.hidden = page.id !== `page-${name}`;
  for (const link of byId("menu").querySelectorAll("a")) {
    link.hidden = !may(link.dataset.least ?? "photographer");
    link.setAttribute("aria-current", String(link.hash === `#${name}`));
  }
}

function openPage() {
  for (const id of ["menu", "search", "account", "log-out"]) byId(id).hidden = !session.grader;
  if (!session.grader) {
    byId("login-title").textContent = setUpToken ? "Make the lead's account" : "Log in";
    byId("login-button").textContent = setUpToken ? "Make it" : "Log in";
    return showOnly("login");
  }
  const [name, ...words] = location.hash.slice(1).split("/");
  if (!Object.hasOwn(pages, name)) return location.replace(may("lead") ? "#oversight" : may("grader") ? "#worklist" : "#capture");
  showOnly(name);
  const { signal } = leaving;
  pages[name](words.map(decodeURIComponent), signal).catch((error) => signal.aborted || warn(reasonOf(error)));
}

/** Returns whether someone else, or nobody, is logged in now. */
async function readSession() {
  const now = await get("session").catch((error) => ({ identity: session.identity, account: session.grader, problems: [reasonOf(error)] }));
  // So that nothing of a patient stays on a screen that nobody is logged in at.
  if (session.grader && now.account !== session.grader) location.replace(location.pathname + location.hash), location.reload();
  const changed = (now.account ?? "") !== session.grader;
  Object.assign(session, { identity: now.identity, grader: now.account ?? "" }, now.role && { levels: now.levels, line: now.line });
  if (now.role) [person.role, byId("study").textContent, byId("account").textContent] = [now.role, now.name, now.account];
  /** @type {string[]} */
  const problems = now.problems ?? [];
  const list = byId("problems");
  if (list.textContent !== problems.join("")) list.replaceChildren(...problems.map((text) => make("li", {}, text)));
  list.hidden = problems.length === 0;
  return changed;
}

async function start() {
  history.replaceState(null, "", location.pathname + location.hash);
  byId("refused-close").onclick = () => (byId("refused").hidden = true);
  byId("log-out").onclick = () => post("log-out").then(() => location.assign(location.pathname), (error) => warn(reasonOf(error)));
  onSubmit(
    "login",
    async (fields) => {
      await post(setUpToken ? "set-up" : "log-in", { ...fields, token: setUpToken }, 30);
      setUpToken = null;
      await readSession();
      openPage();
    },
    (reason) => (byId("login-fault").textContent = reason),
  );
  onSubmit("search", async () => (location.hash = `search/${encodeURIComponent(typed("search-text", HTMLInputElement).value.trim())}`));
  addEventListener("hashchange", openPage);
  // A file that misses its box must not take the page's place.
  for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.target instanceof HTMLInputElement || event.preventDefault());
  await readSession();
  openPage();
  for (;;) {
    await pause(2000);
    if (await readSession()) openPage();
  }
}

start().catch((error) => warn(reasonOf(error)));
