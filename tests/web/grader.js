// A person at the grading page, in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { chromium } from "playwright-core";
import { until } from "./program.js";

const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();

export async function browserFor(study) {
  study.browser ??= await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  study.atEnd(() => study.browser.close());
  return study.browser;
}

export class Grader {
  /** A script error, or a breach of the content security policy, fails the test. */
  static async at(study, link, name, options = {}) {
    const grader = new Grader();
    const browser = await browserFor(study);
    const faults = [];
    Object.assign(grader, { study, name, context: await browser.newContext({ viewport: { width: 1440, height: 860 }, ...options }) });
    grader.context.setDefaultTimeout(Number(process.env.SACCADE_PATIENCE ?? 120_000));
    grader.context.on("weberror", (error) => faults.push(error.error().stack));
    grader.context.on("console", (message) => /Content.Security|Trusted/.test(message.text()) && faults.push(message.text()));
    study.atEnd(() => assert.deepEqual(faults, []));
    await grader.open(link);
    return grader;
  }

  /** In a new tab. */
  async open(link) {
    this.page = await this.context.newPage();
    await this.page.goto(link);
    await this.page.locator("#name").fill(this.name);
    await this.press("Enter");
    await this.sees("#grader", this.name);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  text(selector) {
    return this.page.locator(selector).textContent();
  }

  async sees(selector, wanted) {
    let text;
    const matches = async () => ((text = await this.text(selector)), wanted.test?.(text) ?? text === wanted);
    await until(matches, `${selector} to be ${wanted}`).catch((error) => assert.fail(`${error.message}. It is "${text}".`));
    return text;
  }

  /** The case on the stage, or "" once the page says that there is none. */
  async current() {
    const found = await this.page.waitForFunction(() => {
      const [id, empty] = ["case", "empty"].map((name) => document.getElementById(name).textContent);
      return (id || /^No/.test(empty)) && { id };
    });
    return (await found.jsonValue()).id;
  }

  /** Gives up to this many true grades, and returns their cases. */
  async grade(count, keyFor = (id) => this.study.truth.get(id)) {
    const graded = [];
    for (let id; graded.length < count && (id = await this.current()); graded.push(id)) await this.press(String(keyFor(id)));
    return graded;
  }

  /** Opens the worklist, past the warning to a lone grader. */
  async review() {
    await this.press("w");
    await this.page.locator("#question[open], #worklist:visible").waitFor();
    if (await this.page.locator("#question").isVisible()) await this.page.locator("#question-yes").click();
    return this.current();
  }

  /** The cases on the worklist's page. */
  listed() {
    return this.page.locator("#items span:first-child").allTextContents();
  }

  async choose(id, list = "open") {
    await this.page.locator(`#list-${list}`).click();
    await this.page.locator(`#list-${list}[aria-pressed=true]`).waitFor();
    await this.page.locator(`#items button[title="${id}"]`).click();
    await this.sees("#case", id);
  }

  async write(note) {
    await this.press("n");
    await this.page.keyboard.type(note);
    await this.press("Enter");
  }

  note() {
    return this.page.locator("#note").inputValue();
  }

  async become(name) {
    await this.page.locator("#grader").click();
    await this.page.locator("#name").fill(name);
    await this.press("Enter");
    await this.sees("#grader", name);
  }

  saved() {
    return this.sees("#saving", "✓ Saved");
  }

  /** Keeps a picture of the page, if SACCADE_SCREENSHOTS names a folder. */
  async screenshot(name) {
    const folder = process.env.SACCADE_SCREENSHOTS;
    if (folder) await this.page.screenshot({ path: path.join(folder, `${name}.png`) });
  }
}
