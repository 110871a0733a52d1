import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { Grader } from "./grader.js";
import { clinic, Study, until } from "./program.js";

/** Of the first pane: how far red is from green, and the mean step in green between nearby pixels. */
const looks = (page) =>
  page.evaluate(() => {
    const canvas = document.querySelector("#panes canvas");
    const { data } = canvas.getContext("2d").getImageData(canvas.width / 2 - 150, canvas.height / 2 - 150, 300, 300);
    let [colour, detail] = [0, 0];
    for (let i = 16; i < data.length; i += 4) {
      colour += Math.abs(data[i] - data[i + 1]) / 90_000;
      detail += Math.abs(data[i + 1] - data[i - 15]) / 90_000;
    }
    return { colour, detail };
  });

test("a whole run from the keyboard logs every grade once, and never shows the model's opinion", async (t) => {
  const study = new Study(t).addEyes(24);
  const ana = await Grader.at(study, (await study.serve()).link, "Grader A");
  const answers = [];
  ana.page.on("response", (response) => /deal|grade/.test(response.url()) && response.text().then((text) => answers.push(text), () => {}));
  await ana.current();
  assert.deepEqual((await ana.page.locator("#panes figcaption").allTextContents()).map((text) => text.split(" ")[0]), ["Right", "Left"]);
  await ana.screenshot("grade");

  const graded = await ana.grade(100);
  await ana.saved();
  const status = study.status();
  assert.equal(graded.length, 24 - status.reserved);
  assert.deepEqual(
    study.log().map((row) => [row.case, Number(row.grade), row.grader, row.strategy, row.blinded]),
    graded.map((id) => [id, study.truth.get(id), "Grader A", "varied", "yes"]),
  );
  assert.equal(status.model.suspect + status.model.normal, graded.length);
  assert.ok(answers.length > graded.length);
  assert.doesNotMatch(answers.join(), /score|suspect|quality|status/);
});

test("a change of camera is a notice on the page", async (t) => {
  const study = new Study(t).addRows(200).addRows(100, { prefix: "q", shift: 3 });
  const ana = await Grader.at(study, (await study.serve()).link, "Grader A");
  await ana.sees("#notices-text", /100 new cases .* change of camera/);
  await ana.current();
  await ana.screenshot("notice");
  await ana.page.locator("#notices-close").click();
  assert.ok(await ana.page.locator("#notices").isHidden());
});

test("undo, skip, notes and a key that is held down", async (t) => {
  const study = new Study(t).addRows(200);
  const ana = await Grader.at(study, (await study.serve()).link, "Grader A");
  const [first, second] = await ana.grade(2, () => 1);
  await ana.press("z");
  assert.equal(await ana.current(), second);
  await ana.press("z");
  assert.equal(await ana.current(), first);
  await ana.saved();
  assert.deepEqual([study.log(), study.status().graded, study.status().model.suspect], [[], 0, 0]);

  await ana.press("n");
  await ana.page.keyboard.type("=1+1, seen at 10");
  await ana.press("Enter", "0");
  assert.equal(await ana.current(), second);
  await ana.press("s");
  const third = await ana.current();
  for (let repeat = 0; repeat < 4; ++repeat) await ana.page.keyboard.down("u");
  await ana.page.keyboard.up("u");
  await ana.saved();
  await ana.screenshot("table");
  assert.deepEqual(study.log().map((row) => [row.case, row.grade, row.note]), [[first, "normal", "'=1+1, seen at 10"], [third, "ungradable", ""]]);
  assert.ok(!(await ana.grade(15)).includes(second));
});

test("the model's opinion comes only after the grade, and a change is then unblinded", async (t) => {
  const study = new Study(t).addRows(200).teach("-n", 30);
  const ana = await Grader.at(study, (await study.serve()).link, "Grader A");
  await ana.current();
  await ana.press("m");
  await ana.sees("#message", /stays hidden/);
  const [id] = await ana.grade(1);
  await ana.press("m");
  await ana.sees("#message", /model \d+ says (suspect|normal) \([01]\.\d\d\)/);
  await ana.press("z", "u");
  await ana.saved();
  assert.deepEqual(study.log().slice(30).map((row) => [row.case, row.grade, row.blinded]), [[id, "ungradable", "no"]]);
});

test("red-free, contrast, and zoom into a large photograph's own pixels", async (t) => {
  const study = new Study(t);
  const drawn = path.join(clinic, "drawn-photos", fs.readdirSync(path.join(clinic, "drawn-photos"))[0]);
  execFileSync("ffmpeg", ["-v", "error", "-i", drawn, "-vf", "scale=-2:2400", path.join(study.folder, "large.png")]);
  study.run("add", path.join(study.folder, "large.png"));
  const ana = await Grader.at(study, (await study.serve()).link, "Grader A");
  await ana.current();
  const plain = await looks(ana.page);
  assert.ok(plain.colour > 30);
  await ana.press("r");
  assert.equal((await looks(ana.page)).colour, 0);
  await ana.press("r", "c");
  assert.ok((await looks(ana.page)).detail > 1.8 * plain.detail);
  await ana.screenshot("contrast");

  const full = ana.page.waitForResponse(/full=1/);
  await ana.press("c", "+", "+", "+", "+");
  await ana.sees("#panes figcaption", /×5\.1 · full resolution/);
  assert.equal((await full).headers()["content-type"], "image/jpeg");
  const zoomed = await looks(ana.page);
  await ana.press("ArrowLeft", "ArrowLeft");
  await until(async () => (await looks(ana.page)).detail !== zoomed.detail);
  await ana.press("f");
  await until(async () => (await looks(ana.page)).detail === plain.detail);
});

test("a photograph that was replaced is not shown, and its exam cannot be cleared", async (t) => {
  const study = new Study(t).addEyes(1);
  const [left, right] = fs.readdirSync(path.join(study.folder, "drawn-photos")).map((name) => path.join(study.folder, "drawn-photos", name));
  fs.copyFileSync(right, left);
  const ana = await Grader.at(study, (await study.serve()).link, "Grader A");
  await ana.current();
  await ana.sees("#panes", /moved or changed/);
  await ana.press("0");
  await ana.sees("#message", /cannot be shown/);
  await ana.press("u");
  await ana.saved();
  assert.deepEqual(study.log().map((row) => row.grade), ["ungradable"]);
});

test("on a tablet everything fits, fingers pinch, and a tap straight after a flick grades", async (t) => {
  const study = new Study(t).addEyes(3);
  const ana = await Grader.at(study, (await study.serve()).link, "Grader A", { viewport: { width: 820, height: 1100 }, hasTouch: true, isMobile: true });
  const id = await ana.current();
  await ana.screenshot("tablet");
  for (const button of await ana.page.locator("button:visible").all()) {
    const { x, y, width, height } = await button.boundingBox();
    assert.ok(height >= 44 && x + width <= 820 && y + height <= 1100, await button.textContent());
  }
  const touch = await ana.context.newCDPSession(ana.page);
  const fingers = (type, gap) => touch.send("Input.dispatchTouchEvent", { type, touchPoints: gap ? [{ x: 200 - gap, y: 400, id: 0 }, { x: 200 + gap, y: 400, id: 1 }] : [] });
  await fingers("touchStart", 30);
  await fingers("touchMove", 60);
  await fingers("touchMove", 90);
  await fingers("touchEnd");
  await ana.sees("#panes figure:first-child figcaption", /×3\.0/);
  const flick = ["touchStart", "touchMove", "touchMove", "touchMove", "touchEnd"];
  const start = Date.now() / 1000;
  for (const [step, type] of flick.entries()) {
    await touch.send("Input.dispatchTouchEvent", { type, timestamp: start + step / 100, touchPoints: type === "touchEnd" ? [] : [{ x: 200, y: 300 + 50 * step }] });
  }
  await ana.page.getByRole("button", { name: "Moderate" }).tap();
  await ana.sees("#message", /graded 2/);
  await ana.saved();
  assert.deepEqual(study.log().map((row) => [row.case, row.grade]), [[id, "2"]]);
  await ana.press("w");
  await ana.sees("#items", /drawn/);
  await ana.current();
  await ana.screenshot("tablet-review");
});
