// What is replayed. A step takes a folder with a copy of a fixture, and gives its outputs as texts by name.

import { inRoom } from "./room.js";
import { MODEL, STUDY } from "./store.js";

/** Of each fixture: an input that its study has, one that it has not, a graded case, and what `screen` writes. */
export const kinds = {
  photographs: { known: "known.csv", fresh: "new.csv", graded: "drawn-002", results: ["scores.csv", "photos.csv", "findings.csv"] },
  video: { known: "known.mp4", fresh: "new.mp4", graded: "known.mp4", results: ["scores.csv", "events.csv", "videos.csv"] },
  table: { known: "known.csv", fresh: "new.csv", graded: "row-2", results: ["scores.csv"] },
};

const wordsOf = (page) =>
  page
    .replace(/<style[^]*?<\/style>/g, "")
    .replace(/\s+/g, " ")
    .replace(/<\/(?:title|h\d|p|dd|li|tr|text|figcaption|footer)>/g, "\n")
    .replace(/(?:<[^>]*>| )+/g, " ")
    .replace(/ ?\n\s*/g, "\n")
    .trimStart();

/** @param stdout The name of standard output, whose extension says how it is compared. */
const command =
  (words, { stdout = "stdout", files = [] } = {}) =>
  (folder) => {
    const done = folder.attempt(...words);
    const outputs = { status: String(done.status), stderr: done.stderr, [stdout]: done.stdout };
    // After a failure, the message tells more than a missing file would.
    if (done.status !== 0 && done.status !== 1) return outputs;
    for (const name of files) outputs[name] = name.endsWith(".html") ? wordsOf(folder.read(name)) : folder.read(name);
    return outputs;
  };

/** The first command on a copy may say that it has migrated the study. */
const opening = (folder) => {
  const { status, stdout, stderr } = folder.attempt("status", STUDY);
  return { status: status === 0 ? "0" : `${status}: ${stderr}`, stdout };
};

const statusJson = command(["status", STUDY, "--json"], { stdout: "stdout.json" });
const next = (...options) => command(["next", STUDY, "-n", 6, ...options], { stdout: "stdout.csv" });
const exported = (what, file) => command(["export", STUDY, `--${what}`, file], { files: [file] });

/** Runs of steps, each in order and on a copy of its own. */
export function sittingsOf(kind) {
  const { known, fresh, graded, results } = kinds[kind];
  const photographs = results.includes("findings.csv");
  const screen = (output, ...options) =>
    command(["screen", known, fresh, "-o", output, ...options], {
      files: [...results.filter((name) => name !== "findings.csv" || options.includes("--findings")), "run.json"].map((name) => `${output}/${name}`),
    });
  const findings = photographs ? ["--findings"] : [];
  const features = (...options) => command(["features", known, fresh, "-o", "analysed.csv", ...options], { files: ["analysed.csv"] });
  // The message has the model's hash, which must last even if the file's bytes do not.
  const exportModel = command(["export", STUDY, "--model", "exported.model"]);

  const reading = {
    status: opening,
    "status-json": statusJson,
    "export-grades": exported("grades", "grades.csv"),
    "export-features": exported("features", "features.csv"),
    "export-scores": exported("scores", "scores.csv"),
    "export-report": exported("report", "report.html"),
    "export-model": exportModel,
    "screen-study": screen("by-study", "--study", STUDY, ...findings),
    "screen-frozen-model": screen("by-frozen", "--model", MODEL, ...findings),
    "screen-exported-model": screen("by-exported", "--model", "exported.model"),
    ...(photographs && {
      "screen-shipped-default": screen("by-default", "--detectors", "default", "--findings"),
      "screen-shipped-classic": screen("by-classic", "--detectors", "classic", "--findings"),
      "screen-stored-features": command(["screen", "features.csv", "-o", "by-rows"], { files: ["by-rows/scores.csv"] }),
      "features-classic": features("--detectors", "classic"),
    }),
    // The changelog's upgrade step for a program that wants the features of 0.2.
    features: kind === "video" ? features("--encoder", "texture") : features(),
    evaluate: command(["evaluate", "scores.csv", "truth.csv"]),
    "evaluate-json": command(["evaluate", "by-frozen/scores.csv", "truth.csv", "--json"], { stdout: "stdout.json" }),
    next: next(),
    "next-audit": next("--audit"),
    "restore-earlier-model": command(["set", STUDY, "--pin", 2]),
    "restored-scores": exported("scores", "scores.csv"),
  };

  const serving = {
    room: (folder) =>
      inRoom(folder, STUDY, async (room) => ({
        "worklist.json": await room.get("/api/worklist?grader=first&first=0"),
        "decided.json": await room.get("/api/worklist?grader=first&first=0&list=decided"),
        "overview.json": await room.get("/api/overview"),
        "grades.csv": await room.get("/grades.csv"),
        "disputes.json": JSON.stringify(await room.deal("third", "disputes")),
      })),
  };

  // No `next` comes before `teach`, so that only the stored queries can say what asked for those grades.
  const goingOn = {
    "later-open": opening,
    "later-add-known": command(["add", STUDY, known, "--grader", "first"]),
    "later-add-new": command(["add", STUDY, fresh, "--grader", "first"]),
    "later-teach": command(["teach", STUDY, "later-grades.csv", "--grader", "second"]),
    "later-status-json": statusJson,
    "later-unpin": command(["set", STUDY, "--pin", "none"]),
    "later-scores": exported("scores", "scores.csv"),
    "later-remove": command(["remove", STUDY, graded]),
    "last-status-json": statusJson,
    "last-export-grades": exported("grades", "grades.csv"),
    "last-export-features": exported("features", "features.csv"),
    "last-export-scores": exported("scores", "scores.csv"),
    "last-export-report": exported("report", "report.html"),
    "last-export-model": exportModel,
  };

  return [{ steps: reading }, { steps: serving }, { steps: goingOn, refits: true }];
}
