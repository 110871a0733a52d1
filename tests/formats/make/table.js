// A study of drawn numbers. Its threshold was set by hand before its audit, which is large enough to be shown.

import { seeded } from "../../web/program.js";
import { History } from "./history.js";

const HEADER = ["case", "group", "a", "b", "c"];

export async function makeTable(folder) {
  const random = seeded(20_011);
  const normal = () => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  const truth = new Map();
  const rows = Array.from({ length: 144 }, (_, i) => {
    const suspect = random() < 0.5;
    truth.set(`row-${i + 1}`, suspect ? "suspect" : "normal");
    return [`row-${i + 1}`, `group-${Math.floor(i * 0.9)}`, ...[1.5, 1.5, 0].map((shift) => (normal() + (suspect ? shift : 0)).toFixed(3))];
  });
  rows[4][3] = "NA";
  const [known, gone, fresh] = [rows.slice(0, 12), rows.slice(12, 140), rows.slice(140)];
  known.push(["repeated", ...rows[0].slice(1)]);
  truth.set("repeated", truth.get("row-1"));
  folder.writeTable("new.csv", [HEADER, ...fresh]);

  const history = new History(folder, truth);
  history.run("set", "--audit-share", 0.6, "--seed", 7);
  const graded = known.map((row, i) => [...row, i < 4 ? truth.get(row[0]) : ""]);
  history.run("add", folder.writeTable("known.csv", [[...HEADER, "grade"], ...graded]), "--grader", "first");
  // The removal erases the models before it. It takes the last case, so that the others keep their places.
  const mistake = ["by-mistake", "group-by-mistake", 0, 0, 0, "normal"];
  history.run("add", folder.writeTable("gone.csv", [[...HEADER, "grade"], ...gone.map((row) => [...row, ""]), mistake]), "--grader", "first");
  history.run("remove", mistake[0]);
  const asked = history.answer(history.ask(14));
  history.answerAndCorrect(history.ask(10));
  await history.undo();
  await history.dispute(asked);
  history.run("set", "--threshold", 0.42);
  history.answer(history.ask(60, "--audit"));
  await history.review();
  history.finish({ audit: "shown", corrected: "row-1" });
  return ["known.csv", "new.csv"];
}
