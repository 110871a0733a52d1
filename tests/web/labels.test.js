// Label files, as data sets and clinics have them.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { attempt, clinic, refusal, saccade, Study } from "./program.js";
import { writeWorkbook } from "./workbook.js";

/** Gives each name another drawn photograph of its eye. */
function withPhotos(t, ...names) {
  const study = new Study(t);
  for (const [i, name] of names.entries()) {
    fs.mkdirSync(path.dirname(study.at(name)), { recursive: true });
    fs.copyFileSync(path.join(clinic, `drawn-photos/drawn-0${10 + i}_${/right|_r|OD/.test(name) ? "right" : "left"}.jpg`), study.at(name));
  }
  return study;
}

const logged = (study) => study.log().map((row) => [row.case, row.eye, row.grade].filter(Boolean).join(" ")).sort();

function added(study, ...words) {
  fs.rmSync(study.path, { force: true });
  const { status, stderr } = attempt("add", study.path, ...words);
  assert.equal(status, 0, stderr);
  study.said = stderr;
  return logged(study);
}

test("published label files find their photographs and grades", (t) => {
  const study = withPhotos(t, "train/a.jpg", "train/b.JPG");
  const forms = [
    "Image name,Retinopathy grade,Risk of macular edema ,,\na,0,0,,\nb,3,2,,",
    "id_code,diagnosis\na,0\nb,3",
    "a.jpg 0\nb.jpg 3",
    "a.jpg\t0\rb.jpg\t3\r",
    "image,grade\ntrain\\a.jpg,No apparent retinopathy\ntrain\\b,Severe non-proliferative diabetic retinopathy",
  ];
  for (const form of forms) assert.deepEqual(added(study, study.write("labels.csv", form)).map((row) => row.replace("train\\", "")), ["a 0", "b 3"], form);
  assert.deepEqual(added(study, study.write("labels.csv", "image_id,adjudicated_dr_grade,adjudicated_dme,adjudicated_gradable\na.jpg,2,0,1\nb.jpg,,,0")), ["a 2", "b ungradable"]);
  assert.match(study.said, /"adjudicated_dr_grade" as grade.*Not used: adjudicated_dme\./);
  assert.deepEqual(added(study, study.write("labels.txt", "a.jpg 0\nb.jpg 5")), ["a 0", "b ungradable"]);
  assert.deepEqual(added(study, study.write("labels.csv", "Foto;Befund\na;ja\nb;nein"), "--column", "image=Foto", "--column", "label=befund", "--positive", "ja"), ["a suspect", "b normal"]);
  assert.match(refusal("add", study.path, study.write("labels.csv", "image,level,dr_grade\na,0,1")), /could both hold the grades/);
  assert.match(refusal("add", study.path, study.write("labels.csv", "id_code,diagnosis\nx,0")), /such as "x".*--pictures/);
});

test("a name that fits two photographs is refused until their folder is given", (t) => {
  const study = withPhotos(t, "train/a.jpg", "test/a.jpg");
  const table = study.write("labels.csv", "image,level\na,1");
  assert.match(refusal("add", study.path, table), /line 2: "a" could be test\/a\.jpg or train\/a\.jpg/);
  assert.deepEqual(added(study, table, "--pictures", study.at("test")), ["a 1"]);
});

test("rows or columns for each eye grade the exams that hold the photographs", (t) => {
  const study = withPhotos(t, "p/1_left.jpg", "p/1_right.jpg");
  const wanted = ["1 left 0", "1 right 2"];
  const forms = [
    "image,level\n1_left,0\n1_right,2",
    "image_id,image_path,left_eye_DR_Level,right_eye_DR_Level,patient_DR_Level\n1_left,\\x\\1.jpg,0,,2\n1_right,\\x\\2.jpg,,2,2",
    "ID,Patient Age,Left-Fundus,Right-Fundus,Left-Diagnostic Keywords,Right-Diagnostic Keywords,N,D\n1,60,1_left.jpg,1_right.jpg,cataract,laser spot，moderate non proliferative retinopathy,0,1",
  ];
  saccade("screen", study.at("p"), "-o", study.at("out"));
  for (const form of forms) {
    const table = study.write("labels.csv", form);
    assert.deepEqual(added(study, table), wanted, form);
    assert.deepEqual(added(study, study.at("p"), table), wanted, form);
    added(study, study.at("p"));
    study.run("teach", table);
    assert.deepEqual(logged(study), wanted, form);
    assert.match(saccade("evaluate", study.at("out", "scores.csv"), table, "--json"), /"diseased": 1/);
  }
});

test("a study that has each eye as an exam keeps them so", (t) => {
  const study = withPhotos(t, "1_left.jpg", "1_right.jpg");
  added(study, study.write("a.csv", "image,exam\n1_left.jpg,1_left\n1_right.jpg,1_right"));
  study.run("add", study.write("b.csv", "image,grade\n1_left.jpg,0\n1_right.jpg,3"));
  assert.deepEqual([study.status().cases, ...study.log().map((row) => row.case + row.grade)], [2, "1_left0", "1_right3"]);
});

test("the English programme's grades keep their span and their maculopathy", (t) => {
  const study = withPhotos(t, "a.jpg", "b.jpg", "c.jpg");
  const wanted = ["a 0", "b 1 to 2", "c 4"];
  assert.deepEqual(added(study, study.write("labels.csv", "image,grade\na,R0 M0\nb,R1M1\nc,R3A")), wanted);
  assert.deepEqual(added(study, study.write("labels.csv", "image,R grade,M grade\na,R0,M0\nb,R1,M1\nc,R3,M0")), wanted);
  assert.equal(study.exported("--scores")[1].outcome, "urgent");
  study.run("export", "--grades", study.at("log.csv"));
  added(study, study.at("a.jpg"), study.at("b.jpg"), study.at("c.jpg"));
  study.run("teach", study.at("log.csv"));
  assert.deepEqual(logged(study), wanted);
});

test("folders are classes, and a patient's eyes in two of them share a group", (t) => {
  const study = withPhotos(t, "set/train/No_DR/7_left.jpg", "set/train/4 - Proliferate_DR/7_right.jpg");
  assert.deepEqual(added(study, study.at("set"), "--labels-from-folders").map((row) => row.slice(-1)), ["4", "0"]);
  assert.equal(new Set(study.exported("--features").map((row) => row.group)).size, 1);
  assert.match(refusal("add", study.path, study.at("set/train/No_DR"), "--labels-from-folders"), /in no class's folder/);
});

test("a table's answer is never a feature, and its ids name its cases", (t) => {
  const study = new Study(t);
  const table = study.write("t.csv", "id,a,Diagnosis,b\nP7,1.5,M,2\nP8,3,B,4");
  assert.match(refusal("add", study.path, table), /"M" is not a label.*--positive/);
  assert.match(refusal("add", study.path, table, "--positive", "X"), /no label is "X"/);
  assert.deepEqual(added(study, table, "--positive", "m"), ["P7 suspect", "P8 normal"]);
  assert.match(study.said, /2 features: a, b\./);
  added(study, study.write("t.csv", "filename,a,target,label\nx.wav,1.5,1,1\ny.wav,3,0,0"));
  assert.match(study.said, /1 feature: a\.[^]*Not used as features: target, filename/);
  assert.deepEqual(added(study, study.write("t.svm", "2 1:1\n4 1:3\n"), "--positive", 4), ["t.svm#1 normal", "t.svm#2 suspect"]);
  assert.deepEqual(added(study, study.write("t.data", "1 1:1\n0 1:3\n")), ["t.data#1 suspect", "t.data#2 normal"]);
  added(study, study.write("t.csv", "a,b,kind\n1,2,target\n3,4,decoy\n5,6,decoy"));
  assert.match(study.said, /3 cases with 2 features: a, b\./);
  for (const name of ["t.csv.gz", "t.parquet"]) assert.match(refusal("add", study.path, study.write(name, "x")), /compressed|not read/);
});

test("a workbook is a table, and a sheet for graders keeps its accents in Excel", (t) => {
  const study = withPhotos(t, "a.jpg", "b.jpg");
  const rows = [["Grades of March"], [], ["Image", "Exam", "Date", "Grade"], ["a.jpg", { padded: 7 }, { date: 46_053 }, 2], ["b.jpg", "Zoë", null, null]];
  const book = writeWorkbook(study.at("t.xlsx"), { Notes: [["Ask the lead"]], March: rows });
  assert.deepEqual(added(study, book), ["007 2"]);
  assert.equal(study.exported("--scores")[0].date, "2026-01-31");
  added(study, study.write("t.csv", "image,exam,date\na.jpg,Zoë,46053"));
  assert.equal(study.exported("--scores")[0].date, "2026-01-31");
  assert.match(study.run("next"), /^\ufeffcase,grade[^]*Zoë/);
  assert.match(refusal("teach", study.path, writeWorkbook(book, { March: rows, April: rows })), /"March" and "April" both/);
  fs.truncateSync(book, 700);
  assert.match(refusal("teach", study.path, book), /t\.xlsx: this is no whole/);
});
