// Requests to the server, and who makes them.

/** The study that this page was opened on, and the grader. */
export const session = {
  identity: "",
  name: "",
  source: "",
  line: "",
  levels: [""],
  byLevel: false,
  outlines: false,
  heat: false,
  pictures: false,
  /** @type {string[]} */
  findings: [],
  revision: "",
  grader: "",
  /** Where people log in. */
  account: "",
  /** The one that is being asked about, if they have names. */
  finding: "",
};

/** The study's questions, each by its finding's name. One that has none is "". */
export const questions = () => (session.findings.length > 0 ? session.findings : [""]);

const about = () => (session.finding ? { finding: session.finding } : {});

export class Failure extends Error {
  /**
   * @param {number} status 0 if there was no answer.
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    /** Whether trying again would get the same answer. A new link mends 401 and 403. */
    this.final = status >= 400 && status < 500 && status !== 401 && status !== 403;
  }
}

/** @param {unknown} error */
export const reasonOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export const isFinal = (error) => error instanceof Failure && error.final;

let lastTime = 0;

/** A name for one act, by which the server counts it once. Later names sort later. */
export function newRequestName() {
  lastTime = Math.max(lastTime + 1, Date.now());
  return `${lastTime}-${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;
}

/** @param {FormData} body */
export const upload = async (body) => (await request("upload", { method: "POST", body }, 300)).json();

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * @param {string} address
 * @param {RequestInit} options
 * @param {number} seconds
 */
async function request(address, options, seconds) {
  const headers = { ...(typeof options.body === "string" && { "Content-Type": "application/json" }), "Saccade-Study": session.identity };
  const response = await fetch(`api/${address}`, { ...options, headers, signal: AbortSignal.timeout(1000 * seconds) }).catch(() => {
    throw new Failure(0, "The server does not answer.");
  });
  if (response.ok) return response;
  // A proxy's own error pages are HTML.
  const plain = response.headers.get("Content-Type")?.startsWith("text/plain");
  throw plain ? new Failure(response.status, await response.text()) : new Failure(0, `The server does not answer (${response.status}).`);
}

/**
 * @param {string} path
 * @param {Record<string, string | number>} fields
 */
export function fetchFrom(path, fields = {}, seconds = 130) {
  const query = new URLSearchParams(Object.entries({ ...about(), ...fields }).map(([name, value]) => [name, String(value)]));
  return request(`${path}?${query}`, {}, seconds);
}

/**
 * @param {string} path
 * @param {Record<string, string | number>} fields
 */
export const get = async (path, fields = {}) => (await fetchFrom(path, fields)).json();

/**
 * @param {string} path
 * @param {object} fields
 */
export async function post(path, fields = {}, seconds = 6) {
  const body = JSON.stringify({ grader: session.grader, ...about(), ...fields });
  return (await request(path, { method: "POST", body, keepalive: path === "leave" }, seconds)).json();
}
