import assert from "node:assert/strict";
import test from "node:test";
import { Grader } from "./grader.js";
import { Study, until } from "./program.js";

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

test("kappa pairs grades by grader, whoever came first", async (t) => {
  const study = new Study(t).addRows(12);
  study.run("set", "--double-grade", 1);
  const { link } = await study.serve();
  // A refers eight cases and B four of those: agreement is 8/12, and 4/9 by chance.
  const limits = { "Grader A": 8, "Grader B": 4 };
  const graders = [await Grader.at(study, link, "Grader A"), await Grader.at(study, link, "Grader B")];
  const done = graders.map(() => 0);
  await until(async () => {
    for (const [i, grader] of graders.entries()) done[i] += (await grader.grade(1, (id) => Number(Number(id.slice(1)) * 5 % 12 < limits[grader.name]))).length;
    return done.every((count) => count === 12);
  });
  for (const grader of graders) await grader.saved();
  assert.equal(new Set(study.log().filter((row) => row.strategy === "second").map((row) => row.grader)).size, 2);
  await graders[0].press("o");
  await graders[0].sees("#agreement", /agreed on 8 of 12 cases. Kappa: 0.400 /);
});

test("the case of an accented letter does not make two graders, and Escape signs nobody in", async (t) => {
  const study = new Study(t).addRows(6);
  study.run("set", "--double-grade", 1);
  const { link } = await study.serve();
  const grader = await Grader.at(study, link, "Émile");
  assert.equal((await grader.grade(3)).length, 3);
  await grader.current();
  await grader.write("ask again");
  await grader.become("éMILE");
  const [rest, notes] = [[], []];
  for (; await grader.current(); rest.push(...(await grader.grade(1)))) notes.push(await grader.note());
  assert.deepEqual([rest.length, notes.filter(Boolean)], [3, ["ask again"]]);
  await grader.saved();
  assert.equal(study.status().agreement.pairs, 0);

  await grader.page.locator("#grader").click();
  await grader.page.locator("#name").fill("Someone else");
  await grader.press("Escape", "o");
  await grader.sees("#agreement", /No case/);
  assert.equal(await grader.text("#grader"), "éMILE");
  grader.page = await grader.context.newPage();
  await grader.page.goto(link);
  await grader.page.locator("#name").waitFor();
  await grader.press("Escape");
  await until(async () => (await grader.page.locator("#name").inputValue()) === "");
  assert.deepEqual([await grader.text("#grader"), await grader.page.locator("#name").isVisible()], ["", true]);
});
