// From a key to the next case on the screen. Usage: node grading.js PHOTOS, a manifest whose exams are repeated
// to fill the study.

import { execFileSync } from "node:child_process";
import { Grader } from "../tests/web/grader.js";
import { seeded, Study } from "../tests/web/program.js";

const GRADES_EACH = 100;

/** Analysing that many would take over an hour. */
function fill(study, cases) {
  execFileSync("sqlite3", [
    study.path,
    `CREATE TEMP TABLE real AS SELECT count(*) AS n FROM cases;
     CREATE TEMP TABLE copies AS SELECT value AS number, value % n + 1 AS source FROM real, generate_series(n + 1, ${cases});
     INSERT INTO cases SELECT c.number, random(), c.number % 5 = 0, status, analysed, 'copy' || c.number, c.number, c.number, trouble, NULL, NULL, NULL
       FROM copies c JOIN cases ON cases.number = source;
     INSERT INTO features SELECT number, floats FROM copies JOIN features ON case_number = source;
     INSERT INTO media SELECT name, path, file_hash, number, position, part, pixel_hash, extractor, status, reason, evidence, NULL, NULL
       FROM copies JOIN media ON case_number = source;
     UPDATE questions SET stale = 2;`,
  ]);
}

/** The wait ends once the browser has painted a frame with another case in it. */
function timeKeys() {
  window.waits = [];
  addEventListener("keydown", ({ timeStamp }) => {
    const [before, label] = [document.getElementById("case").textContent, document.getElementById("case")];
    const look = () =>
      label.textContent && label.textContent !== before ? setTimeout(() => window.waits.push(performance.now() - timeStamp)) : requestAnimationFrame(look);
    requestAnimationFrame(look);
  }, { capture: true });
}

async function measure(photos, cases, graderCount) {
  const ends = [];
  const study = new Study({ after: (end) => ends.push(end) });
  study.run("add", photos);
  if (cases) fill(study, cases);
  study.run("next", "--audit", "-n", 500);
  const { link } = await study.serve();
  const graders = [];
  while (graders.length < graderCount) graders.push(await Grader.at(study, link, `Grader ${graders.length}`));
  await new Promise((resolve) => setTimeout(resolve, 10_000));
  const waits = await Promise.all(
    graders.map(async (grader, i) => {
      const random = seeded(1000 * i + 1);
      await grader.page.evaluate(timeKeys);
      for (let given = 0; given < GRADES_EACH && (await grader.current()); ++given) {
        await new Promise((resolve) => setTimeout(resolve, 1000 + 2000 * random()));
        await grader.press(random() < 0.3 ? "2" : "0");
      }
      await grader.saved();
      return grader.page.evaluate(() => window.waits);
    }),
  );
  const sorted = waits.flat().sort((a, b) => a - b);
  const at = (share) => sorted[Math.floor(share * (sorted.length - 1))].toFixed(0);
  const status = study.status();
  console.log(`${status.cases} cases, ${graderCount} at work, ${status.models.length} models made: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, most ${at(1)} ms, over ${sorted.length} keys`);
  for (const end of ends) await end();
}

await measure(process.argv[2], 0, 1);
await measure(process.argv[2], 100_000, 5);
