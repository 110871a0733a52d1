import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";
import { Grader } from "./grader.js";
import { writeVideo } from "./pictures.js";
import { needsMobilenet, refusal, saccade, Study, until } from "./program.js";

const at = (grader, frame) => grader.sees("#video-place", new RegExp(`^Frame ${frame} .*paused`));

async function goTo(grader, frame) {
  await grader.page.locator("#scrub").fill(String(frame));
  await at(grader, frame);
}

async function watchWhole(grader, length) {
  await goTo(grader, 0);
  await grader.press(" ");
  await at(grader, length - 1);
}

const events = (grader) => grader.page.locator("#moments .muted").allTextContents();
const hasEvents = (grader, ...wanted) => until(async () => String(await events(grader)) === String(wanted), `the events ${wanted}`);

function gradesOf(study, video, finding = undefined) {
  const last = new Map(study.log().filter((row) => row.finding === finding && row.case.startsWith(video)).map((row) => [Number(row.case.split("#")[1]), row.grade]));
  return Object.fromEntries(["normal", "suspect"].map((grade) => [grade, [...last.keys()].filter((frame) => last.get(frame) === grade).sort((a, b) => a - b)]));
}

const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);

test("an endoscopist goes from no model to exported clips", needsMobilenet(), async (t) => {
  const study = new Study(t);
  study.run("add", writeVideo(study.at("a.mp4"), 1, 120, [[20, 34, "bleeding"], [70, 84, "ulcer"]]), writeVideo(study.at("b.mp4"), 2, 120, [[50, 69, "bleeding"]]));
  const ana = await Grader.at(study, `${(await study.serve()).link}#videos`, "Grader A");
  for (const name of ["Bleeding", "ulcer"]) {
    await ana.page.locator("#finding-name").fill(name);
    await ana.press("Enter");
    await ana.sees("#transport", new RegExp(name, "i"));
  }
  await at(ana, 0);
  await ana.sees("#video-remark", /A model comes once/);
  await ana.press("+", "+", "+");
  await watchWhole(ana, 120);
  for (const [first, last, key] of [[20, 34, "1"], [70, 84, "2"]]) {
    await goTo(ana, first);
    await ana.press("i");
    await goTo(ana, last);
    await ana.press("o", key);
  }
  await ana.press("c");
  await ana.saved();
  assert.deepEqual(gradesOf(study, "a.mp4", "bleeding"), { suspect: range(20, 34), normal: [...range(0, 19), ...range(35, 119)] });
  assert.deepEqual(gradesOf(study, "a.mp4", "ulcer").suspect, range(70, 84));
  await ana.sees("#video-list", /a\.mp4100% of 120 frames/);

  await ana.page.locator("#video-list [title='b.mp4']").click();
  await until(async () => (await events(ana)).some((text) => text.includes("model")));
  await ana.page.locator("#list-shortlist").click();
  await ana.press("j");
  const peak = Number((await ana.sees("#video-place", /^Frame [1-9]/)).split(" ")[1]);
  assert.ok(peak >= 50 && peak <= 69, `${peak}`);
  await ana.screenshot("videos");
  await ana.press("a");
  await ana.saved();
  assert.deepEqual(gradesOf(study, "b.mp4", "bleeding").suspect.filter((frame) => frame > 0), [peak]);

  await goTo(ana, 50);
  await ana.press("i");
  await goTo(ana, 69);
  await ana.press("1");
  await watchWhole(ana, 120);
  await ana.press("c");
  await ana.saved();
  study.run("export", "--clips", study.at("clips"));
  const clips = study.table("clips", "clips.csv");
  assert.deepEqual(clips.map((row) => [row.video, row.start, row.end, row.finding, row.by].join()), [
    "a.mp4,20,34,bleeding,physician",
    "a.mp4,70,84,ulcer,physician",
    "b.mp4,50,69,bleeding,physician",
  ]);
  const probe = ["-v", "error", "-count_frames", "-show_entries", "stream=width,nb_read_frames,r_frame_rate", "-of", "csv=p=0"];
  assert.equal(execFileSync("ffprobe", [...probe, study.at("clips", clips[2].clip)], { encoding: "utf8" }).trim(), "128,10/1,40");
  assert.ok(fs.statSync(study.at("clips", clips[2].key_frame)).size > 1000);
  assert.match(refusal("export", study.path, "--clips", study.at("clips")), /new or empty/);

  const unseen = writeVideo(study.at("c.mp4"), 3, 100, [[10, 24, "ulcer"], [60, 74, "bleeding"]]);
  saccade("screen", unseen, "--study", study.path, "-o", study.at("out"), "--shortlist", 2);
  const best = (finding) => study.table("out", "events.csv").filter((row) => row.finding === finding).sort((a, b) => a.rank - b.rank)[0].peak_frame;
  assert.ok(range(10, 24).includes(Number(best("ulcer"))) && range(60, 74).includes(Number(best("bleeding"))));
  assert.equal(study.table("out", "shortlist.csv").length, 2);
  const truth = study.write("truth.csv", "video,start,end,label\nc.mp4,0,99,normal\nc.mp4,10,24,ulcer\nc.mp4,60,74,bleeding");
  const figures = JSON.parse(saccade("evaluate", study.at("out", "scores.csv"), truth, "--json")).findings.ulcer.events;
  assert.deepEqual([figures.events, figures.found, Math.round(figures.false_events_an_hour)], [1, 1, 360 * figures.false_events]);
});

test("events are trimmed, split and joined, and only what was watched is cleared", async (t) => {
  const study = new Study(t);
  study.run("add", writeVideo(study.at("a.mp4"), 1, 100, []), "--encoder", "texture");
  const ana = await Grader.at(study, `${(await study.serve()).link}#videos`, "Grader A");
  await at(ana, 0);
  await ana.press(".");
  await at(ana, 1);
  await goTo(ana, 40);
  await ana.press("i");
  await goTo(ana, 60);
  await ana.press("1");
  await hasEvents(ana, "frames 40–60 · physician");
  // A pinned threshold of 1 keeps the model's own events out of it.
  study.run("set", "--threshold", 1);
  const steps = [[43, "b", "43–60"], [65, "e", "43–65"], [50, "s", "43–49", "51–65"], [44, "m", "43–65"], [44, "z", "43–49", "51–65"]];
  for (const [frame, key, ...spans] of steps) {
    await goTo(ana, frame);
    await ana.press(key);
    await until(async () => String((await events(ana)).filter((text) => text.includes("physician"))) === String(spans.map((span) => `frames ${span} · physician`)));
  }
  await ana.press("c");
  await ana.saved();
  assert.deepEqual(gradesOf(study, "a.mp4").normal, [0, 1, 40, 41, 42, 50]);
});

test("a reserved video is read blind, and then measures events", async (t) => {
  const study = new Study(t);
  study.run("set", "--encoder", "texture", "--audit-share", 0.5);
  study.run("add", ...range(1, 20).map((i) => writeVideo(study.at(`v${i}.mp4`), i, 20, [[5, 9, "bleeding"]])));
  const server = await study.serve();
  const ana = await Grader.at(study, `${server.link}#videos`, "Grader A");
  await at(ana, 0);
  const rows = await ana.page.locator("#video-list button").evaluateAll((buttons) => buttons.map((one) => [one.title, one.textContent.includes("reserve")]));
  const pool = rows.filter(([, reserved]) => !reserved).map(([name]) => `${name},0,19,0\n${name},5,9,1`);
  study.run("teach", study.write("sheet.csv", ["video,start,end,label", ...pool].join("\n")));
  const [reserved] = rows.find(([, is]) => is);
  await ana.page.locator(`#video-list [title='${reserved}']`).click();
  await ana.sees("#video-remark", /audit's reserve/);
  assert.deepEqual(await events(ana), []);
  await ana.press("+", "+");
  await watchWhole(ana, 20);
  await goTo(ana, 5);
  await ana.press("i");
  await goTo(ana, 9);
  await ana.press("1", "c");
  await ana.saved();
  const { events: figures } = study.status().audit;
  assert.deepEqual([figures.videos, figures.events, figures.found], [1, 1, 1]);
});
