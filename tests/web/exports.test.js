// Pictures and videos, as cameras and recorders export them.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { writeVideo } from "./pictures.js";
import { attempt, refusal } from "./program.js";
import { drawnExams, Programme, tool } from "./programme.js";

const [healthy] = drawnExams("clear");
const ffmpeg = (...words) => tool("ffmpeg", "-v", "error", "-y", ...words);

function screened(study, ...inputs) {
  study.said = attempt("screen", ...inputs, "-o", study.at("out")).stderr;
  return study.table("out", "scores.csv");
}

test("BMP, PPM and WebP score as the same pixels do in PNG, unless they are cut short", (t) => {
  const study = new Programme(t);
  ffmpeg("-i", healthy.left, "-pix_fmt", "rgb24", study.at("inbox/a.png"));
  const others = ["bmp", "ppm", "webp"].map((kind) => study.at(`inbox/${kind}.${kind}`));
  for (const file of others) ffmpeg("-i", study.at("inbox/a.png"), ...(file.endsWith("webp") ? ["-lossless", 1, "-pix_fmt", "bgra"] : []), file);
  const rows = screened(study, study.at("inbox"));
  assert.deepEqual(rows.map((row) => [row.score, row.decision]), Array(4).fill([rows[0].score, "normal"]));
  for (const file of others) fs.truncateSync(file, Math.round(0.9 * fs.statSync(file).size));
  assert.deepEqual(screened(study, ...others).map((row) => row.reason.slice(0, 10)), Array(3).fill("unreadable"));
});

test("padding and a leading thumbnail change nothing, but zeros in place of data are damage", (t) => {
  const study = new Programme(t);
  const whole = fs.readFileSync(healthy.left);
  ffmpeg("-i", healthy.left, "-vf", "scale=120:-2", study.at("small.jpg"));
  study.write("inbox/a.jpg", whole);
  study.write("inbox/b.jpg", Buffer.concat([whole.subarray(0, -2), Buffer.alloc(5000), whole.subarray(-2)]));
  study.write("inbox/c.jpg", Buffer.concat([fs.readFileSync(study.at("small.jpg")), whole]));
  study.write("inbox/d.jpg", Buffer.concat([whole.subarray(0, -3000), Buffer.alloc(500_000), whole.subarray(-2)]));
  study.write("inbox/a.jpg:Zone.Identifier", "[ZoneTransfer]");
  const rows = screened(study, study.at("inbox"));
  assert.deepEqual(rows.map((row) => row.score), [rows[0].score, rows[0].score, rows[0].score, ""]);
});

test("the eye may stand anywhere in a name", (t) => {
  const study = new Programme(t);
  for (const name of ["P7_OS_20260101", "P7_OD_20260101", "left-8", "right-8", "9_L_0412", "9_R_0412", "clinic_R_0413"])
    fs.copyFileSync(/OS|left|_L/.test(name) ? healthy.left : healthy.right, study.at(`inbox/${name}.jpg`));
  assert.deepEqual(screened(study, study.at("inbox")).map((row) => row.case).sort(), ["8", "9_0412", "P7_20260101", "clinic_R_0413"]);
});

test("a DICOM export's other objects are listed and skipped, and refer only if nothing is left", (t) => {
  const study = new Programme(t);
  const object = (name, patient, eye, ...changes) => {
    const file = study.dicom(healthy[eye], `inbox/${name}.dcm`, { PatientID: patient, StudyInstanceUID: `1.2.${patient}`, ImageLaterality: eye[0].toUpperCase() });
    if (changes.length > 0) tool("dcmodify", "--no-backup", ...changes.flatMap((change) => ["-i", change]), file);
    return file;
  };
  const oct = ["SOPClassUID=1.2.840.10008.5.1.4.1.1.77.1.5.4", "NumberOfFrames=4"];
  object("a", "1", "left");
  tool("dcmdjpeg", object("b", "1", "right"), study.at("inbox/b.dcm"));
  tool("dcmodify", "--no-backup", "-i", "SOPClassUID=1.2.276.0.75.2.2.42.6", study.at("inbox/b.dcm"));
  object("c", "1", "left", "ImageType=ORIGINAL\\PRIMARY\\\\REDFREE");
  for (const name of ["d", "e", "f"]) object(name, "1", "left", ...oct);
  object("g", "2", "left", ...oct);
  assert.deepEqual(screened(study, study.at("inbox")).map((row) => row.outcome), ["clear", "retake"]);
  assert.match(study.said, /c\.dcm: it is a picture in other light[^]*d\.dcm: it is an OCT scan/);
  study.run("add", ...["a", "b", "d", "e", "f"].map((name) => study.at(`inbox/${name}.dcm`)));
  assert.match(study.status().extractor, /^fundus/);
});

test("an ultra-wide-field picture that cannot be graded says so", (t) => {
  const study = new Programme(t);
  for (const Manufacturer of ["OPTOS", "Another"]) study.dicom(study.blurred(healthy.left), `inbox/${Manufacturer}.dcm`, { Manufacturer, PatientID: Manufacturer });
  const reasons = screened(study, study.at("inbox")).map((row) => [row.decision, /ultra-wide-field is not supported/.test(row.reason)]);
  assert.deepEqual(reasons.sort(), [["suspect", false], ["suspect", true]]);
});

test("a Frame Time Vector gives the frames their times", (t) => {
  const study = new Programme(t);
  ffmpeg("-i", writeVideo(study.at("a.mp4"), 1, 4, []), "-pix_fmt", "yuvj420p", study.at("%d.jpg"));
  tool("img2dcm", "-nsc", ...[1, 2, 3, 4].map((frame) => study.at(`${frame}.jpg`)), study.at("a.dcm"), "-k", "FrameTimeVector=0\\100\\900\\4000");
  tool("dcmodify", "--no-backup", "-i", "FrameIncrementPointer=(0018,1065)", study.at("a.dcm"));
  study.run("add", study.write("m.csv", "video,start_time,end_time,grade\na.dcm,0.9,4,suspect"), "--encoder", "texture");
  assert.deepEqual(study.log().map((row) => row.case), ["a.dcm#2"]);
});

test("turned, joined and 204-byte videos are read whole, and a missing one makes no case", (t) => {
  const study = new Programme(t);
  const frames = (...words) => {
    const { status } = attempt("features", ...words, "--encoder", "texture", "-o", study.at("f.csv"));
    return [status, study.table("f.csv").length];
  };
  const video = writeVideo(study.at("a.mp4"), 1, 30, [[5, 9, "bleeding"]]);
  ffmpeg("-i", video, "-c", "copy", "-bsf:v", "dump_extra", study.at("a.ts"));
  const stream = fs.readFileSync(study.at("a.ts"));
  const packets = Array.from({ length: stream.length / 188 }, (_, i) => stream.subarray(188 * i, 188 * (i + 1)));
  const joined = study.write("joined.ts", Buffer.concat([stream, stream]));
  assert.deepEqual(frames(joined), [0, 60]);
  assert.deepEqual(frames(study.write("long.ts", Buffer.concat(packets.flatMap((packet) => [packet, Buffer.alloc(16)])))), [0, 30]);
  assert.equal(frames(study.write("holed.ts", Buffer.concat([...packets.filter((_, i) => Math.abs(i - packets.length / 2) > 6), stream])))[0], 1);

  ffmpeg("-i", video, "-vf", "crop=128:96", study.at("wide.mp4"));
  ffmpeg("-i", study.at("wide.mp4"), "-c", "copy", "-metadata:s:v", "rotate=90", study.at("turned.mp4"));
  assert.match(refusal("add", study.path, study.write("m.csv", "video,start,end,grade\nlate.mp4,0,9999,normal")), /late\.mp4: the video is missing/);
  assert.ok(!fs.existsSync(study.path));
  const marks = "video,start_time,end_time,grade\nturned.mp4,0.5,0.9,suspect\njoined.ts,3.5,3.9,suspect\nlate.mp4,0,1,normal";
  assert.equal(attempt("add", study.path, study.write("m.csv", marks), "--encoder", "texture").status, 1);
  assert.deepEqual(study.log().filter((row) => row.case.startsWith("joined")).map((row) => row.case.slice(-2)), ["35", "36", "37", "38", "39"]);
  study.run("export", "--clips", study.at("clips"));
  const key = path.join(study.at("clips"), study.table("clips", "clips.csv").find((row) => row.video === "turned.mp4").key_frame);
  assert.equal(tool("ffprobe", "-v", "error", "-show_entries", "stream=width,height", "-of", "csv=p=0", key).trim(), "96,128");
});
