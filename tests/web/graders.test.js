import assert from "node:assert/strict";
import test from "node:test";
import { Grader } from "./grader.js";
import { Study } from "./program.js";

test("two graders at once never get the same case, in grading or in review", async (t) => {
  const study = new Study(t).addRows(400);
  const { link } = await study.serve();
  const graders = [await Grader.at(study, link, "Grader A"), await Grader.at(study, link, "Grader B")];
  const graded = (await Promise.all(graders.map((grader) => grader.grade(40)))).flat();
  for (const grader of graders) await grader.saved();
  assert.equal(new Set(graded).size, 80);
  assert.deepEqual(study.log().map((row) => row.case).sort(), graded.sort());

  const reviewed = await Promise.all(graders.map(async (grader) => (await grader.press("w"), grader.grade(8, () => "a"))));
  assert.equal(new Set([...graded, ...reviewed.flat()]).size, 96);
});

test("double grading gives kappa, and a third grader settles the disputes", async (t) => {
  const study = new Study(t).addRows(10);
  const { link } = await study.serve();
  const first = await Grader.at(study, link, "Grader A");
  await first.press("o");
  await first.sees("#agreement", /No case/);
  await first.page.locator("#double-share").selectOption("1");
  await first.page.waitForFunction(() => !document.getElementById("overview").inert);
  await first.press("g");
  const label = (id) => Number(id.slice(1)) % 2;
  assert.equal((await first.grade(10, label)).length, 10);
  await first.saved();

  // Of five normal and five suspect cases, one of each gets the other label: kappa is (0.8 - 0.5) / (1 - 0.5).
  const second = await Grader.at(study, link, "Grader B");
  for (let count = 0; count < 10; ) count += (await second.grade(1, (id) => (["p0", "p1"].includes(id) ? 1 - label(id) : label(id)))).length;
  await second.saved();
  const { agreement } = study.status();
  assert.deepEqual([agreement.pairs, agreement.agreed, agreement.disputes, agreement.kappa.estimate.toFixed(6)], [10, 8, 2, "0.600000"]);
  const decisions = () => study.exported("--scores").slice(0, 2).map((row) => row.decision);
  assert.deepEqual(decisions(), ["suspect", "suspect"]);

  await second.sees("#dispute-count", "(2)");
  await second.press("t");
  await second.sees("#empty", /No dispute waits for you/);
  const third = await Grader.at(study, link, "Grader C");
  await third.press("t");
  await third.sees("#opinion", /Other graders said (normal and suspect|suspect and normal)/);
  await third.screenshot("dispute");
  assert.deepEqual((await third.grade(5, () => 0)).sort(), ["p0", "p1"]);
  await third.saved();
  assert.deepEqual([decisions(), study.status().agreement.disputes], [["normal", "normal"], 0]);
});
