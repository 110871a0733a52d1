// Runs the program, on studies that last as long as one test.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";

export const program = process.env.SACCADE_PROGRAM ?? path.resolve("build/saccade");
/** Where `saccade demo` has drawn its clinic. */
export const clinic = process.env.SACCADE_CLINIC ?? path.resolve("build/web-clinic");

export const saccade = (...words) =>
  execFileSync(program, words.map(String), { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });

/** What it says when it refuses, with status 2. */
export function refusal(...words) {
  const { status, stderr } = attempt(...words);
  assert.equal(status, 2, stderr);
  return stderr;
}

export const attempt = (...words) => spawnSync(program, words.map(String), { encoding: "utf8" });

/** As a test's option. */
export const needsMobilenet = () => ({
  skip: /lacks the weights/.test(attempt("features", "none", "-o", "none", "--encoder", "mobilenet").stderr) && "this build has no MobileNet",
});

export function records(text) {
  const cells = (line) => [...`${line},`.matchAll(/"((?:[^"]|"")*)",|([^,]*),/g)].map((cell) => cell[1]?.replaceAll('""', '"') ?? cell[2]);
  const [names, ...rows] = text.trim().split(/\r?\n/).map(cells);
  return rows.map((row) => Object.fromEntries(names.map((name, i) => [name, row[i]])));
}

export async function until(condition, what = String(condition)) {
  for (const end = Date.now() + Number(process.env.SACCADE_PATIENCE ?? 120_000); !(await condition()); ) {
    assert.ok(Date.now() < end, `Gave up waiting for ${what}`);
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
}

/** Park and Miller's generator. */
export function seeded(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

export class Study {
  /** Each case's true grade. */
  truth = new Map();
  #ends = [];

  /** @param t A test, or anything else with after(). */
  constructor(t) {
    this.folder = fs.mkdtempSync(path.join(os.tmpdir(), "saccade-web-"));
    this.path = path.join(this.folder, "clinic.study");
    t.after(async () => {
      for (const end of this.#ends.reverse()) await end();
      fs.rmSync(this.folder, { recursive: true });
    });
  }

  atEnd(action) {
    this.#ends.push(action);
  }

  run(command, ...words) {
    return saccade(command, this.path, ...words);
  }

  at(...names) {
    return path.join(this.folder, ...names);
  }

  table(...names) {
    return records(fs.readFileSync(this.at(...names), "utf8"));
  }

  write(name, text) {
    fs.writeFileSync(path.join(this.folder, name), text);
    return path.join(this.folder, name);
  }

  /** Rows of which about a third are suspect, and lie apart in the first two columns. */
  addRows(count, { prefix = "p", shift = 0, columns = ["a", "b", "c", "d"] } = {}) {
    const random = seeded(count + 7);
    const normal = () => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
    const rows = Array.from({ length: count }, (_, i) => {
      const suspect = random() < 0.35;
      this.truth.set(prefix + i, Number(suspect));
      return [prefix + i, ...columns.map((_, j) => (normal() + shift + (suspect && j < 2 ? 2 : 0)).toFixed(3))];
    });
    this.run("add", this.write("rows.csv", [["case", ...columns], ...rows].join("\n")));
    return this;
  }

  /** The first of the drawn exams, ungraded. */
  addEyes(count) {
    const photos = records(fs.readFileSync(path.join(clinic, "drawn-exams.csv"), "utf8")).slice(0, 2 * count);
    for (const { exam, grade, image } of photos) {
      this.truth.set(exam, Math.max(this.truth.get(exam) ?? 0, Number(grade)));
      fs.cpSync(path.join(clinic, image), path.join(this.folder, image));
    }
    this.run("add", this.write("eyes.csv", ["image,exam,eye", ...photos.map(({ image, exam, eye }) => [image, exam, eye])].join("\n")));
    return this;
  }

  /** Answers `next` truly, with labels. */
  teach(...options) {
    const asked = records(this.run("next", ...options));
    this.run("teach", this.write("sheet.csv", ["case,label", ...asked.map((row) => [row.case, Math.min(1, this.truth.get(row.case))])].join("\n")));
    return this;
  }

  exported(what) {
    this.run("export", what, path.join(this.folder, "export.csv"));
    return records(fs.readFileSync(path.join(this.folder, "export.csv"), "utf8"));
  }

  log() {
    return this.exported("--grades");
  }

  status() {
    return JSON.parse(this.run("status", "--json"));
  }

  async serve(...options) {
    const server = spawn(program, ["grade", this.path, ...options.map(String)], { stdio: ["ignore", "pipe", "pipe"] });
    let messages = "";
    server.stderr.on("data", (text) => (messages += text));
    const ended = once(server, "close").then(([status]) => status);
    const stop = (signal) => (server.kill(signal), ended);
    let killed = false;
    this.atEnd(async () => assert.ok((await stop("SIGTERM")) === 0 || killed, messages));
    const [link] = await Promise.race([once(readline.createInterface(server.stdout), "line"), ended.then(() => assert.fail(messages))]);
    return { link, pid: server.pid, kill: () => ((killed = true), stop("SIGKILL")) };
  }
}
