// A programme's month: two cameras, returning patients, retakes, late eyes, duplicates and kills.

import assert from "node:assert/strict";
import fs from "node:fs";
import { saccade, seeded, until } from "./program.js";

/** Checks that each visit ends with one current result, which is that of `screen`. Gives the server's resident kB before each kill.
 * `exams` are {left, right}, and `poor` is a shot that cannot be graded.
 */
export async function simulateMonth(programme, exams, poor, count, kills) {
  const random = seeded(11);
  const camera = await programme.hire("Camera 2", "device");
  const [visits, late, memory] = [[], [], []];
  const patients = Math.ceil(0.8 * count);
  const deliver = async ({ patient, date, watched }, eye, file, shot = "") => {
    if (watched) programme.drop(`${date}/${patient}_${eye}${shot}.jpg`, fs.readFileSync(file), date);
    else await camera.send({ patient, date, camera: "Camera 2", [eye]: file });
  };
  for (let i = 0; i < count; ++i) {
    const { left, right } = exams[((i % patients) + (i < patients ? 0 : 1)) % exams.length];
    const visit = { patient: `P${i % patients}`, date: `2026-03-${String(1 + Math.floor((30 * i) / count)).padStart(2, "0")}`, watched: random() < 0.5, shots: [["left", left], ["right", right]] };
    visits.push(visit);
    if (random() < 0.1) {
      visit.shots.unshift(["left", poor]);
      await deliver(visit, "left", poor, "_1");
    }
    await deliver(visit, "left", left);
    if (random() < 0.1) late.push(() => deliver(visit, "right", right));
    else await deliver(visit, "right", right);
    if (random() < 0.1) await deliver(visit, "left", left, "_2");
    if (random() < 0.1) await late.shift()?.();
    if ((i + 1) % Math.floor(count / kills) > 0) continue;
    await new Promise((resolve) => setTimeout(resolve, 150 * random()));
    memory.push(Number(fs.readFileSync(`/proc/${programme.pid}/status`, "utf8").match(/VmRSS:\s*(\d+)/)[1]));
    await programme.kill();
    await programme.start({ outbox: "" });
  }
  for (const eye of late) await eye();

  const idOf = ({ patient, date }) => `${patient}_${date}`;
  const open = (visit) => programme.lead.ask("GET", `/api/visit?id=${idOf(visit)}`).then((one) => (one.ok ? one.json() : {}));
  for (const visit of visits) {
    await until(async () => (await open(visit)).photos?.length === visit.shots.length, idOf(visit));
  }
  const outcomes = new Map();
  for (const visit of visits) {
    const now = await open(visit);
    outcomes.set(idOf(visit), now.outcome);
    assert.equal(now.result, now.history.at(-1).result);
    assert.equal(now.visits.length, visits.filter((one) => one.patient === visit.patient).length);
  }
  const rows = visits.flatMap((visit) => visit.shots.map(([eye, file]) => [file, idOf(visit), eye]));
  saccade("screen", programme.write("all.csv", ["image,exam,eye", ...rows].join("\n")), "--study", programme.path, "-o", programme.at("screened"));
  assert.deepEqual(outcomes, new Map(programme.table("screened", "scores.csv").map((row) => [row.case, row.outcome])));
  assert.equal(programme.status().cases, count);
  return memory;
}
