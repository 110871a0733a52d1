import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { browserFor, Grader } from "./grader.js";
import { clinic, records, saccade, Study, until } from "./program.js";

const listed = (grader) => grader.page.locator("#items button").evaluateAll((buttons) => buttons.map((button) => [...button.children].map((part) => part.textContent)));

async function inReview(study) {
  const grader = await Grader.at(study, `${(await study.serve()).link}#review`, "Grader A");
  await grader.current();
  return grader;
}

test("the most suspect exam comes first, with its lesions outlined", async (t) => {
  const study = new Study(t).addEyes(12);
  const ana = await inReview(study);
  const highest = study.exported("--scores").sort((a, b) => b.score - a.score)[0];
  assert.equal(await ana.current(), highest.case);
  const ink = () =>
    ana.page.evaluate(() =>
      [...document.querySelectorAll("#panes canvas")].some((canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return data.some((red, i) => i % 4 === 0 && red < 30 && data[i + 2] > 230);
      }),
    );
  await until(ink);
  await until(async () => (await ana.page.locator("#panes figcaption").allTextContents()).every((text) => text.includes("|")));
  await ana.screenshot("review");
  await ana.press("l");
  assert.equal(await ink(), false);
});

test("a disagreement trains at once, ranks the list again and shows in the exports", async (t) => {
  const study = new Study(t).addRows(1000);
  study.run("set", "--audit-share", 0);
  study.teach("-n", 30).teach("-n", 30);
  const ana = await inReview(study);
  const before = await listed(ana);
  const id = await ana.current();
  const model = study.status().model.number;
  await ana.press("d");
  await ana.sees("#message", new RegExp(`Model ${model + 1} has learned from it`));
  assert.notDeepEqual((await listed(ana)).slice(0, 40), before.slice(1, 41));
  assert.deepEqual(study.log().slice(60).map((row) => [row.case, row.grade, row.strategy, row.blinded]), [[id, "normal", "review", "no"]]);
  const download = await ana.page.evaluate(async () => (await fetch("scores.csv")).text());
  assert.deepEqual(records(download), study.exported("--scores"));
  assert.deepEqual(records(download).filter((row) => row.case === id).map((row) => [row.decision, row.reason]), [["normal", "graded by a physician: normal"]]);

  await ana.page.locator("#list-decided").click();
  await ana.sees("#items", new RegExp(`^${id}[\\d.]+Physician: normal · model: `));
  await ana.page.locator("#list-open").click();
  await ana.sees("#items", /▲ suspect/);

  await ana.press("p");
  await ana.page.locator("#model-list").selectOption(String(model));
  await ana.screenshot("models");
  await ana.press("Enter");
  await ana.sees("#model", new RegExp(`Model ${model}, pinned`));
  assert.equal(study.status().pinned, model);
  assert.deepEqual((await listed(ana)).slice(0, 40), before.slice(1, 41));
});

test("a correction in a video clears the other event like it, and keeps the bleeding", async (t) => {
  const study = new Study(t);
  study.run("add", path.join(clinic, "drawn-first.csv"), path.join(clinic, "drawn-second.mp4"), "--encoder", "texture");
  const ana = await inReview(study);
  const events = async () => (await listed(ana)).filter(([, , state]) => state.startsWith("▲ suspect")).map(([title]) => title.match(/(\d+)–(\d+)/)?.slice(1).map(Number) ?? []);
  const covers = async (frame) => (await events()).some(([first, last]) => first <= frame && frame <= last);
  // Residue lies in frames 40 to 69 and 290 to 319, and bleeding in 170 to 194.
  assert.deepEqual([await covers(55), await covers(180), await covers(305)], [true, true, true]);

  const timeline = ana.page.locator("#timeline svg");
  await timeline.click({ position: { x: ((await timeline.boundingBox()).width * 55) / 400, y: 30 } });
  const [first, last] = (await ana.sees("#case", /drawn-second.mp4 · frames [34]\d–\d\d /)).match(/(\d+)–(\d+)/).slice(1).map(Number);
  assert.ok((await ana.page.locator("#strip button").count()) >= 5);
  await ana.screenshot("video");
  await ana.press("d");
  await ana.sees("#message", /has learned from it/);
  assert.deepEqual([await covers(55), await covers(180), await covers(305)], [false, true, false]);
  const corrected = study.log().filter((row) => row.strategy === "review");
  assert.ok(corrected.length > 20 && corrected.every((row) => row.grade === "normal"));
  assert.deepEqual([corrected[0].case, corrected.at(-1).case], [`drawn-second.mp4#${first}`, `drawn-second.mp4#${last}`]);

  await ana.press("z");
  await until(() => covers(305));
  assert.equal(study.log().filter((row) => row.strategy === "review").length, 0);
});

test("a frame is graded among its neighbours, unless its video has changed", async (t) => {
  const study = new Study(t);
  const video = path.join(study.folder, "v.mp4");
  fs.copyFileSync(path.join(clinic, "drawn-second.mp4"), video);
  study.run("add", study.write("frames.csv", "video,start,end\nv.mp4,100,300\n"));
  const ana = await Grader.at(study, (await study.serve()).link, "Grader A");
  const frame = Number((await ana.current()).split("#")[1]);
  const near = [-2, -1, 0, 1, 2].map((step) => frame + step).filter((one) => one >= 100 && one <= 300);
  assert.deepEqual(await ana.page.locator("#strip button").allTextContents(), near.map((one) => (one === frame ? `◆ ${one}` : String(one))));
  await ana.press(frame < 300 ? "." : ",");
  await ana.sees("#panes figcaption", new RegExp(`Frame ${frame < 300 ? frame + 1 : 299} `));
  await ana.screenshot("frame");
  await ana.press("0");
  await ana.sees("#message", /That was a neighbour/);
  await ana.press("1");
  await ana.saved();
  assert.deepEqual(study.log().map((row) => [row.case, row.grade]), [[`v.mp4#${frame}`, "suspect"]]);

  fs.copyFileSync(path.join(clinic, "drawn-first.mp4"), video);
  await until(async () => (await ana.grade(1, () => "s"), await ana.current(), /moved or changed/.test(await ana.text("#panes"))));
});

test("Agree keeps a decided grade, and choosing the pinned model again keeps its threshold", async (t) => {
  const study = new Study(t).addEyes(12);
  study.run("set", "--threshold", 0.25);
  const ana = await inReview(study);
  const [id] = await ana.grade(1, () => 3);
  await ana.sees("#list-decided", "Decided 1");
  await ana.choose(id, "decided");
  for (const key of ["a", "d"]) {
    await ana.press(key);
    await ana.sees("#message", /stays 3/);
  }
  await ana.press("p");
  const pinned = ana.page.waitForResponse(/api\/pin/);
  await ana.page.getByRole("button", { name: "Use it" }).click();
  await pinned;
  assert.deepEqual([study.log().map((row) => row.grade), study.status().model.threshold], [["3"], 0.25]);
});

test("the report's search puts an exact id first, and each referred card has a reason", async (t) => {
  const study = new Study(t).addRows(300).teach("-n", 60);
  saccade("screen", study.write("new.csv", "case,a,b,c,d\nn1,-1,-1,0,0\nn10,3,3,0,0\nn11,2,2,0,0\nn2,3,,0,0"), "--study", study.path, "-o", study.at("out"));
  const page = await (await browserFor(study)).newPage();
  await page.goto(`file://${study.at("out", "report.html")}`);
  await page.locator("#search").fill("N1");
  const cards = await page.locator("#exams > *").allTextContents();
  assert.deepEqual(cards.map((text) => text.includes("n10") || text.includes("n11")), [false, true, true]);
  for (const text of cards.slice(1)) assert.match(text, /reaches the threshold/);
});

test("a table that the page gives for download keeps its accents in Excel", async (t) => {
  const study = new Study(t).addRows(100, { prefix: "Zoë-" }).teach("-n", 30);
  const { link } = await study.serve("--port", 0);
  const bytes = Buffer.from(await (await fetch(link.replace("/?", "/grades.csv?"))).arrayBuffer());
  assert.match(bytes.toString(), /^\uFEFFcase,[^]*Zoë-/);
  study.run("teach", study.write("back.csv", bytes));
});

test("the video report says how much of an event a physician graded", async (t) => {
  const study = new Study(t);
  const video = path.join(clinic, "drawn-second.mp4");
  study.run("add", path.join(clinic, "drawn-first.csv"), video);
  study.run("set", "--pin");
  const output = path.join(study.folder, "out");
  const screen = () => saccade("screen", video, "--study", study.path, "-o", output);
  const teach = (...frames) => study.run("teach", study.write("sheet.csv", ["case,label", ...frames.map((frame) => `drawn-second.mp4#${frame},1`)].join("\n")));
  const page = await (await browserFor(study)).newPage();
  const captions = async () => (screen(), await page.goto(`file://${output}/report.html`), (await page.locator(".events figcaption").allTextContents()).join());
  screen();
  const [event] = records(fs.readFileSync(path.join(output, "events.csv"), "utf8")).filter((row) => row.kind === "suspect" && row.end - row.start > 5);
  teach(event.peak_frame);
  assert.match(await captions(), /^(?!.*Graded by a physician).*A physician graded 1 of its \d+ referred frames/);
  teach(...Array.from({ length: event.end - event.start + 1 }, (_, i) => Number(event.start) + i));
  assert.match(await captions(), /Graded by a physician/);
});
