// A slip of the hand never lands on another patient.

import assert from "node:assert/strict";
import test from "node:test";
import { Grader } from "./grader.js";
import { Study, until } from "./program.js";

async function atWork(t, tab = "grade") {
  const study = new Study(t).addRows(200).teach("-n", 30);
  const ana = await Grader.at(study, `${(await study.serve()).link}#overview`, "Grader A");
  await (tab === "grade" ? ana.press("g") : ana.review());
  await ana.current();
  return { study, ana, logged: () => study.log().slice(30) };
}

for (const tab of ["grade", "review"]) {
  test(`in ${tab}, a double click and a held Enter give one grade each`, async (t) => {
    const { ana, logged } = await atWork(t, tab);
    const button = ana.page.locator('#answers [data-key="1"]');
    const first = await ana.current();
    await button.dblclick({ delay: 150 });
    const second = await ana.current();
    await button.focus();
    for (let repeat = 0; repeat < 3; ++repeat) await ana.current().then(() => ana.page.keyboard.down("Enter"));
    await ana.saved();
    assert.deepEqual(logged().map((row) => row.case), [first, second]);
  });
}

test("in grading, a note stays with its case through Backspace, Skip, Undo, another tab and another grader", async (t) => {
  const { ana, logged } = await atWork(t);
  const [graded] = await ana.grade(1);
  const noted = await ana.current();
  await ana.write("drusen?");
  await ana.press("Backspace");
  assert.deepEqual([await ana.current(), await ana.note()], [noted, "drusen?"]);
  await ana.press("s");
  assert.deepEqual([(await ana.current()) === noted, await ana.note()], [false, ""]);
  await ana.press("z", "z");
  assert.deepEqual([await ana.current(), await ana.note()], [graded, ""]);
  await ana.press("1");
  assert.deepEqual([await ana.current(), await ana.note()], [noted, "drusen?"]);

  const skipTo = (id) => until(async () => (await ana.current()) === id || (assert.equal(await ana.note(), ""), await ana.press("s")));
  await ana.press("o");
  await ana.become("Grader B");
  await ana.press("g");
  await skipTo(noted);
  assert.deepEqual([await ana.note(), await ana.text("#notes")], ["", "Grader A: drusen?"]);
  await ana.screenshot("note");
  await ana.become("Grader A");
  await ana.saved();
  await ana.page.reload();
  await skipTo(noted);
  assert.equal(await ana.note(), "drusen?");
  await ana.press("0");
  await ana.saved();
  assert.deepEqual(logged().map((row) => [row.case, row.note]), [[graded, ""], [noted, "drusen?"]]);
});

test("in review, a note stays with its case, and is shown once it is decided", async (t) => {
  const { ana, logged } = await atWork(t, "review");
  const [noted, other] = await ana.listed();
  await ana.page.locator("#note").fill("call her");
  await ana.choose(other);
  assert.equal(await ana.note(), "");
  await ana.press("a");
  await ana.sees("#list-decided", "Decided 31");
  await ana.choose(noted);
  assert.equal(await ana.note(), "call her");
  await ana.press("a");
  await ana.sees("#list-decided", "Decided 32");
  await ana.choose(noted, "decided");
  assert.deepEqual([await ana.note(), await ana.text("#notes")], ["", "Grader A: call her"]);
  assert.deepEqual(logged().map((row) => [row.case, row.note]), [[other, ""], [noted, "call her"]]);
});

for (const audit of [false, true]) {
  test(`a case whose opinion was shown comes again after two undos${audit ? ", in an audit too" : ""}`, async (t) => {
    const study = new Study(t).addRows(100).teach("-n", audit ? 100 : 30);
    if (audit) study.run("next", "--audit");
    const ana = await Grader.at(study, (await study.serve()).link, "Grader A");
    const pair = await ana.grade(2);
    await ana.press("m");
    await ana.sees("#message", /model \d+ says/);
    await ana.press("z", "z");
    await ana.saved();
    for (let deals = 0; deals < 2; ++deals) await ana.page.waitForResponse(/api\/progress/);
    assert.deepEqual(await ana.grade(2), pair);
    await ana.saved();
    assert.deepEqual(study.log().slice(-2).map((row) => [row.case, row.blinded]), [[pair[0], "yes"], [pair[1], "no"]]);
  });
}
