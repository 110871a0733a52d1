// Corrections and seeking in a long, graded video. Usage: node corrections.js VIDEO FRAMES.CSV ENCODER
// The video repeats the table's frames in their order, and one label in twenty is turned round.

import fs from "node:fs";
import { Grader } from "../tests/web/grader.js";
import { records, seeded, Study } from "../tests/web/program.js";

const [video, table, encoder] = process.argv.slice(2);
const ends = [];
const study = new Study({ after: (end) => ends.push(end) });
fs.symlinkSync(video, study.at("long.mp4"));
study.run("add", study.at("long.mp4"), "--encoder", encoder);
const length = study.status().cases;
const random = seeded(5);

function timed(what, sheet) {
  const [start, size] = [performance.now(), fs.statSync(study.path).size];
  study.run("teach", study.write("sheet.csv", sheet));
  console.log(`${what}: ${((performance.now() - start) / 1000).toFixed(2)} s, ${Math.round((fs.statSync(study.path).size - size) / 1000)} kB`);
}

const labels = records(fs.readFileSync(table, "utf8")).map((row) => Number(row.label));
const rows = Array.from({ length }, (_, frame) => `long.mp4,${frame},${labels[frame % labels.length] ^ (random() < 0.05)}`);
timed(`${encoder}, the first teach of ${length} frames`, ["video,frame,label", ...rows].join("\n"));
for (const first of [1000, 20_000, 50_000]) timed("11 frames", `video,start,end,label\nlong.mp4,${first},${first + 10},1`);

const grader = await Grader.at(study, `${(await study.serve()).link}#videos`, "Grader");
await grader.sees("#video-place", /^Frame 0/);
await grader.page.locator("#lanes line").waitFor({ state: "attached" });
const waits = await grader.page.evaluate(
  async (frames) => {
    const text = (id) => document.getElementById(id).textContent;
    const press = (key) => dispatchEvent(new KeyboardEvent("keydown", { key }));
    const wait = async (act, done) => {
      const start = performance.now();
      for (act(); !done(); ) await new Promise(requestAnimationFrame);
      return performance.now() - start;
    };
    const scrub = document.getElementById("scrub");
    const seek = (frame) => wait(() => ((scrub.value = frame), scrub.onchange()), () => text("video-place").startsWith(`Frame ${frame} `));
    const [seeks, saves] = [[], []];
    for (const frame of frames) {
      seeks.push(await seek(frame));
      press("i");
      await seek(frame + 10);
      saves.push(await wait(() => press("1"), () => text("saving") === "✓ Saved"));
      await new Promise((resolve) => setTimeout(resolve, 1000 + (frame % 1000)));
    }
    return { seeks, saves };
  },
  Array.from({ length: 15 }, () => Math.floor(random() * (length - 11))),
);
for (const [name, all] of Object.entries(waits)) {
  all.sort((one, other) => one - other);
  console.log(`${name} on the page: median ${Math.round(all[7])} ms, slowest ${Math.round(all.at(-1))} ms`);
}
for (const end of ends) await end();
