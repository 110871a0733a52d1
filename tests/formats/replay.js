// Takes the steps on copies of a fixture, and masks what no two replays share.

import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { Folder } from "./folder.js";
import { sittingsOf } from "./steps.js";

const TIME = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ/g;
/** Not the digits after a decimal point. */
const HASH = /(?<![\w.])[0-9a-f]{16}\b/g;

/** Yields each step's name and outputs. Times and hashes that the fixture stored are left, since they must last. */
export async function* replay(store, kind) {
  const start = Math.floor(Date.now() / 1000) * 1000;
  const isNew = (time) => Date.parse(time) >= start && Date.parse(time) <= Date.now();
  const storedHashes = new Set();
  for (const { steps, refits } of sittingsOf(kind)) {
    const folder = new Folder(fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "saccade-replay-"))));
    const masked = (text) =>
      text
        .replaceAll(folder.location, "<folder>")
        .replace(TIME, (time) => (isNew(time) ? "<now>" : time))
        .replace(/as of \d{4}-\d\d-\d\d/g, "as of <today>")
        .replace(/(Saccade |"version": ")\d+\.\d+\.\d+[\w.+-]*/g, "$1<version>")
        .replace(HASH, (hash) => {
          if (!refits) storedHashes.add(hash);
          return storedHashes.has(hash) ? hash : "<refitted>";
        });
    try {
      store.copyFixture(folder);
      for (const [name, step] of Object.entries(steps)) {
        const outputs = Object.entries(await step(folder));
        yield [name, Object.fromEntries(outputs.map(([output, text]) => [output, masked(text)]))];
      }
    } finally {
      fs.rmSync(folder.location, { recursive: true });
    }
  }
}
