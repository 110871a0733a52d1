// A running `saccade serve`, and the people and cameras that use it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import readline from "node:readline";
import { setImmediate } from "node:timers/promises";
import { clinic, program, records, saccade, Study } from "./program.js";

export const PASSWORD = "a long enough password";
export const tool = (name, ...words) => execFileSync(name, words.map(String), { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });

export async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

let drawn;
/** The drawn exams of two good eyes to which `screen` gives this outcome, as {left, right, grade}. */
export function drawnExams(outcome) {
  if (!drawn) {
    const ends = [];
    const scratch = new Study({ after: (end) => ends.push(end) });
    saccade("screen", path.join(clinic, "drawn-exams.csv"), "-o", scratch.at("out"));
    const photos = Object.values(records(fs.readFileSync(path.join(clinic, "drawn-exams.csv"), "utf8")));
    const eyes = (id) => Object.fromEntries(photos.filter((one) => one.exam === id).map((one) => [one.eye, path.join(clinic, one.image)]));
    drawn = scratch.table("out", "scores.csv").filter((row) => !row.reason.startsWith("ungradable")).map((row) => ({ ...row, ...eyes(row.case) }));
    void ends[0]();
  }
  return drawn.filter((exam) => exam.outcome === outcome);
}

export class Programme extends Study {
  messages = "";
  #kill;

  constructor(t) {
    super(t);
    fs.mkdirSync(this.at("inbox"));
    this.atEnd(async () => assert.equal((await this.#kill?.("SIGTERM")) ?? 0, 0, this.messages));
  }

  /** With the lead logged in, unless `setUp` is false. */
  async start({ setUp = true, before = [], outbox = this.at("outbox") } = {}) {
    const words = [...before, program, "serve", this.path, "--port", (this.port ??= await freePort()), "--watch", this.at("inbox"), ...(outbox ? ["--outbox", outbox] : [])];
    const server = spawn(words[0], words.slice(1).map(String), { stdio: ["ignore", "pipe", "pipe"] });
    server.stderr.on("data", (text) => (this.messages += text));
    const ended = once(server, "close").then(([status]) => status);
    this.#kill = (signal) => (server.kill(signal), (this.#kill = undefined), ended);
    [this.link] = await Promise.race([once(readline.createInterface(server.stdout), "line"), ended.then(() => assert.fail(this.messages))]);
    [this.origin, this.pid] = [new URL(this.link).origin, server.pid];
    this.identity = (await this.as().get("session")).identity;
    const token = new URL(this.link).searchParams.get("token");
    if (setUp && token) this.lead = await this.#enter("set-up", { token, name: "Lead" });
    return this;
  }

  kill() {
    return this.#kill("SIGKILL");
  }

  as(headers = {}) {
    const ask = async (method, address, body) => {
      // While a test waited for a command, the server may have closed an idle connection. A whole turn of the event loop notices that.
      await setImmediate().then(() => setImmediate());
      return fetch(this.origin + address, {
        method,
        body: body instanceof FormData ? body : body && JSON.stringify(body),
        headers: { Origin: this.origin, ...(this.identity && { "Saccade-Study": this.identity }), ...(body && !(body instanceof FormData) && { "Content-Type": "application/json" }), ...headers },
      });
    };
    const json = async (response) => (assert.equal(response.status, 200, await response.clone().text()), response.json());
    const form = (fields) => {
      const body = new FormData();
      for (const [name, value] of Object.entries(fields)) {
        if (["left", "right", "photo"].includes(name)) body.append(name, new Blob([fs.readFileSync(value)]), path.basename(value));
        else body.append(name, value);
      }
      return body;
    };
    const upload = (fields) => ask("POST", headers.Authorization ? "/v1/exams" : "/api/upload", form(fields));
    return {
      ask,
      upload,
      get: async (name, fields = {}) => json(await ask("GET", `/api/${name}?${new URLSearchParams(fields)}`)),
      post: async (name, fields = {}) => json(await ask("POST", `/api/${name}`, fields)),
      send: async (fields) => (await json(await upload(fields))).visits[0],
    };
  }

  async #enter(how, fields) {
    const response = await this.as().ask("POST", `/api/${how}`, { password: PASSWORD, ...fields });
    assert.equal(response.status, 200, await response.text());
    return this.as({ Cookie: response.headers.get("Set-Cookie").split(";")[0] });
  }

  async hire(name, role) {
    const { token } = await this.lead.post("account", { name, role, password: PASSWORD });
    return token ? this.as({ Authorization: `Bearer ${token}` }) : this.#enter("log-in", { name });
  }

  /** Into the watched folder, as taken on that day. */
  drop(name, bytes, day = undefined) {
    const [file, draft] = [this.at("inbox", name), this.at("draft")];
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(day ? draft : file, bytes);
    if (!day) return;
    fs.utimesSync(draft, new Date(`${day}T12:00`), new Date(`${day}T12:00`));
    fs.renameSync(draft, file);
  }

  blurred(photo) {
    const file = this.at(`blurred-${path.basename(photo)}`);
    if (!fs.existsSync(file)) tool("ffmpeg", "-v", "error", "-i", photo, "-vf", "gblur=sigma=14", "-q:v", 2, file);
    return file;
  }

  dicom(photo, name, tags) {
    tool("img2dcm", photo, this.at(name), ...Object.entries({ SpecificCharacterSet: "ISO_IR 192", ...tags }).flatMap(([tag, value]) => ["-k", `${tag}=${value}`]));
    return this.at(name);
  }

  outbox(extension) {
    return fs.existsSync(this.at("outbox")) ? fs.readdirSync(this.at("outbox")).filter((name) => name.endsWith(extension)).map((name) => this.at("outbox", name)) : [];
  }
}
