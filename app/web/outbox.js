// Acts on their way to the study. Each is kept in the browser until the server says that it is on disk, and is
// sent again until then, in order. The server knows an act by its name, so it counts once.

import { fetchFrom, isFinal, newRequestName, pause, post, reasonOf, session } from "./api.js";
import { byId, counted, say, warn } from "./dom.js";

/**
 * @typedef {object} Letter
 * @property {string} key
 * @property {string} path
 * @property {object} fields
 * @property {string} about What to call it if it is refused.
 * @property {(answer: any) => void} [settle]
 */

/** @type {Letter[]} */
const letters = [];
let fault = "";
/** Acts that the study refused, until the grader dismisses that. */
let refused = 0;
/** What the page still needs before it can send an act. */
let waiting = "";
/** Whether the browser has kept every letter, so that closing the tab loses none. */
let kept = true;

export const unsaved = () => letters.length;
const prefix = () => `saccade ${session.identity}${session.account && `/${encodeURIComponent(session.account)}`} `;

function showState() {
  const acts = letters.filter((letter) => letter.about).length;
  const state = refused > 0 ? `⚠ Not saved: ${counted(refused, "step")}` : waiting || (acts > 0 ? "Saving…" : "✓ Saved");
  byId("saving").textContent = fault ? "⚠ Not saving" : state;
  const trouble = byId("trouble");
  trouble.hidden = !fault;
  const fate = kept ? "kept in this browser until it can be saved" : "lost if you close this tab";
  const text = `Not saving. ${fault} ${acts > 0 ? `Your work (${counted(acts, "step")}) is ${fate}.` : ""}`;
  if (fault && trouble.textContent !== text) trouble.textContent = text;
}

/** @param {string} text */
export function showWaiting(text) {
  waiting = text;
  showState();
}

export function dismissRefusals() {
  byId("refused").hidden = true;
  refused = 0;
  showState();
}

async function deliver() {
  while (letters.length > 0) {
    const letter = letters[0];
    let answer = null;
    try {
      answer = await post(letter.path, letter.fields);
      if (answer.remark) warn(`${letter.about}. ${answer.remark}`);
    } catch (error) {
      if (!isFinal(error)) {
        fault = reasonOf(error);
        showState();
        await pause(700);
        continue;
      }
      if (letter.about) {
        ++refused;
        warn(`Not saved: ${letter.about}. ${reasonOf(error)}`);
        say(`Not saved: ${letter.about}.`);
      }
    }
    fault = "";
    localStorage.removeItem(letter.key);
    letters.shift();
    showState();
    letter.settle?.(answer);
  }
}

/** @param {Letter} letter */
function enqueue(letter) {
  letters.push(letter);
  showState();
  if (letters.length === 1) void deliver();
}

/**
 * @param {string} path
 * @param {object} given
 * @returns {{request: string, saved: Promise<any>}} `saved` gives the answer, or null if the act was refused.
 */
export function send(path, given = {}, about = "") {
  const request = newRequestName();
  const letter = { key: prefix() + request, path, fields: { finding: session.finding, ...given, grader: session.grader, request }, about };
  try {
    if (about) localStorage.setItem(letter.key, JSON.stringify(letter));
  } catch {
    kept = false;
  }
  return { request, saved: new Promise((settle) => enqueue({ ...letter, settle })) };
}

/** Sends what an earlier tab left, and from then on watches the server, so that trouble shows before a grade.
 * @param {() => Promise<unknown> | undefined} refresh Called when the study has changed. It gives nothing if it must be called again.
 */
export function openOutbox(refresh) {
  const left = Object.keys(localStorage).filter((key) => key.startsWith(prefix()));
  for (const key of left.sort()) enqueue(JSON.parse(localStorage[key]));
  showState();
  addEventListener("beforeunload", (event) => {
    if (waiting || letters.some((letter) => letter.about)) event.preventDefault();
  });
  void watch(refresh);
}

/** @param {() => Promise<unknown> | undefined} refresh */
async function watch(refresh) {
  let shown = session.revision;
  let refreshing = false;
  for (;;) {
    await pause(2000);
    if (letters.length > 0) continue;
    const found = await fetchFrom("about", {}, 8).then((answer) => answer.json()).catch((error) => ({ fault: reasonOf(error) }));
    if (letters.length > 0) continue;
    fault = found.fault ?? "";
    showState();
    if (fault || found.revision === shown || refreshing) continue;
    const done = refresh();
    if (!done) continue;
    [shown, refreshing] = [found.revision, true];
    void done.finally(() => (refreshing = false));
  }
}
