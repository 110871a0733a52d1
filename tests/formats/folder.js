// Runs the program in one folder, so that commands and their messages have relative paths.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

export const program = path.resolve(process.env.SACCADE_PROGRAM ?? "build/saccade");

export class Folder {
  constructor(location) {
    this.location = location;
  }

  path(name) {
    return path.join(this.location, name);
  }

  read(name) {
    return fs.readFileSync(this.path(name), "utf8");
  }

  writeTable(name, rows) {
    fs.writeFileSync(this.path(name), `${rows.join("\n")}\n`);
    return name;
  }

  attempt(...words) {
    const { error, status, signal, stdout, stderr } = spawnSync(program, words.map(String), { cwd: this.location, encoding: "utf8" });
    if (error) throw error;
    return { status: status ?? signal, stdout, stderr };
  }

  /** Status 1 passes: it says that an input was unreadable, and some are meant to be. */
  run(...words) {
    const { status, stdout, stderr } = this.attempt(...words);
    assert.ok(status === 0 || status === 1, `saccade ${words.join(" ")}\n${stderr}`);
    return stdout;
  }

  start(...words) {
    return spawn(program, words.map(String), { cwd: this.location, stdio: ["ignore", "pipe", "pipe"] });
  }
}
