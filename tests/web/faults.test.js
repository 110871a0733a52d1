import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import test from "node:test";
import { Grader } from "./grader.js";
import { Study, until } from "./program.js";

const logged = (study) => study.log().map((row) => row.case);

async function atWork(study, server) {
  const grader = await Grader.at(study, server.link, "Grader A");
  await grader.current();
  return grader;
}

test("a killed server loses no saved grade, and the page sends the others when it is back", async (t) => {
  const study = new Study(t).addRows(300);
  const options = ["--token-file", path.join(study.folder, "token")];
  const server = await study.serve(...options);
  const ana = await atWork(study, server);
  const before = await ana.grade(2);
  await ana.saved();
  await server.kill();
  assert.deepEqual(logged(study), before);

  await ana.sees("#saving", /Not saving/);
  const meanwhile = await ana.grade(2);
  await ana.sees("#trouble", /Not saving.*2 steps.*kept in this browser/);
  await ana.screenshot("not-saving");
  assert.equal((await study.serve(...options)).link, server.link);
  const after = await ana.grade(8);
  await ana.saved();
  assert.deepEqual(logged(study), [...before, ...meanwhile, ...after]);
});

test("grades outlast a closed tab and a new link, and held cases outlast the server", async (t) => {
  const study = new Study(t).addRows(300);
  const server = await study.serve();
  const ana = await atWork(study, server);
  await server.kill();
  const graded = await ana.grade(4);
  await ana.press("z");
  await ana.context.route("**/api/**", (route) => route.abort());
  const again = await study.serve();
  const other = await Grader.at(study, again.link, "Grader B");
  const others = await other.grade(6);
  await other.saved();
  assert.deepEqual(others.filter((id) => graded.includes(id)), []);

  await ana.context.unrouteAll();
  await ana.sees("#trouble", /Open the link/);
  await ana.page.close();
  await ana.open(again.link);
  await ana.current();
  assert.deepEqual(logged(study), [...others, ...graded.slice(0, 3)]);
  assert.deepEqual(await ana.page.evaluate(() => Object.keys(localStorage)), ["saccade grader"]);
});

test("a grade whose answer was lost is sent again, and counts once", async (t) => {
  const study = new Study(t).addRows(300);
  const ana = await atWork(study, await study.serve());
  let arrived = 0;
  await ana.page.route("**/api/grade", async (route) => {
    const response = await route.fetch();
    await (++arrived > 2 ? route.fulfill({ response }) : route.abort());
  });
  const graded = await ana.grade(1);
  await ana.sees("#saving", /Not saving/);
  await ana.saved();
  assert.deepEqual([arrived, logged(study)], [3, graded]);

  await ana.page.unrouteAll();
  await ana.context.setOffline(true);
  graded.push(...(await ana.grade(2)));
  await ana.sees("#saving", /Not saving/);
  await ana.context.setOffline(false);
  await ana.saved();
  assert.deepEqual(logged(study), graded);
});

test("on a full disk the page does not call a grade saved", async (t) => {
  const study = new Study(t).addRows(300);
  const server = await study.serve();
  const ana = await atWork(study, server);
  const limitFiles = (bytes) => execFileSync("prlimit", ["--pid", String(server.pid), `--fsize=${bytes}:`]);
  limitFiles(1);
  const graded = await ana.grade(1);
  await ana.sees("#trouble", /Not saving.*disk may be full/);
  assert.deepEqual(logged(study), []);
  limitFiles("unlimited");
  await ana.saved();
  assert.deepEqual(logged(study), graded);
});

test("a grade for a case that was removed is refused aloud, and holds up no other", async (t) => {
  const study = new Study(t).addRows(300);
  const ana = await atWork(study, await study.serve());
  const removed = await ana.current();
  study.run("remove", removed);
  const graded = await ana.grade(3);
  await ana.sees("#refused", new RegExp(`Not saved: ${removed} `));
  await until(() => logged(study).length === 2);
  assert.deepEqual(logged(study), graded.slice(1));
});
