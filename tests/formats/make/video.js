// A study of drawn capsule video, whose SVM follows the latest grades. Its audit is half done.

import fs from "node:fs";
import { ffmpeg } from "./ffmpeg.js";
import { History } from "./history.js";

/** Where the demo draws bleeding. */
const BLEEDING = {
  "drawn-first.mp4": [[50, 74], [200, 229], [330, 349]],
  "drawn-second.mp4": [[170, 194]],
};
/** A reserve takes twenty videos. These are gone by the time of a replay. */
const GONE_CLIPS = 22;

export async function makeVideo(folder, demo) {
  const truth = new Map();
  /** H.264 decodes to the same pixels on every processor. */
  const cut = (name, source, frames, { dark = -1 } = {}) => {
    const filters = [`select='${frames.map((frame) => `eq(n,${frame})`).join("+")}'`, "setpts=N/10/TB", "scale=160:-2", `lutyuv=y=16:u=128:v=128:enable='eq(n,${dark})'`];
    ffmpeg(demo.path(source), ["-vf", filters.join(), "-c:v", "libx264", "-bf", 0, "-movflags", "faststart"], folder.path(name));
    for (const [i, frame] of frames.entries())
      truth.set(`${name}#${i}`, BLEEDING[source].some(([start, end]) => start <= frame && frame <= end) ? "suspect" : "normal");
    return name;
  };
  cut("known.mp4", "drawn-first.mp4", [10, 20, 30, 40, 55, 60, 65, 70, 90, 100], { dark: 9 });
  cut("new.mp4", "drawn-second.mp4", [130, 150, 175, 180, 185, 210], { dark: 0 });
  const gone = Array.from({ length: GONE_CLIPS }, (_, i) => cut(`clip-${i + 1}.mp4`, "drawn-first.mp4", [110 + 3 * i, i % 3 ? 203 + i : 250 + i]));
  fs.copyFileSync(folder.path(gone[0]), folder.path("repeated.mp4"));
  for (const frame of [0, 1]) truth.set(`repeated.mp4#${frame}`, truth.get(`${gone[0]}#${frame}`));
  const cutShort = folder.path(cut("cut-short.mp4", "drawn-second.mp4", [10, 100, 250]));
  fs.truncateSync(cutShort, fs.statSync(cutShort).size - 100);

  const history = new History(folder, truth);
  const marked = [["video", "start", "end", "grade"], ["known.mp4", "", "", "normal"], ["known.mp4", 4, 7, "suspect"]];
  history.run("add", folder.writeTable("marked.csv", marked), "--grader", "first");
  history.run("add", ...gone, "repeated.mp4", "cut-short.mp4");
  const asked = history.answer(history.ask(5));
  history.answerAndCorrect(history.ask(4));
  await history.undo();
  await history.dispute(asked);
  const [waiting, , ...audited] = history.ask(6, "--audit");
  history.answer(audited);
  await history.review();
  history.finish({ audit: "incomplete", corrected: asked[0], alsoAnswered: [waiting] });
  return ["known.mp4", "new.mp4"];
}
