import assert from "node:assert/strict";
import test from "node:test";
import { Grader } from "./grader.js";
import { records, Study } from "./program.js";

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
  await reviewer.sees("#withheld", /90 cases/);
  assert.deepEqual((await reviewer.page.locator("#items span:first-child").allTextContents()).filter((id) => sample.has(id)), []);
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
