// An act replaces only what its grader saw, and the page follows the study.

import assert from "node:assert/strict";
import test from "node:test";
import { Grader } from "./grader.js";
import { Study, until } from "./program.js";

const gradesOf = (study, id) => study.log().filter((row) => row.case === id).map((row) => row.grade);
const teach = (study, id, grade) => study.run("teach", study.write("one.csv", `case,grade\n${id},${grade}\n`), "--grader", "Grader Z");

async function inReview(t) {
  const study = new Study(t).addRows(200).teach("-n", 30);
  const { link } = await study.serve();
  const ana = await Grader.at(study, `${link}#overview`, "Grader A");
  return { study, link, ana, id: await ana.review() };
}

test("an offline decision does not replace a newer one, and the header does not call it saved", async (t) => {
  const { study, ana, id } = await inReview(t);
  await ana.context.setOffline(true);
  await ana.write("looks fine");
  await ana.press("0");
  teach(study, id, "suspect");
  await ana.context.setOffline(false);
  await ana.sees("#refused", new RegExp(`Not saved: ${id} is normal. .*newer decision`));
  await ana.grade(1, () => "a");
  await ana.sees("#list-decided", "Decided 32");
  assert.deepEqual([gradesOf(study, id), await ana.text("#saving")], [["suspect"], "⚠ Not saved: 1 step"]);
  await ana.screenshot("refused");
  await ana.page.locator("#refused-close").click();
  await ana.choose(id, "decided");
  assert.equal(await ana.note(), "looks fine");
  await ana.press("0");
  await ana.saved();
  assert.deepEqual(gradesOf(study, id), ["suspect", "normal"]);
});

test("a second tab shows the first one's decision, and does not replace it", async (t) => {
  const { study, link, ana, id } = await inReview(t);
  const first = ana.page;
  await ana.open(`${link}#overview`);
  assert.equal(await ana.review(), id);
  await first.keyboard.press("1");
  await ana.sees("#opinion", /Physician: suspect, decided since you opened it/);
  assert.ok(!(await ana.listed()).includes(id));
  await ana.press("0");
  await ana.sees("#refused", /newer decision/);
  assert.deepEqual(gradesOf(study, id), ["suspect"]);
});

test("a late blind grade is a second opinion, and says so", async (t) => {
  const study = new Study(t).addRows(100);
  const ana = await Grader.at(study, (await study.serve()).link, "Grader A");
  const id = await ana.current();
  teach(study, id, "suspect");
  await ana.sees("#opinion", /This case has changed/);
  await ana.press("0");
  await ana.sees("#refused", /second opinion and replaces nothing/);
  assert.deepEqual([study.status().agreement.disputes, study.exported("--scores").find((row) => row.case === id)?.decision], [1, "suspect"]);
});

test("undoing and grading again does not unsettle a dispute", async (t) => {
  const study = new Study(t).addRows(1);
  study.run("set", "--double-grade", 1);
  const { link } = await study.serve();
  const graders = [];
  for (const [name, tab, key] of [["A", "grade", 0], ["B", "grade", 1], ["C", "disputes", 1]]) {
    const grader = await Grader.at(study, `${link}#${tab}`, name);
    await until(async () => (await grader.grade(1, () => key)).length > 0);
    await grader.saved();
    graders.push(grader);
  }
  const settled = study.log();
  for (const grader of graders.slice(0, 2)) {
    await grader.press("z");
    await grader.sees("#refused", /Not saved: undoing p0/);
    await grader.grade(1, () => 0);
    await grader.sees("#saving", "⚠ Not saved: 2 steps");
  }
  assert.deepEqual(study.log(), settled);
  await graders[2].press("z");
  await graders[2].grade(1, () => 0);
  await graders[2].saved();
  assert.deepEqual([gradesOf(study, "p0"), study.status().agreement.disputes], [["normal", "suspect", "normal"], 0]);
});

test("another user's pin shows at once, and a dialog that was open meanwhile does not replace it", async (t) => {
  const { study, link, ana } = await inReview(t);
  const ben = await Grader.at(study, `${link}#overview`, "Grader B");
  await ben.sees("#screening", /^Model \d+ learned/);
  await ben.press("p");
  await ben.page.locator("#model-list").waitFor();
  study.run("set", "--threshold", 0.25);
  await ana.sees("#model", /pinned · threshold 0.25/);
  await ben.sees("#screening", /set by hand/);
  await ben.page.getByRole("button", { name: "Use it" }).click();
  await ben.sees("#refused", /Someone else has changed this/);
  assert.equal(study.status().model.threshold, 0.25);
});

test("the page gives the advice of status as it changes, and says why nothing is left", async (t) => {
  const study = new Study(t).addRows(8);
  const { link } = await study.serve();
  const ana = await Grader.at(study, link, "Grader A");
  await ana.sees("#progress", `${study.status().advice} So far: 0 cases graded, 8 left to ask about.`);
  const ben = await Grader.at(study, link, "Grader B");
  await until(async () => (await ben.grade(3), await ben.saved(), study.log().length === 3));
  await ben.sees("#empty", /3 cases graded, 5 left.*\nOther graders have/);
  await ana.grade(5);
  await ana.saved();
  const { advice } = study.status();
  assert.match(advice, /too few/);
  await ana.sees("#empty", `Nothing is left for you to grade just now.\n\n${advice} So far: 8 cases graded, 0 left to ask about.`);
  await ana.screenshot("nothing-left");
});
