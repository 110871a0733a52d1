// How a format's folder keeps its files.

import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import zlib from "node:zlib";

export const STUDY = "site.study";
export const MODEL = "site.model";

/** Only tables of features and of findings are longer, and nobody reads those in a diff. */
const MOST_PLAIN_BYTES = 16_000;

const root = path.dirname(fileURLToPath(import.meta.url));

export const frozenFormats = () => fs.readdirSync(root).filter((name) => /^\d+$/.test(name));

export class Store {
  constructor(format, kind) {
    this.fixture = path.join(root, format, kind, "fixture");
    this.golden = path.join(root, format, kind, "golden");
  }

  /** The study is packed, which also keeps a stray command from migrating it in place. */
  keepFixture(folder, inputs) {
    for (const name of [MODEL, ...inputs]) fs.cpSync(folder.path(name), path.join(this.fixture, name), { recursive: true });
    fs.writeFileSync(path.join(this.fixture, `${STUDY}.gz`), zlib.gzipSync(fs.readFileSync(folder.path(STUDY))));
  }

  copyFixture(folder) {
    fs.cpSync(this.fixture, folder.location, { recursive: true });
    fs.writeFileSync(folder.path(STUDY), zlib.gunzipSync(fs.readFileSync(folder.path(`${STUDY}.gz`))));
  }

  #goldenFile(step) {
    return path.join(this.golden, `${step}.txt`);
  }

  /** A step's outputs by name, or undefined if it has none. */
  readGolden(step) {
    const file = this.#goldenFile(step);
    let text;
    if (fs.existsSync(file)) text = fs.readFileSync(file, "utf8");
    else if (fs.existsSync(`${file}.gz`)) text = zlib.gunzipSync(fs.readFileSync(`${file}.gz`)).toString();
    else return undefined;
    return Object.fromEntries([...text.matchAll(/==> (.+) <==\n([^]*?)\n(?===> |$)/g)].map(([, name, output]) => [name, output]));
  }

  writeGolden(step, outputs) {
    const text = Object.entries(outputs).map(([name, output]) => `==> ${name} <==\n${output}\n`).join("");
    fs.mkdirSync(this.golden, { recursive: true });
    if (text.length > MOST_PLAIN_BYTES) fs.writeFileSync(`${this.#goldenFile(step)}.gz`, zlib.gzipSync(text));
    else fs.writeFileSync(this.#goldenFile(step), text);
  }
}
