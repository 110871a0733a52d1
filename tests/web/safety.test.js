import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import test from "node:test";
import { Grader } from "./grader.js";
import { clinic, Study, until } from "./program.js";

/** All that the server says to these bytes. */
async function exchange(port, bytes) {
  const socket = net.connect(port, "127.0.0.1").on("error", () => {});
  let answer = "";
  socket.on("data", (part) => (answer += part.toString("latin1"))).end(bytes);
  await new Promise((resolve) => socket.on("close", resolve));
  return answer;
}

const statusOf = (answer) => Number(answer.slice(9, 12));

async function served(t) {
  const study = new Study(t).addEyes(1);
  const link = new URL((await study.serve("--port", 0)).link);
  const send = (line, headers = {}, body = "") => {
    const fields = Object.entries({ Host: link.host, ...headers }).filter(([, value]) => value !== undefined);
    return exchange(link.port, `${line} HTTP/1.1\r\n${fields.map((field) => `${field.join(": ")}\r\n`).join("")}\r\n${body}`);
  };
  const first = await send(`GET /${link.search}`);
  const [Cookie, identity] = first.match(/saccade-(\w+)=\w+/);
  const own = { Cookie, Origin: link.origin, "Saccade-Study": identity, "Content-Type": "application/json" };
  const post = (route, body, headers = {}) => send(`POST /api/${route}`, { ...own, "Content-Length": Buffer.byteLength(body), ...headers }, body);
  return { study, link, send, first, own, post };
}

const aGrade = (more = {}) => JSON.stringify({ grader: "Grader A", request: "1", cases: [1], grade: "2", ...more });

test("without the token every path answers 401", async (t) => {
  const { link, send, first, own, post, study } = await served(t);
  assert.match(link.href, /^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{48}$/);
  assert.notEqual(new URL((await study.serve("--port", 0)).link).search, link.search);
  assert.match(first, /Set-Cookie: [^\r]*; HttpOnly; SameSite=Strict\r/);
  assert.match(first, /Content-Security-Policy: default-src 'none'; script-src 'self';/);
  const wrong = own.Cookie.replace(/.$/, (last) => (last === "0" ? "1" : "0"));
  for (const route of ["/", "/main.js", "/api/about", "/api/picture?case=1&photo=0", "/report", "/scores.csv", "/grades.csv"]) {
    assert.equal(statusOf(await send(`GET ${route}`, { Cookie: `other=1; ${own.Cookie}` })), 200, route);
    for (const Cookie of [undefined, wrong, own.Cookie.slice(0, -1)]) assert.equal(statusOf(await send(`GET ${route}`, { Cookie })), 401, route);
  }
  for (const line of ["GET /nothing", "GET /?token=", "HEAD /", "OPTIONS /", "PUT /", "POST /api/grade"]) assert.equal(statusOf(await send(line)), 401, line);
  assert.equal(statusOf(await post("grade", aGrade(), { Cookie: undefined })), 401);
  assert.deepEqual(study.log(), []);
});

test("another host, site or study is refused, and pictures go by case alone", async (t) => {
  const { link, send, own, post, study } = await served(t);
  for (const Host of ["clinic.example", `localhost.clinic.example:${link.port}`, undefined])
    assert.equal(statusOf(await send("GET /api/about", { Cookie: own.Cookie, Host })), 403);
  for (const headers of [{ Origin: "http://clinic.example" }, { Origin: "http://127.0.0.1:1" }, { Origin: "null" }, { Origin: undefined }, { "Saccade-Study": "other" }])
    assert.equal(statusOf(await post("grade", aGrade(), headers)), 403);
  assert.deepEqual(study.log(), []);
  for (const route of ["/../clinic.study", study.path, `/api/picture?case=${study.path}`, "/api/picture?case=9&photo=0", "/api/picture?case=1&photo=2", "/api/picture?case=1"])
    assert.ok([400, 404].includes(statusOf(await send(`GET ${route}`, own))), route);
  assert.equal(statusOf(await send("GET /api/lesions?case=1&photo=0&grader=A", own)), 409);
  assert.equal(statusOf(await post("reveal", '{"grader": "A", "case": 1}')), 409);

  assert.equal(statusOf(await post("grade", aGrade())), 200);
  study.run("export", "--model", path.join(study.folder, "site.model"));
  assert.doesNotMatch(fs.readFileSync(path.join(study.folder, "site.model"), "latin1"), /Grader A|drawn-|saccade-web/);
});

test("requests are bounded, and bad ones change nothing", async (t) => {
  const { link, send, own, post, study } = await served(t);
  assert.equal(statusOf(await post("grade", aGrade({ note: "x".repeat(20_000) }))), 413);
  assert.equal(statusOf(await post("grade", "5\r\nhello\r\n", { "Content-Length": undefined, "Transfer-Encoding": "chunked" })), 411);
  assert.equal(statusOf(await post("grade", aGrade(), { "Content-Encoding": "gzip" })), 415);
  assert.equal(statusOf(await post("grade", aGrade(), { "Content-Type": "text/plain" })), 415);
  const bad = [{ grade: "5" }, { grade: 2 }, { cases: [] }, { cases: [1.5] }, { cases: [1e300] }, { grader: " " }, { grader: "a\nb" }, { request: null }];
  for (const body of ["", "[]", "{", "[".repeat(8000) + "]".repeat(8000), ...bad.map(aGrade)]) assert.equal(statusOf(await post("grade", body)), 400, body.slice(0, 80));
  assert.equal(statusOf(await post("grade", aGrade({ cases: [1, 2] }))), 404);

  const many = Object.fromEntries(Array.from({ length: 5000 }, (_, i) => [`X-${i}`, "y"]));
  assert.equal(statusOf(await send("GET /", { ...own, ...many })), 400);
  assert.notEqual(statusOf(await exchange(link.port, `GET /${"a".repeat(100_000)}`)), 200);
  for (const Range of [`bytes=${"1-2,".repeat(2000)}1-2`, `bytes=${"1".repeat(8000)}-`, "bytes=5-1"])
    assert.ok([401, 416].includes(statusOf(await send("GET /", { Range }))));
  // The body of a refused request is never taken for a request.
  const inner = `GET /api/about HTTP/1.1\r\nHost: ${link.host}\r\nCookie: ${own.Cookie}\r\n\r\n`;
  assert.doesNotMatch(await post("grade", inner, { Cookie: undefined }), /identity/);
  assert.equal(statusOf(await exchange(link.port, inner)), 200);
  assert.deepEqual(study.log(), []);
});

test("names, notes and file names stay text", async (t) => {
  const markup = "<img src=x onerror=alert(1)><b>&amp;";
  const study = new Study(t);
  const drawn = path.join(clinic, "drawn-photos");
  for (const [i, name] of fs.readdirSync(drawn).slice(0, 2).entries()) fs.cpSync(path.join(drawn, name), path.join(study.folder, `photos/${markup}${i}.jpg`));
  study.path = path.join(study.folder, `${markup}.study`);
  study.run("add", path.join(study.folder, "photos"));
  const { link } = await study.serve();
  const ana = await Grader.at(study, link, markup);
  assert.ok((await ana.current()).startsWith(markup));
  assert.ok((await ana.text("#panes figcaption")).startsWith(markup));
  await ana.page.locator("#note").fill(markup);
  await ana.press("Enter", "1", "w");
  await ana.page.locator("#list-decided").click();
  await ana.sees("#items", /^<img src=x/);
  assert.equal(await ana.page.locator("img").count(), 0);
  assert.deepEqual(study.log().map((row) => [row.grader, row.note]), [[markup, markup]]);
  await ana.page.goto(new URL("report", link).href);
  assert.deepEqual([await ana.page.title(), await ana.page.locator("img").count()], [`Validation report: ${markup}.study`, 0]);
});

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

test("behind nginx, set up as the manual says", async (t) => {
  const study = new Study(t).addEyes(2);
  const at = (name) => path.join(study.folder, name);
  const [outer, inner] = [await freePort(), await freePort()];
  execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost", "-keyout", at("grading.key"), "-out", at("grading.crt")], { stdio: "ignore" });
  const site = fs
    .readFileSync(new URL("../../docs/grading.md", import.meta.url), "utf8")
    .match(/```nginx\n([^`]*)```/)[1]
    .replace("listen 443", `listen 127.0.0.1:${outer}`)
    .replace("8417", inner)
    .replaceAll(/\/etc\/ssl\/\w+/g, study.folder);
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${at(name)};`).join("");
  const settings = study.write("nginx.conf", `daemon off; master_process off; pid ${at("pid")}; events {} http { access_log ${at("access")}; ${folders} ${site} }`);
  const nginx = spawn("nginx", ["-e", "stderr", "-c", settings], { stdio: "inherit", env: { PATH: `${process.env.PATH}:/usr/sbin` } });
  const ended = once(nginx, "close");
  study.atEnd(() => (nginx.kill(), ended));
  await until(() => fs.existsSync(at("pid")));

  // Browsers take every name under localhost for loopback, and the server does not.
  const { link } = await study.serve("--port", inner, "--url", `https://grading.localhost:${outer}`);
  assert.ok(link.startsWith(`https://grading.localhost:${outer}/?token=`));
  const ana = await Grader.at(study, link, "Grader A", { ignoreHTTPSErrors: true });
  const graded = await ana.grade(2);
  await ana.saved();
  assert.deepEqual(study.log().map((row) => row.case), graded);
  assert.doesNotMatch(ana.page.url(), /token/);
  assert.deepEqual((await ana.context.cookies()).map((cookie) => [cookie.secure, cookie.httpOnly]), [[true, true]]);
  await ana.context.clearCookies();
  assert.equal((await ana.page.reload()).status(), 401);
  assert.doesNotMatch(fs.readFileSync(at("access"), "utf8"), /token/);
});
