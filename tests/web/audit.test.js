import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { Grader } from "./grader.js";
import { clinic, records, Study, until } from "./program.js";

test("the page draws an audit, hides it among other cases, and says what it shows", async (t) => {
  const study = new Study(t).addRows(1000).teach("-n", 30).teach("-n", 30);
  const { link } = await study.serve();
  const ana = await Grader.at(study, `${link}#overview`, "Grader A");
  await ana.sees("#proof", /Not shown: there is no audit/);
  await ana.page.locator("#draw-size").fill("90");
  await ana.press("Enter");
  await ana.sees("#proof", /0 of the audit's 90 cases/);
  const sample = new Set(records(study.run("next", "--audit")).map((row) => row.case));
  assert.equal(sample.size, 90);

  const reviewer = await Grader.at(study, `${link}#review`, "Grader B");
  const hidden = study.exported("--scores").filter((row) => sample.has(row.case) && row.score < 0.9).map((row) => row.case);
  await reviewer.sees("#withheld", new RegExp(`${hidden.length} cases`));
  assert.deepEqual((await reviewer.listed()).filter((id) => hidden.includes(id)), []);
  await reviewer.page.close();

  const shapes = new Set();
  ana.page.on("response", async (response) => {
    if (!/deal$/.test(response.url())) return;
    for (const view of (await response.json().catch(() => ({}))).cases ?? []) shapes.add(Object.keys(view).join());
  });
  await ana.press("g");
  const graded = [];
  while (graded.filter((id) => sample.has(id)).length < 90) graded.push(...(await ana.grade(1)));
  const early = graded.slice(0, 60).filter((id) => sample.has(id)).length;
  assert.ok(early > 10 && early < 50, `${early} of the first 60 were the audit's`);
  assert.equal(shapes.size, 1);

  await ana.press("o");
  await ana.sees("#proof", /^Shown on 90 random cases/);
  const { audit } = study.status();
  await ana.sees("#figures tr:first-child", `Sensitivity${audit.sensitivity.estimate.toFixed(3)}${audit.sensitivity.low.toFixed(3)}–${audit.sensitivity.high.toFixed(3)}`);
  await ana.sees("#subject", new RegExp(`Model ${audit.model} \\(${audit.model_hash}\\) at threshold`));
  await ana.screenshot("overview");
  const report = await ana.context.newPage();
  await report.goto(new URL("report", link).href);
  assert.equal(await report.locator(".verdict").textContent(), audit.summary);
  const folder = process.env.SACCADE_SCREENSHOTS;
  const printed = await report.pdf({ format: "A4", path: folder && `${folder}/report.pdf` });
  assert.match(printed.toString("latin1"), /\/Count 1\b/);

  await ana.page.locator("#threshold").focus();
  await ana.press("Home");
  await ana.sees("#figures tr:nth-child(2)", /^Specificity0\.000/);
  await ana.sees("#proof", /^Not shown: a threshold that is picked on this audit/);
  await ana.page.locator("#use-threshold").click();
  await ana.sees("#draw-button", "Draw an audit");
  const { audit: picked } = study.status();
  assert.deepEqual([picked.shown, picked.state, picked.sensitivity.estimate, picked.specificity.estimate], [false, "chosen on the audit", 1, 0]);
});

test("the overview gives notice of new cases that are unlike the old", async (t) => {
  const study = new Study(t).addRows(300).addRows(100, { prefix: "same" });
  const ana = await Grader.at(study, `${(await study.serve()).link}#overview`, "Grader A");
  await ana.sees("#advice", /Keep grading/);
  assert.ok(await ana.page.locator("#new-cases").isHidden());
  study.addRows(60, { prefix: "other", shift: 1.5 });
  await ana.press("o");
  await ana.sees("#new-cases", /The 60 new cases since .* do not resemble/);
  await ana.screenshot("notice");
});

const waiting = (study) => records(study.run("next", "--audit")).map((row) => row.case);
const audited = (t) => new Study(t).addRows(1000).teach("-n", 30).teach("-n", 30).teach("--audit", "-n", 90);
const inOverview = async (study, name = "Grader A") => Grader.at(study, `${(await study.serve()).link}#overview`, name);

test("a draw after a finished audit asks first, keeps that audit, and can be cancelled until its first grade", async (t) => {
  const study = audited(t);
  const finished = study.status().audit;
  const ana = await inOverview(study);
  const draw = async (answer) => {
    await ana.page.locator("#draw-size").fill("20");
    await ana.page.locator("#draw-button").click();
    await ana.sees("#question-title", /finished/);
    await ana.screenshot("draw-again");
    await ana.page.locator("#question").getByRole("button", { name: answer }).click();
  };
  await ana.sees("#proof", finished.summary);
  await draw("Cancel");
  assert.deepEqual(study.status().audit, finished);
  await draw("Draw");
  await ana.sees("#proof", /90 of the audit's 110 cases/);
  assert.ok((await ana.text("#earlier")).endsWith(finished.summary));
  await ana.screenshot("earlier-audit");
  await ana.page.locator("#cancel-draw").click();
  await ana.sees("#proof", finished.summary);
  assert.deepEqual(study.status().audit, finished);

  study.run("set", "--threshold", 0.3);
  await ana.sees("#draw-button", "Draw an audit");
  await draw("Draw");
  await ana.sees("#proof", /0 of the audit's 20 cases/);
  study.teach("--audit", "-n", 1);
  await ana.page.locator("#cancel-draw").waitFor({ state: "hidden" });
  const [kept] = study.status().audit.earlier;
  assert.deepEqual([kept.summary, kept.auc, kept.ppv], [finished.summary, finished.auc, finished.ppv]);
  await ana.page.goto(new URL("report", ana.page.url()).href);
  assert.ok((await ana.text(".earlier")).includes(finished.summary));
  await ana.screenshot("report-earlier");
});

test("urgent cases stay on the worklist in an audit, and stay in its sample for another grader", async (t) => {
  const study = new Study(t).addRows(200).teach("-n", 30).teach("-n", 30);
  study.run("next", "--audit");
  const sample = waiting(study);
  const urgent = study.exported("--scores").filter((row) => sample.includes(row.case) && row.score >= 0.9).map((row) => row.case);
  assert.ok(urgent.length > 0);
  const { link } = await study.serve();
  const [ana, ben] = [await Grader.at(study, `${link}#overview`, "Grader A"), await Grader.at(study, link, "Grader B")];
  await ana.sees("#narrower", /Urgent ones also stay on the worklist.*bias/);
  await ben.current();
  await ana.review();
  assert.deepEqual((await ana.listed()).filter((id) => sample.includes(id)).sort(), urgent.sort());
  await ana.choose(urgent[0]);
  await ana.press("a", "o");
  await ana.sees("#proof", new RegExp(`0 of the audit's ${sample.length} .* For ${urgent.length} of the others`));
  await until(async () => (await ben.grade(5), waiting(study).length === 0));
  assert.equal(study.status().audit.graded, sample.length);
});

for (const source of ["the worklist", "scores.csv"]) {
  test(`a lone grader is warned before ${source}, and is then not blind to what it showed`, async (t) => {
    const study = new Study(t).addRows(200).teach("-n", 30).teach("-n", 30);
    const ana = await inOverview(study);
    const look = () => (source === "scores.csv" ? ana.page.locator("#scores").click() : ana.press("w"));
    await look();
    await ana.sees("#question-title", /only grader/);
    await ana.screenshot("lone-grader");
    await ana.press("Escape");
    assert.deepEqual(await ana.listed(), []);
    await look();
    const download = source === "scores.csv" && ana.page.waitForEvent("download");
    await ana.page.locator("#question-yes").click();
    const seen = download ? records(fs.readFileSync(await (await download).path(), "utf8")).map((row) => row.case) : (await ana.current(), await ana.listed());

    const sample = waiting(study);
    const spoilt = sample.filter((id) => seen.includes(id));
    assert.ok(spoilt.length > 1);
    study.run("teach", study.write("sheet.csv", ["case,label", ...sample.map((id) => [id, study.truth.get(id)])].join("\n")), "--grader", "grader a");
    assert.deepEqual(study.log().filter((row) => row.blinded === "no").map((row) => row.case).sort(), spoilt.sort());
    assert.equal(study.status().audit.graded, sample.length - spoilt.length);
  });
}

test("a graded follow-up of an audited patient leaves the audit as it is", async (t) => {
  const study = new Study(t);
  const rows = (ids, grade) => ["case,group,a,b,grade", ...ids.map((i) => [`${grade}${i}`, `g${i}`, i % 7, i % 5, grade])].join("\n");
  study.run("add", study.write("first.csv", rows([...Array(200).keys()], "").replaceAll(/^\d/gm, "p$&")));
  const sample = waiting(study);
  const ana = await inOverview(study);
  const before = await ana.sees("#proof", new RegExp(`0 of the audit's ${sample.length} cases`));
  study.run("add", study.write("later.csv", rows(sample.slice(0, 5).map((id) => Number(id.slice(1))), "normal")));
  await ana.sees("#counts", /^Cases205/);
  assert.deepEqual([await ana.text("#proof"), waiting(study)], [before, sample]);
});

test("the area under the report's curve is its AUC, with ungradable exams in the audit", async (t) => {
  const study = new Study(t);
  study.run("set", "--audit-share", 0.9);
  const drawn = records(fs.readFileSync(path.join(clinic, "drawn-exams.csv"), "utf8"));
  // A third are too blurred to grade, whatever their score.
  const rows = drawn.map(({ image, exam, eye, grade }, i) => {
    study.truth.set(exam, Math.max(study.truth.get(exam) ?? 0, Number(grade)));
    if (i % 6 > 0) return [path.join(clinic, image), exam, eye];
    execFileSync("ffmpeg", ["-v", "error", "-i", path.join(clinic, image), "-vf", "gblur=sigma=12", path.join(study.folder, `${i}.png`)]);
    return [`${i}.png`, exam, eye];
  });
  study.run("add", study.write("eyes.csv", ["image,exam,eye", ...rows].join("\n")));
  study.teach("--audit");
  const { audit } = study.status();
  assert.ok(audit.ungradable_rate.estimate > 0);
  const ana = await inOverview(study);
  const areaOf = (curve) =>
    curve.evaluate((line) => {
      const numbers = (line.getAttribute("points") ?? line.getAttribute("d")).match(/[\d.]+/g).map(Number);
      const [xs, ys] = [0, 1].map((axis) => numbers.filter((_, i) => i % 2 === axis).map((value, _, all) => (value - all[0]) / (all.at(-1) - all[0])));
      return xs.slice(1).reduce((sum, x, i) => sum + ((x - xs[i]) * (ys[i] + ys[i + 1])) / 2, 0);
    });
  assert.ok(Math.abs((await areaOf(ana.page.locator("#roc .curve"))) - audit.auc.estimate) < 0.002);
  await ana.page.goto(new URL("report", ana.page.url()).href);
  assert.ok(Math.abs((await areaOf(ana.page.locator("svg .curve"))) - audit.auc.estimate) < 0.002);
});
