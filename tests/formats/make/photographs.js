// A study of drawn eyes that refers at moderate. Its threshold was set by hand after its audit.

import fs from "node:fs";
import { records } from "../../web/program.js";
import { ffmpeg } from "./ffmpeg.js";
import { History } from "./history.js";

const HEADER = ["image", "exam", "eye"];
/** The photographs of all other exams are gone by the time of a replay. The last has a spoiled shot. */
const KNOWN = ["drawn-001", "drawn-002", "drawn-045"];
const FRESH = "drawn-047";

export async function makePhotographs(folder, demo) {
  const truth = new Map();
  const tables = { known: [], new: [], gone: [] };
  for (const name of Object.keys(tables)) fs.mkdirSync(folder.path(name));
  for (const { image, exam, eye, grade } of records(demo.read("drawn-exams.csv"))) {
    const table = KNOWN.includes(exam) ? "known" : exam === FRESH ? "new" : "gone";
    // Most exams get one eye, to keep the study small.
    if (table !== "known" && eye === "left") continue;
    const file = `${table}/${exam}_${eye}.jpg`;
    ffmpeg(demo.path(image), ["-vf", "scale=640:-1", "-q:v", 5], folder.path(file));
    tables[table].push([file, exam, eye]);
    truth.set(exam, Math.max(truth.get(exam) ?? 0, Number(grade)));
  }
  const [[repeated]] = tables.known;
  fs.writeFileSync(folder.path("known/cut-short.jpg"), fs.readFileSync(folder.path(repeated)).subarray(0, 2000));
  tables.known.push([repeated, "repeated", "right"], ["known/cut-short.jpg", "cut-short", "left"]);
  truth.set("repeated", truth.get(KNOWN[0])).set("cut-short", 0);
  for (const [name, rows] of Object.entries(tables)) folder.writeTable(`${name}.csv`, [HEADER, ...rows]);

  const history = new History(folder, truth);
  history.run("set", "--refer-at", "moderate", "--seed", 2);
  history.run("add", "known.csv", "gone.csv");
  history.answer(KNOWN.slice(0, 2));
  const asked = history.answer(history.ask(16));
  history.answerAndCorrect(history.ask(10));
  await history.undo();
  await history.dispute(asked);
  history.answer(history.ask(6, "--audit"));
  history.run("set", "--threshold", 0.35);
  await history.review();
  history.finish({ audit: "chosen on the audit", corrected: KNOWN[0] });
  return ["known.csv", "known", "new.csv", "new"];
}
