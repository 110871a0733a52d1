// What a released version stored must give, in every later one, what it gave then. freeze.js makes the files.
// Where the changelog says that a wrong result was put right, they hold the right one. A stored model's scores never change.
// The golden numbers are of x86-64 with AVX2 or better. Without it, OpenCV finds slightly other weak candidates.

import assert from "node:assert/strict";
import test from "node:test";
import { differences } from "./compare.js";
import { replay } from "./replay.js";
import { kinds } from "./steps.js";
import { frozenFormats, Store } from "./store.js";

const MOST_SHOWN = 12;

assert.ok(frozenFormats().includes("1"), "The frozen formats are missing.");

for (const format of frozenFormats()) {
  for (const kind of Object.keys(kinds)) {
    test(`format ${format}: ${kind}`, async (t) => {
      const store = new Store(format, kind);
      for await (const [step, outputs] of replay(store, kind)) {
        await t.test(step, () => {
          const golden = store.readGolden(step);
          assert.ok(Object.keys(golden ?? {}).length > 0, `${store.golden} has no outputs of this step.`);
          const found = [...differences(golden, outputs)];
          const rest = found.length > MOST_SHOWN ? [`and ${found.length - MOST_SHOWN} more`] : [];
          if (found.length > 0) assert.fail([`${format}/${kind}/golden/${step}`, ...found.slice(0, MOST_SHOWN), ...rest].join("\n"));
        });
      }
    });
  }
}
