import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import test from "node:test";
import { simulateMonth } from "./month.js";
import { refusal, saccade, until } from "./program.js";
import { drawnExams, freePort, Programme, tool } from "./programme.js";

const [healthy, other] = drawnExams("clear");
const urgent = drawnExams("urgent").find((exam) => exam.grade === "2");
const found = (programme, text) => programme.lead.get("search", { text });
const problems = async (programme) => (await programme.lead.get("session")).problems.join("\n");
const states = async (programme, patient, wanted) => until(async () => String((await found(programme, patient)).map((one) => one.outcome)) === wanted, `${patient} to be ${wanted}`);

test("a visit is put together from retakes, late eyes and repeats", async (t) => {
  const programme = await new Programme(t).start();
  const camera = await programme.hire("Camera", "device");
  const said = async (fields) => camera.send({ patient: "P1", ...fields }).then(({ outcome, advice, result }) => [outcome, result, ...advice]);
  assert.deepEqual(await said({ left: programme.blurred(healthy.left) }), ["retake", 1, "left eye blurred, take it again", "right eye missing"]);
  assert.deepEqual(await said({ left: healthy.left }), ["incomplete", 2, "right eye missing"]);
  assert.deepEqual(await said({ left: healthy.left }), ["incomplete", 2, "right eye missing"]);
  assert.deepEqual(await said({ right: other.left }), ["retake", 3, "both pictures are of a left eye"]);
  assert.deepEqual(await said({ right: healthy.right }), ["clear", 4, "done"]);

  const answer = await camera.send({ patient: "P1", date: "2030-01-05", left: healthy.left });
  assert.deepEqual((await found(programme, "p1")).map((one) => one.outcome), ["incomplete", "clear"]);
  await programme.lead.post("excuse", { case: answer.case, why: "One eye" });
  const now = await (await camera.ask("GET", `/v1/result?id=${answer.id}`)).json();
  assert.deepEqual([now.outcome, now.excuse], ["clear", "One eye (Lead)"]);
  const { schemas } = (await (await camera.ask("GET", "/openapi.json")).json()).components;
  assert.deepEqual([Object.keys(now), Object.keys(now.eyes[0])], [schemas.Result, schemas.Eye].map((schema) => Object.keys(schema.properties)));

  // Disease in a poor shot is not forgotten.
  tool("ffmpeg", "-v", "error", "-i", urgent.left, "-vf", "drawbox=iw*0.42:ih*0.38:iw*0.24:ih*0.26:black@0.8:fill", "-q:v", 2, programme.at("shadow.jpg"));
  assert.match((await camera.send({ patient: "P2", left: programme.at("shadow.jpg") })).advice[0], /take it again/);
  assert.match((await camera.send({ patient: "P2", left: other.left, right: other.right })).outcome, /refer|urgent/);
});

test("the watched folder waits for whole files, and the same names next year are a new visit", async (t) => {
  const programme = new Programme(t);
  const left = fs.readFileSync(healthy.left);
  programme.drop("P7_right.jpg", fs.readFileSync(healthy.right));
  programme.drop("P7_left.jpg", left.subarray(0, left.length / 2));
  programme.drop("notes.txt", "no photograph");
  await programme.start();
  await until(async () => /P7_left\.jpg is not whole yet/.test(await problems(programme)));
  await states(programme, "P7", "incomplete");
  assert.match(programme.messages, /P7_left\.jpg is not whole yet/);
  programme.drop("P7_left.jpg", left);
  await states(programme, "P7", "clear");
  assert.equal(await problems(programme), "");

  for (const eye of ["left", "right"]) programme.drop(`P7_${eye}.jpg`, fs.readFileSync(urgent[eye]), "2031-02-03");
  await states(programme, "P7", "urgent,clear");
  assert.deepEqual(programme.exported("--scores").map((row) => row.patient + row.outcome), ["P7clear", "P7urgent"]);
  assert.match(refusal("serve", programme.path), /another server/);

  saccade("backup", programme.path, programme.at("copy.study"));
  programme.run("remove", "P7");
  assert.deepEqual(fs.readdirSync(`${programme.path}.photos`, { recursive: true, withFileTypes: true }).filter((one) => one.isFile()), []);
  assert.ok(!fs.readFileSync(programme.path).includes("P7_"));
  await programme.kill();
  await programme.start();
  programme.drop("P8_left.jpg", left);
  await states(programme, "P", "incomplete");

  await programme.kill();
  for (const end of ["", ".photos"]) {
    fs.rmSync(programme.path + end, { recursive: true });
    fs.renameSync(programme.at(`copy.study${end}`), programme.path + end);
  }
  await programme.start();
  await states(programme, "P7", "urgent,clear");
  await states(programme, "P8", "incomplete");
  assert.equal((await programme.lead.ask("GET", "/api/picture?case=1&photo=1")).status, 200);
  assert.match(refusal("backup", programme.path, programme.at("inbox", "notes.txt")), /no earlier backup/);
});

test("a manifest's exam on another date is a new visit", (t) => {
  const programme = new Programme(t);
  const add = (exam, ...dates) => programme.run("add", programme.write("m.csv", ["image;Exam;Patient ID;Visit date;Site", `${exam.left};A;P1;${dates[0]};North`, `${exam.right};A;P1;${dates[1]};North`].join("\n")));
  add(healthy, "13/02/2026", "13/02/2026");
  add(urgent, "1.3.2027", "20270301");
  assert.deepEqual(programme.exported("--scores").map((row) => [row.case, row.patient, row.date, row.site].join()), ["A,P1,2026-02-13,North", "A_2027-03-01,P1,2027-03-01,North"]);
});

test("a large upload, a full disk and a blocked outbox are told of, and lose nothing", async (t) => {
  const programme = new Programme(t);
  programme.write("outbox", "a file is in its place");
  await programme.start();
  fs.truncateSync(programme.write("huge.jpg", ""), 201e6);
  await programme.lead.upload({ patient: "P1", left: programme.at("huge.jpg") }).then((answer) => assert.equal(answer.status, 413), () => {});
  await until(async () => /An upload of 201 MB/.test(await problems(programme)));
  await programme.lead.send({ patient: "P1", left: healthy.left, right: healthy.right });
  await until(async () => /until the outbox can take them/.test(await problems(programme)));
  fs.rmSync(programme.at("outbox"));
  await until(() => programme.outbox(".json").length === 1);

  // A limit on the size of files fails writes as a full disk does.
  tool("prlimit", "--pid", programme.pid, "--fsize=5000:");
  assert.equal((await programme.lead.upload({ patient: "P2", left: other.left })).status, 507);
  programme.drop("P3_left.jpg", fs.readFileSync(other.left));
  await until(async () => /Photographs wait in the watched folder/.test(await problems(programme)));
  tool("prlimit", "--pid", programme.pid, "--fsize=unlimited:");
  await states(programme, "P3", "incomplete");
  for (const words of [/201 MB/, /outbox/, /could not be filed/, /Photographs wait/]) assert.match(programme.messages, words);
});

function background(programme, name, ...words) {
  const child = spawn(name, words.map(String), { stdio: "ignore" });
  const ended = once(child, "close");
  programme.atEnd(() => (child.kill(), ended));
}

const answers = (port) => until(() => spawnSync("echoscu", ["127.0.0.1", String(port)]).status === 0);
const TAGS = { PatientID: "H42", PatientName: "山田^Ольга=سارة", StudyInstanceUID: "2.25.1234", StudyDate: "20260214", AccessionNumber: "A77", InstitutionName: "North", StationName: "Room 2" };
const bothEyes = (programme, exam) => ["left", "right"].map((eye) => programme.dicom(exam[eye], `${eye}.dcm`, { ...TAGS, ImageLaterality: eye[0].toUpperCase() }));

test("a camera sends to storescp, and the record's files are valid", async (t) => {
  const programme = await new Programme(t).start();
  const port = await freePort();
  background(programme, "storescp", "--accept-all", "--unique-filenames", "--output-directory", programme.at("inbox"), port);
  await answers(port);
  const files = bothEyes(programme, urgent);
  tool("storescu", "--propose-jpeg8", "127.0.0.1", port, ...files);
  await until(() => programme.outbox(".json").length > 0);
  const [visit] = await found(programme, "A77");
  assert.deepEqual([visit.patient, visit.date, visit.site, visit.camera, visit.outcome, visit.eyes.length], ["H42", "2026-02-14", "North", "Room 2", "urgent", 2]);
  assert.equal((await programme.lead.upload({ patient: "H43", photo: files[0] })).status, 409);

  await programme.lead.post("grade", { cases: [visit.case], left: "2", leftSigns: 3, right: "0", rightSigns: 5, review: true, saw: 0, request: "one" });
  await until(() => programme.outbox(".json").some((file) => JSON.parse(fs.readFileSync(file)).status === "amended"));
  programme.run("export", "--results", programme.at("results"));
  const stem = programme.at("results", fs.readdirSync(programme.at("results"))[0].replace(/\.\w+$/, ""));
  const text = tool("pdftotext", "-layout", `${stem}.pdf`, "-");
  for (const words of [/山田/, /Ольга/, /[\u0600-\u06ff]/, /H42/, /Urgent/, /Decided by Lead/, /grade 2, moderate; maculopathy/, /other disease/, /not a certified\s+medical\s+device/]) assert.match(text, words);
  assert.match(tool("pdfinfo", `${stem}.pdf`), /Pages:\s+1\n/);
  assert.equal(tool("pdfimages", "-list", `${stem}.pdf`).match(/jpeg/g).length, 2);
  if (process.env.SACCADE_SCREENSHOTS) tool("pdftoppm", "-png", "-r", 80, "-singlefile", `${stem}.pdf`, `${process.env.SACCADE_SCREENSHOTS}/result`);
  const checked = spawnSync("dciodvfy", [`${stem}.dcm`], { encoding: "utf8" });
  assert.match(checked.stderr, /EncapsulatedPDF/);
  assert.doesNotMatch(checked.stderr, /Error/);
  const report = JSON.parse(fs.readFileSync(`${stem}.json`));
  assert.deepEqual([report.resourceType, report.status, report.subject.identifier.value, report.effectiveDateTime], ["DiagnosticReport", "amended", "H42", "2026-02-14"]);
  assert.deepEqual(Buffer.from(report.presentedForm[0].data, "base64"), fs.readFileSync(`${stem}.pdf`));
});

test("Orthanc hands photographs on, and files the result under their patient and study", async (t) => {
  const programme = await new Programme(t).start();
  const [http, port] = [await freePort(), await freePort()];
  const script = fs.readFileSync(new URL("../../packaging/orthanc.lua", import.meta.url), "utf8").replace("/var/lib/saccade/inbox", programme.at("inbox"));
  const settings = { StorageDirectory: programme.at("pacs"), IndexDirectory: programme.at("pacs"), HttpPort: http, DicomPort: port, LuaScripts: [programme.write("saccade.lua", script)] };
  background(programme, "/usr/sbin/Orthanc", programme.write("orthanc.json", JSON.stringify(settings)));
  await answers(port);
  tool("storescu", "--propose-jpeg8", "127.0.0.1", port, ...bothEyes(programme, healthy));
  await states(programme, "H42", "clear");
  await until(() => programme.outbox(".json").some((file) => JSON.parse(fs.readFileSync(file)).status === "final"));
  for (let twice = 0; twice < 2; ++twice) tool("storescu", "--required", "127.0.0.1", port, programme.outbox(".dcm").at(-1));
  const ask = async (what) => (await fetch(`http://127.0.0.1:${http}/${what}?expand`)).json();
  assert.deepEqual((await ask("patients")).map(({ MainDicomTags, Studies }) => [MainDicomTags.PatientID, Studies.length]), [["H42", 1]]);
  assert.deepEqual((await ask("series")).filter((one) => one.MainDicomTags.Modality === "DOC").map((one) => one.Instances.length), [1]);
  assert.equal(programme.status().cases, 1);
});

test("through kills, every visit gets the result that screen gives", async (t) => {
  const programme = await new Programme(t).start({ outbox: "" });
  await simulateMonth(programme, ["clear", "refer", "urgent"].flatMap(drawnExams), programme.blurred(healthy.left), 24, 4);
});
