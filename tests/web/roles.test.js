import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { Grader, browserFor } from "./grader.js";
import { records, until } from "./program.js";
import { drawnExams, PASSWORD, Programme, tool } from "./programme.js";

const PEOPLE = ["photographer", "grader", "lead"];
/** The least role for each route. A new one fails the test until it stands here. */
const LEAST = {
  anyone: "session set-up log-in log-out",
  photographer: "password upload arrivals search visit excuse picture lesions /result.pdf",
  grader: `queue about notices case deal grade undo skip take-back reveal leave worklist open timeline overview audit /report progress note
    blindness similar videos video frames mark`,
  lead: "summary /summary.csv /access.csv accounts account routes draw cancel-draw pin double-grade finding /scores.csv /grades.csv",
  device: "/v1/exams /v1/result /v1/result.pdf",
};

test("every route, for every role and for nobody", async (t) => {
  const programme = await new Programme(t).start();
  const callers = { nobody: programme.as(), stranger: programme.as({ Authorization: "Bearer 00", Cookie: `saccade-${programme.identity}=00` }), lead: programme.lead };
  for (const role of ["photographer", "grader", "device"]) callers[role] = await programme.hire(role, role);
  const least = new Map(Object.entries(LEAST).flatMap(([role, paths]) => paths.split(/\s+/).map((path) => [path.startsWith("/") ? path : `/api/${path}`, role])));
  const routes = await programme.lead.get("routes");
  assert.deepEqual(routes.map((route) => route.path).sort(), [...least.keys()].sort());
  const described = Object.keys((await (await callers.nobody.ask("GET", "/openapi.json")).json()).paths);
  assert.deepEqual(described, LEAST.device.split(" "));
  for (const { method, path } of routes.filter((route) => route.path !== "/api/log-out")) {
    for (const [role, caller] of Object.entries(callers)) {
      const needed = least.get(path);
      const may = needed === "anyone" || needed === role || (PEOPLE.includes(needed) && PEOPLE.indexOf(role) >= PEOPLE.indexOf(needed));
      const answer = await caller.ask(method, path, method === "POST" ? {} : undefined);
      assert.equal(!/^(Log in again|Only a \w+ may|Give a device)/.test(await answer.text()), may, `${role} at ${path}`);
      assert.ok(may || [401, 403].includes(answer.status));
      assert.equal(answer.headers.get("Connection") === "close", !answer.ok, `${role} at ${path}: a refusal must say that it ends the connection`);
    }
  }
  await callers.grader.post("log-out");
  assert.equal((await callers.grader.ask("GET", "/api/queue")).status, 401);
});

test("passwords are hashed, guessing is slowed, and sessions end", async (t) => {
  const programme = await new Programme(t).start();
  const token = new URL(programme.link).searchParams.get("token");
  assert.equal((await programme.as().ask("POST", "/api/set-up", { token, name: "Another", password: PASSWORD })).status, 403);
  const grader = await programme.hire("Grader A", "grader");
  const bytes = fs.readFileSync(programme.path);
  assert.ok(bytes.includes("$argon2id$") && !bytes.includes(PASSWORD));
  for (const name of ["grader a", "nobody"]) {
    const statuses = [];
    for (const password of ["1", "2", "3", PASSWORD]) statuses.push((await programme.as().ask("POST", "/api/log-in", { name, password })).status);
    assert.deepEqual(statuses, [401, 401, 401, 429]);
  }
  const elsewhere = programme.as({ Origin: "http://localhost:1" });
  assert.equal((await elsewhere.ask("POST", "/api/log-in", { name: "Lead", password: PASSWORD })).status, 403);

  const camera = await programme.hire("Camera", "device");
  await programme.lead.post("account", { name: "Camera", role: "device", disabled: true });
  assert.equal((await camera.ask("GET", "/v1/result?id=1")).status, 401);
  tool("sqlite3", "-cmd", ".timeout 9000", programme.path, "UPDATE sessions SET used = used - 7300 WHERE account = 'Grader A'");
  assert.equal((await grader.ask("GET", "/api/queue")).status, 401);
  await programme.lead.get("queue", { first: 0 });
  tool("sqlite3", "-cmd", ".timeout 9000", programme.path, "UPDATE sessions SET began = began - 43300");
  assert.equal((await programme.lead.ask("GET", "/api/queue")).status, 401);
});

const SIZES = { desktop: { width: 1440, height: 860 }, tablet: { width: 820, height: 1100 }, phone: { width: 390, height: 780 } };

async function arrive(programme, name, size, link = programme.origin) {
  const person = new Grader();
  const context = await (await browserFor(programme)).newContext({ viewport: SIZES[size] });
  context.setDefaultTimeout(Number(process.env.SACCADE_PATIENCE ?? 120_000));
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("console", (message) => /Content.Security|Trusted/.test(message.text()) && faults.push(message.text()));
  programme.atEnd(() => assert.deepEqual(faults, []));
  const page = (person.page = await context.newPage());
  await page.goto(link);
  await page.locator("#login [name=name]").fill(name);
  await page.locator("#login [name=password]").fill(PASSWORD);
  await person.press("Enter");
  await person.sees("#account", name);
  person.look = async (what) => {
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${what} is wider than a ${size}`);
    await person.screenshot(`${size}-${what}`);
  };
  person.decide = async (grades, ...signs) => {
    for (const [eye, grade] of Object.entries(grades)) await page.locator(`#decide:visible [name=${eye}][value="${grade}"]`).check();
    for (const sign of signs) await page.locator(`#decide [name="${sign}"]`).check();
    await page.locator("#decide button").click();
  };
  return person;
}

for (const size of Object.keys(SIZES)) {
  test(`a day of each role, on a ${size}`, async (t) => {
    const programme = await new Programme(t).start({ setUp: false });
    const [[healthy], [referred], [urgent]] = ["clear", "refer", "urgent"].map(drawnExams);
    const lead = await arrive(programme, "Lead", size, programme.link);
    await lead.page.locator("#account").click();
    for (const [name, role] of [["Photographer", "photographer"], ["Grader A", "grader"]]) {
      await lead.page.locator("#new-account [name=name]").fill(name);
      await lead.page.locator("#new-account [name=role]").selectOption(role);
      await lead.page.locator("#new-account [name=password]").fill(PASSWORD);
      await lead.press("Enter");
      await lead.sees("#account-list", new RegExp(name));
      await until(async () => (await lead.page.locator("#new-account [name=name]").inputValue()) === "");
    }
    await lead.look("people");

    const pat = await arrive(programme, "Photographer", size);
    assert.deepEqual(await pat.page.locator("#menu a:visible").allTextContents(), ["Capture"]);
    const shoot = async (eye, file, advice) => {
      await pat.page.locator(`#drop-${eye}`).setInputFiles(file);
      await pat.sees("#sent", advice);
    };
    await pat.page.locator("#capture [name=site]").fill("=North");
    for (const [patient, exam] of [["<b>P1", healthy], ["P2", referred], ["P3", urgent]]) {
      await pat.page.locator("#capture [name=patient]").fill(patient);
      await shoot("right", exam.right, /Left eye missing/);
      if (exam === healthy) await shoot("left", programme.blurred(exam.left), /Left eye blurred, take it again/);
      if (exam === healthy) await pat.sees("#unfinished", /<b>P1.*blurred/), await pat.look("capture");
      await shoot("left", exam.left, /Done/);
      await pat.page.locator("#capture [type=reset]").click();
    }
    programme.drop("P4_left.jpg", fs.readFileSync(drawnExams("clear")[1].left));
    await pat.page.locator("#unfinished a", { hasText: "P4" }).click();
    await pat.page.locator("#excuse:visible input").fill("The patient declined");
    await pat.press("Enter");
    await pat.sees("#result strong", "Clear");
    assert.ok(await pat.page.locator("#decide").isHidden());
    await pat.page.goBack();
    await pat.sees("#unfinished", "None.");

    const ana = await arrive(programme, "Grader A", size);
    await ana.sees("#queue", /^UrgentP3.*ReferP2/);
    await ana.look("worklist");
    await ana.page.locator("#queue a").first().click();
    await ana.page.locator("#decide").waitFor();
    await ana.look("visit");
    await ana.decide({ right: 0, left: 0 });
    await ana.sees("#saved", /P3 is urgent.*a second grader must agree/);
    assert.equal(programme.exported("--scores").find((row) => row.patient === "P3").outcome, "urgent");
    await ana.decide({ right: 0, left: 1 }, "left maculopathy");
    await ana.sees("#to-grade", "To grade: 1, of which 1 urgent");
    await ana.page.locator("#search-text").fill("p2");
    await ana.press("Enter");
    await ana.sees("#found", /^UrgentP2.*Left: 1, mild, maculopathy/);

    await lead.page.locator("#menu [href='#worklist']").click();
    await lead.page.locator("#queue a").click();
    await lead.decide({ right: 0, left: 0 });
    await lead.sees("#queue", "Nothing waits.");
    await lead.page.locator("#menu [href='#oversight']").click();
    await lead.sees("#totals", /^Visits4Urgent1Refer0/);
    await lead.look("oversight");
    const table = async (name) => records(await (await lead.page.request.get(`${programme.origin}/${name}.csv`)).text());
    const graders = (await table("summary")).filter((row) => row.by === "grader");
    assert.deepEqual(graders.map((row) => [row.name, row.read, row.agreement_with_model, row.agreement_with_colleagues].join()), ["Grader A,2,0.500,1.000", "Lead,1,0.000,1.000"]);
    assert.ok((await table("access")).some((row) => [row.account, row.act, row.patient].join() === "Grader A,opened,P3"));
    assert.deepEqual([programme.status().pinned, programme.log().filter((row) => row.maculopathy === "yes").map((row) => row.grader + row.eye)], [1, ["Grader Aleft"]]);

    await ana.page.locator("#menu [href=room]").click();
    await ana.sees("#grader", "Grader A");
    await ana.page.locator("#tab-review").click();
    await ana.page.locator("#list-decided").click();
    await ana.sees("#opinion", /Physician/);
    await ana.look("review");
    await ana.page.goBack();
    await ana.page.locator("#tab-grade[aria-current=true]").waitFor();
  });
}
