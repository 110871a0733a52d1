import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";
import { Grader } from "./grader.js";
import { network, writeStills, writeVideo } from "./pictures.js";
import { attempt, needsMobilenet, refusal, saccade, Study, until } from "./program.js";

const numbered = (i) => String(i + 1).padStart(2, "0");

/** A third of each class. */
function classes(study, folder, count, seed) {
  const labels = Array.from({ length: count }, (_, i) => ["Normal", "Bleeding", "Ulcer"][i % 3]);
  writeStills(study.at(folder, "knee_L_%02d.png"), labels.map((label) => label.toLowerCase()), seed);
  labels.forEach((label, i) => study.truth.set(`${folder}/knee_L_${numbered(i)}`, label.toLowerCase()));
  return study.write(`${folder}.csv`, ["image,label", ...labels.map((label, i) => `${folder}/knee_L_${numbered(i)}.png,${label}`)].join("\n"));
}

test("pictures that are no retinas get one message, and with an encoder each is a case", (t) => {
  const study = new Study(t);
  writeStills(study.at("knees", "knee_L_%02d.png"), Array(6).fill(""), 1, "gray16be");
  assert.match(refusal("add", study.path, study.at("knees")), /plainly no fundus photographs.*--encoder/);
  assert.ok(!fs.existsSync(study.path));
  assert.equal(attempt("screen", study.at("knees"), "-o", study.at("out")).stderr.match(/--encoder/g).length, 1);
  study.run("set", "--encoder", "texture");
  study.run("add", study.at("knees"));
  assert.deepEqual(study.exported("--features").map((row) => row.case), [0, 1, 2, 3, 4, 5].map((i) => `knee_L_${numbered(i)}`));
});

test("a grey DICOM picture is seen through its rescale, window and polarity", (t) => {
  const study = new Study(t);
  const ramp = Array.from({ length: 64 * 64 }, (_, i) => 1000 + 4 * (i % 64));
  const tags = (more) => `(0008,0016) UI =SecondaryCaptureImageStorage\n(0008,0018) UI [1.2]\n(0028,0002) US 1\n(0028,0010) US 64\n(0028,0011) US 64
(0028,0100) US 16\n(0028,0101) US 16\n(0028,0102) US 15\n(0028,0103) US 0\n${more}\n(7fe0,0010) OW ${ramp.map((value) => value.toString(16).padStart(4, "0")).join("\\")}\n`;
  const window = "(0028,1052) DS [-1000]\n(0028,1053) DS [1]\n(0028,1050) DS [64]\n(0028,1051) DS [128]";
  const shown = (x) => Math.min(255, Math.round(((4 * x - 63.5) / 127 + 0.5) * 255));
  for (const [photometric, grey] of [["MONOCHROME2", shown], ["MONOCHROME1", (x) => 255 - shown(x)]]) {
    execFileSync("dump2dcm", ["+te", "+l", "30000", study.write("tags.txt", tags(`(0028,0004) CS [${photometric}]\n${window}`)), study.at("a.dcm")]);
    const same = study.write("b.ppm", Buffer.concat([Buffer.from("P6 64 64 255\n"), Buffer.from(ramp.flatMap((_, i) => Array(3).fill(grey(i % 64))))]));
    assert.match(attempt("features", study.at("a.dcm"), same, "--encoder", study.write("net.onnx", network(["Neg"])), "-o", study.at("f.csv")).stderr, /hold the same picture/);
  }
});

test("each class gets its own model, audit and columns", needsMobilenet(), (t) => {
  const study = new Study(t);
  study.run("add", classes(study, "first", 45, 1), "--encoder", "mobilenet");
  const later = classes(study, "later", 30, 2);
  saccade("screen", later, "--study", study.path, "-o", study.at("out"));
  for (const row of study.table("out", "scores.csv")) {
    const truth = study.truth.get(row.case);
    if (truth !== "normal") assert.deepEqual([row.decision, row.finding.includes(truth), row.score], ["suspect", true, row[`score_${truth}`]]);
  }
  const { findings } = JSON.parse(saccade("evaluate", study.at("out", "scores.csv"), later, "--json"));
  assert.deepEqual(Object.entries(findings).map(([name, one]) => [name, one.diseased, one.auc.estimate]), [["bleeding", 10, 1], ["ulcer", 10, 1]]);

  assert.match(refusal("teach", study.path, study.write("sheet.csv", "case,grade\nfirst/knee_L_01,suspect")), /does not say of what/);
  assert.match(refusal("teach", study.path, study.write("sheet.csv", "case,grade\nfirst/knee_L_01,ulcre")), /findings are bleeding, ulcer/);
  study.run("teach", study.write("sheet.csv", "case,Ulcer\nfirst/knee_L_01,yes"));
  const counts = () => Object.values(study.status().findings).map(({ model }) => [model.number, model.suspect]);
  assert.deepEqual(counts(), [[1, 15], [2, 16]]);
  study.run("export", "--grades", study.at("log.csv"));
  study.run("teach", study.at("log.csv"));
  assert.deepEqual(counts(), [[1, 15], [2, 16]]);

  assert.match(refusal("export", study.path, "--model", study.at("model")), /--finding/);
  study.run("export", "--model", study.at("model"), "--finding", "Bleeding");
  saccade("screen", later, "--model", study.at("model"), "-o", study.at("alone"));
  assert.deepEqual(study.table("alone", "scores.csv").map((row) => row.score), study.table("out", "scores.csv").map((row) => row.score_bleeding));

  study.run("set", "--pin", 1, "--finding", "ulcer");
  study.run("remove", "first/knee_L_02");
  assert.deepEqual(Object.values(study.status().findings).map(({ pinned, model }) => [pinned, model.suspect]), [[null, 14], [1, 15]]);
});

test("an audit is one finding's", (t) => {
  const study = new Study(t).addRows(300);
  study.run("set", "--findings", "a-kind,b-kind");
  const sheet = study.run("next", "--audit", "-n", 20, "--finding", "b kind");
  study.run("teach", study.write("sheet.csv", sheet.replaceAll(",,", ",normal,")));
  assert.deepEqual(Object.values(study.status().findings).map(({ audit, graded }) => [audit.size, audit.graded, graded]), [[0, 0, 0], [20, 20, 20]]);
});

test("a user's network is known by its hash, and a bad one changes nothing", (t) => {
  const study = new Study(t);
  const manifest = classes(study, "first", 30, 1);
  const own = study.write("own.onnx", network(["Neg"], [1, 3, 16, 16], { mean: "0.5,0.5,0.5", std: "0.25,0.25,0.25" }));
  study.run("set", "--encoder", own);
  study.run("add", manifest);
  const first = study.exported("--features")[1];
  assert.match(first.extractor, /^stills-onnx-1-3-/);
  assert.ok(Math.abs(first.embedding_2 - (0.5 - 22 / 255) / 0.25) < 0.3, "the darkest green is the bleeding's");

  const before = fs.readFileSync(study.path);
  for (const [name, bytes, cause] of [
    ["cut.onnx", network(["Neg"]).subarray(0, 30), /damaged/],
    ["grey.onnx", network(["Neg"], [1, 1, 16, 16]), /1 x 3 x height x width/],
    ["nan.onnx", network(["Neg", "Log"]), /NaN/],
    ["shape.onnx", network(["Shape"]), /onnx/],
    ["other.onnx", network(["Relu"]), /cannot take the encoder/],
  ]) {
    const said = refusal("set", study.path, "--encoder", study.write(name, bytes));
    assert.match(said, cause);
    assert.ok(said.includes(name), said);
  }
  assert.match(refusal("set", study.path, "--encoder", "texture"), /cannot take/);
  assert.deepEqual(fs.readFileSync(study.path), before);

  fs.renameSync(own, study.at("moved.onnx"));
  study.write("own.onnx", network(["Relu"]));
  assert.match(refusal("screen", manifest, "--study", study.path, "-o", study.at("out")), /own\.onnx.*no longer there/);
  study.run("set", "--encoder", study.at("moved.onnx"));
  saccade("screen", manifest, "--study", study.path, "-o", study.at("out"));
});

test("a frame's row holds its neighbours', whichever frames are listed or were lost", (t) => {
  const study = new Study(t);
  const own = study.write("own.onnx", network(["Neg"]));
  const video = writeVideo(study.at("v.mp4"), 1, 60, [[20, 20, "bleeding"]]);
  saccade("features", video, "--encoder", own, "-o", study.at("all.csv"));
  saccade("features", study.write("some.csv", "video,frame\nv.mp4,21\nv.mp4,59"), "--encoder", own, "-o", study.at("two.csv"));
  const all = study.table("all.csv");
  assert.deepEqual(study.table("two.csv"), [all[21], all[59]]);
  const dark = [17, 18, 19, 20].map((frame) => Number(all[frame].embedding_2));
  assert.deepEqual(dark.toSorted((a, b) => a - b), dark);

  const whole = fs.readFileSync(video);
  fs.writeFileSync(video, whole.subarray(0, whole.length / 2));
  assert.equal(attempt("add", study.path, video, "--encoder", own).status, 1);
  fs.writeFileSync(video, whole);
  study.run("add", video);
  assert.deepEqual(study.exported("--features"), all);
});

function npy(rows) {
  const header = `{'descr': '<f4', 'fortran_order': False, 'shape': (${rows.length}, ${rows[0].length}), }`.padEnd(117) + "\n";
  return Buffer.concat([Buffer.from("\x93NUMPY\x01\x00\x76\x00" + header, "latin1"), Buffer.from(Float32Array.from(rows.flat()).buffer)]);
}

test("embeddings come from columns or from an array, and the page shows their pictures", async (t) => {
  const [columns, array] = [new Study(t), new Study(t)];
  writeStills(columns.at("p%02d.png"), ["", "bleeding", ""]);
  const rows = [0, 1, 2].map((i) => [0, 1, 2, 3, 4, 5, 6, 7].map((j) => i * j + 0.5));
  const images = rows.map((_, i) => `p${numbered(i)}.png`);
  columns.run("add", columns.write("t.csv", [`image,age,${rows[0].map((_, j) => `emb_${j}`)}`, ...rows.map((row, i) => [images[i], 60, ...row])].join("\n")));
  const table = columns.write("names.csv", ["image", ...images].join("\n"));
  assert.match(refusal("add", array.path, array.write("x.npy", npy(rows.slice(1))), table), /2 rows, but .* has 3/);
  assert.match(refusal("add", array.path, array.write("x.npy", npy(rows).subarray(0, 150))), /x\.npy: the file is cut short/);
  array.run("add", array.write("x.npy", npy(rows)), table);
  for (const study of [columns, array]) {
    assert.deepEqual(study.exported("--features").map((row) => [row.case, ...Object.values(row).slice(4).map(Number)]), rows.map((row, i) => [`p${numbered(i)}`, ...row]));
  }
  const ana = await Grader.at(array, (await array.serve()).link, "Grader A");
  assert.equal(await ana.text("#panes figcaption:visible"), `${await ana.current()}.png`);
  assert.equal(await ana.text("#panes .fault"), "");
});

test("a contact sheet grades two dozen, and review shows heat and look-alikes", needsMobilenet(), async (t) => {
  const study = new Study(t);
  classes(study, "first", 60, 1);
  study.run("set", "--encoder", "mobilenet", "--findings", "bleeding,ulcer", "--audit-share", 0);
  study.run("add", study.at("first"));
  const ana = await Grader.at(study, `${(await study.serve()).link}#sheet`, "Grader A");
  await ana.sees("#sheet-remark", /^Click/);
  const ids = await ana.page.locator("#tiles button").evaluateAll((tiles) => tiles.map((tile) => tile.title));
  assert.equal(ids.length, 24);
  for (const [key, finding] of [["1", "bleeding"], ["2", "ulcer"]]) {
    await ana.press(key);
    for (const id of ids.filter((one) => study.truth.get(`first/${one}`) === finding)) await ana.page.locator(`#tiles [title=${id}]`).click();
  }
  await ana.screenshot("sheet");
  await ana.press("Enter");
  await ana.saved();
  const log = study.log();
  assert.equal(log.length, 48);
  for (const row of log) assert.deepEqual([row.grade === "suspect", row.blinded], [study.truth.get(`first/${row.case}`) === row.finding, "yes"]);

  await ana.press("q");
  assert.equal(study.truth.get(`first/${await ana.review()}`), "ulcer");
  await ana.sees("#panes figcaption", /tinted/);
  await until(() => ana.page.locator("#similar").isVisible());
  assert.deepEqual(await ana.page.locator("#similar b").allTextContents(), Array(4).fill("suspect"));
  await ana.screenshot("look-alikes");
});
