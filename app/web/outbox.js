// Acts on their way to the study. Each is kept in the browser until the server says that it is on disk, and is
// sent again until then, in order. The server knows an act by its name, so it counts once.

import { fetchFrom, isFinal, pause, post, reasonOf, session } from "./api.js";
import { byId, counted, warn } from "./dom.js";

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
let lastTime = 0;
/** Whether the browser has kept every letter, so that closing the tab loses none. */
let kept = true;

export const unsaved = () => letters.length;
const prefix = () => `saccade ${session.identity} `;

function showState() {
  const acts = letters.filter((letter) => letter.about).length;
  byId("saving").textContent = fault ? "⚠ Not saving" : acts > 0 ? "Saving…" : "✓ Saved";
  const trouble = byId("trouble");
  trouble.hidden = !fault;
  const waiting = kept ? "kept in this browser until it can be saved" : "lost if you close this tab";
  const text = `Not saving. ${fault} ${acts > 0 ? `Your work (${counted(acts, "step")}) is ${waiting}.` : ""}`;
  if (fault && trouble.textContent !== text) trouble.textContent = text;
}

async function deliver() {
  while (letters.length > 0) {
    const letter = letters[0];
    let answer = null;
    try {
      answer = await post(letter.path, letter.fields);
    } catch (error) {
      if (!isFinal(error)) {
        fault = reasonOf(error);
        showState();
        await pause(700);
        continue;
      }
      if (letter.about) warn(`Not saved: ${letter.about}. ${reasonOf(error)}`);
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
  lastTime = Math.max(lastTime + 1, Date.now());
  const request = `${lastTime}-${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;
  const letter = { key: prefix() + request, path, fields: { ...given, grader: session.grader, request }, about };
  try {
    if (about) localStorage.setItem(letter.key, JSON.stringify(letter));
  } catch {
    kept = false;
  }
  return { request, saved: new Promise((settle) => enqueue({ ...letter, settle })) };
}

/** Sends what an earlier tab left, and from then on watches the server, so that trouble shows before a grade. */
export function openOutbox() {
  const left = Object.keys(localStorage).filter((key) => key.startsWith(prefix()));
  for (const key of left.sort()) enqueue(JSON.parse(localStorage[key]));
  showState();
  addEventListener("beforeunload", (event) => {
    if (letters.some((letter) => letter.about)) event.preventDefault();
  });
  void watch();
}

async function watch() {
  for (;;) {
    await pause(2000);
    if (letters.length > 0) continue;
    const found = await fetchFrom("about", {}, 8).then(() => "", reasonOf);
    if (letters.length === 0) fault = found;
    showState();
  }
}
