// Freezes what a release stores and says, for golden.test.js to replay. It needs ffmpeg.
//
//   SACCADE_PROGRAM=path/to/released/saccade node tests/formats/freeze.js FORMAT
//
// It writes only what is missing. So to give a new step its golden outputs, run it with each format's own release.

import assert from "node:assert/strict";
import fs from "node:fs";
import { setTimeout } from "node:timers/promises";
import { Folder } from "./folder.js";
import { makePhotographs } from "./make/photographs.js";
import { makeTable } from "./make/table.js";
import { makeVideo } from "./make/video.js";
import { replay } from "./replay.js";
import { kinds } from "./steps.js";
import { Store } from "./store.js";

const makers = { photographs: makePhotographs, video: makeVideo, table: makeTable };

async function makeFixtures(format, missing) {
  // Studies store their files' paths, so this one names no machine or account.
  const site = new Folder(`/tmp/saccade-format-${format}`);
  fs.mkdirSync(site.location);
  try {
    site.run("demo", "--exams", 48, "-o", "demo");
    for (const kind of missing) {
      const folder = new Folder(site.path(kind));
      fs.mkdirSync(folder.location);
      const inputs = await makers[kind](folder, new Folder(site.path("demo")));
      new Store(format, kind).keepFixture(folder, [...inputs, "truth.csv", "later-grades.csv"]);
    }
  } finally {
    fs.rmSync(site.location, { recursive: true });
  }
  // A time that was stored in the replay's first second would be masked as its own.
  await setTimeout(1000);
}

const format = process.argv[2];
assert.match(format ?? "", /^\d+$/, "Give the number of the study format that the program writes.");

const missing = Object.keys(kinds).filter((kind) => !fs.existsSync(new Store(format, kind).fixture));
if (missing.length > 0) await makeFixtures(format, missing);

for (const kind of Object.keys(kinds)) {
  const store = new Store(format, kind);
  for await (const [step, outputs] of replay(store, kind)) {
    assert.match(outputs.status ?? "0", /^[01]$/, `${kind}, ${step}: ${outputs.stderr ?? outputs.status}`);
    if (!store.readGolden(step)) store.writeGolden(step, outputs);
  }
}
