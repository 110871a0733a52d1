// The speed of `serve` with 100,000 exams, and a simulated month. Usage: node programme.js DATA [speed|month]

import fs from "node:fs";
import path from "node:path";
import { simulateMonth } from "../tests/web/month.js";
import { records, until } from "../tests/web/program.js";
import { Programme, tool } from "../tests/web/programme.js";

const [data, part] = process.argv.slice(2);
const ends = [];
const programme = new Programme({ after: (end) => ends.push(end) });
const photos = records(fs.readFileSync(path.join(data, "odir/exams.csv"), "utf8"));
const eyesOf = (exam) => photos.filter((one) => one.exam === exam).map((one) => [one.image.includes("left") ? "left" : "right", path.join(data, "odir", one.image)]);
const exams = [...new Set(photos.map((one) => one.exam))].map((exam) => Object.fromEntries(eyesOf(exam))).filter((one) => one.left && one.right);

async function report(what, count, action) {
  const times = [];
  for (let i = 0; i < count; ++i) {
    const start = performance.now();
    await action(i);
    times.push(performance.now() - start);
  }
  times.sort((one, other) => one - other);
  console.log(`${what}: median ${Math.round(times[count >> 1])} ms, 95th percentile ${Math.round(times[Math.ceil(0.95 * count) - 1])} ms`);
}

/** Analysing that many would take over an hour. */
const FILL = `
  CREATE TEMP TABLE copies AS SELECT value AS number, value % n + 1 AS source FROM (SELECT count(*) AS n FROM cases), generate_series(n + 1, 100000);
  INSERT INTO cases SELECT c.number, random(), c.number % 5 = 0, status, analysed, 'copy' || c.number, c.number, c.number, trouble, NULL, NULL, NULL
    FROM copies c JOIN cases ON cases.number = source;
  INSERT INTO features SELECT number, floats FROM copies JOIN features ON case_number = source;
  INSERT INTO media SELECT name, path, hex(randomblob(16)), number, position, part, random(), extractor, status, reason, evidence, NULL, NULL
    FROM copies JOIN media ON case_number = source;
  INSERT INTO results SELECT 1000 + c.number, c.number, time, model_hash, amends, content, 0 FROM copies c JOIN results ON case_number = source;
  INSERT INTO exams (case_number, patient, date, site, camera, due, result, outcome, model_outcome, decided_by, waits, arrived)
    SELECT number, 'N' || (number / 2), date('2025-01-01', (number % 700) || ' days'), 'Site ' || (number % 7), 'Camera ' || (number % 11), 0,
      1000 + number, outcome, model_outcome, '', waits, arrived - number FROM copies JOIN exams ON case_number = source;`;

if (part !== "month") {
  await programme.start();
  for (const [i, exam] of exams.slice(0, 40).entries()) await programme.lead.send({ patient: `A${i}`, ...exam });
  await programme.kill();
  tool("sqlite3", programme.path, FILL);
  await programme.start();
  const { lead } = programme;
  const folder = path.join(data, "idrid-lesions/train/photos");
  const large = fs.readdirSync(folder).map((name) => path.join(folder, name));
  await report("two eyes of 12 megapixels, by upload", 27, (i) => lead.send({ patient: `U${i}`, left: large[2 * i], right: large[2 * i + 1] }));
  await report("the same by the watched folder, until the capture page's request shows it", 27, async (i) => {
    for (const [j, eye] of ["left", "right"].entries()) programme.drop(`W${i}_${eye}.jpg`, fs.readFileSync(large[2 * i + j]));
    const isThere = ({ patient, advice }) => patient === `W${i}` && !advice.some((text) => text.endsWith("missing"));
    await until(async () => (await lead.get("arrivals")).latest.some(isThere) || void (await new Promise((resolve) => setTimeout(resolve, 175))));
  });
  await report("search", 20, (i) => lead.get("search", { text: `N${137 * i}` }));
  await report("worklist", 20, (i) => lead.get("queue", { first: 500 * i }));
  await report("summary", 5, () => lead.get("summary"));
  await report("arrivals", 20, () => lead.get("arrivals"));
  await report("visit", 20, (i) => lead.get("visit", { case: 1 + i }));
  const download = async (address) => {
    const response = await lead.ask("GET", address);
    if (!response.ok) throw new Error(await response.text());
    await response.arrayBuffer();
  };
  await report("result as PDF", 20, (i) => download(`/result.pdf?case=${1 + i}`));
} else {
  await programme.start({ outbox: "" });
  const memory = await simulateMonth(programme, exams, programme.blurred(exams[0].left), 2000, 20);
  console.log(`2,000 visits have the results of screen. The server's MB before each kill: ${memory.map((kB) => Math.round(kB / 1000)).join(" ")}`);
}
for (const end of ends) await end();
