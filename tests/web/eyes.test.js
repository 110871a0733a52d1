// A grade covers only what was on the stage.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { Grader } from "./grader.js";
import { clinic, Study } from "./program.js";

const byEye = (study) => study.log().map((row) => [row.case, row.eye, row.grade]);
const decisionOn = (study, id) => study.exported("--scores").find((row) => row.case === id);
const onStage = async (grader) => (await grader.page.locator("#panes figcaption:visible").allTextContents()).map((text) => text.split(" ")[0]).join();

for (const tab of ["grade", "review"]) {
  test(`in ${tab}, an eye that is alone gets its own grade, the other follows, and the exam has the worst`, async (t) => {
    const study = new Study(t).addEyes(12);
    const ana = await Grader.at(study, `${(await study.serve()).link}#${tab}`, "Grader A");
    const id = await ana.current();
    await ana.press("e", "1", "z");
    assert.equal(await onStage(ana), "Right");
    await ana.press("4");
    assert.deepEqual([await ana.current(), await onStage(ana), await ana.text("#saving")], [id, "Left", "Waits for the left eye"]);
    await ana.screenshot(`one-eye-${tab}`);
    await ana.press("0");
    assert.notEqual(await ana.current(), id);
    await ana.saved();
    assert.deepEqual(byEye(study), [[id, "right", "4"], [id, "left", "0"]]);
    assert.equal(decisionOn(study, id).reason, "graded by a physician: 4");

    await ana.press("z");
    assert.equal(await ana.current(), id);
    await ana.press("2");
    await ana.saved();
    assert.deepEqual(byEye(study), [[id, "", "2"]]);
  });
}

test("one eye's grade is kept if the case is left, and a normal one clears nothing", async (t) => {
  const study = new Study(t).addEyes(3);
  const ana = await Grader.at(study, (await study.serve()).link, "Grader A");
  const first = await ana.current();
  await ana.press("e", "0", "s");
  const second = await ana.current();
  await ana.press("e", "e", "3", "o");
  await ana.saved();
  assert.deepEqual(byEye(study), [[first, "right", "0"], [second, "left", "3"]]);
  assert.doesNotMatch(decisionOn(study, first).reason, /physician/);
  assert.equal(decisionOn(study, second).decision, "suspect");
});

test("a grade is refused if a photograph arrived while the exam was on the stage", async (t) => {
  const study = new Study(t);
  const [left, right] = fs.readdirSync(path.join(clinic, "drawn-photos")).sort().map((name) => path.join(clinic, "drawn-photos", name));
  const add = (...rows) => study.run("add", study.write("eyes.csv", ["image,exam,eye", ...rows].join("\n")));
  add(`${left},x,left`);
  const ana = await Grader.at(study, (await study.serve()).link, "Grader A");
  await ana.current();
  add(`${left},x,left`, `${right},x,right`);
  await ana.press("0");
  await ana.sees("#refused", /photograph that you have not seen/);
  await ana.sees("#case", "x");
  assert.deepEqual([study.log(), await onStage(ana)], [[], "Right,Left"]);
});
