import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { Grader } from "../web/grader.js";
import { records, saccade, Study } from "../web/program.js";

/** Pictures of one colour each. Every third is red, and the others are green. */
function draw(output, count, shade) {
  const colour = `r='if(mod(N,3),40,190)+N+${shade}':g='if(mod(N,3),190,40)-N/2':b=60`;
  fs.mkdirSync(path.dirname(output), { recursive: true });
  execFileSync("ffmpeg", ["-v", "error", "-f", "lavfi", "-i", `nullsrc=s=96x96,format=gbrp,geq=${colour}`, "-frames:v", String(count), "-start_number", "0", output]);
}

const isRed = (id) => Number(id.match(/\d+$/)[0]) % 3 === 0;

for (const [source, file] of [["stills", "fruit%d.png"], ["frames", "belt.mp4"]]) {
  test(`a new extractor's ${source} are graded in the page on its own scale, learned and screened`, async (t) => {
    const study = new Study(t);
    const [pool, later, results] = ["pool", "later", "results"].map((name) => path.join(study.folder, name));
    draw(path.join(pool, file), 36, 0);
    draw(path.join(later, `new-${file}`), 12, 5);
    study.run("set", "--detectors", "toy", "--audit-share", 0);
    study.run("add", pool);
    assert.equal(study.status().extractor, `toy-${source}-1`);

    const grader = await Grader.at(study, (await study.serve()).link, "Grader A");
    await grader.current();
    await grader.sees("#answers", /^0 Green1 Turning2 RipeU Ungradable/);
    await grader.screenshot(`toy-${source}`);
    assert.equal((await grader.grade(36, (id) => (isRed(id) ? 2 : 0))).length, 36);
    await grader.saved();

    saccade("screen", later, "-o", results, "--study", study.path);
    const scores = records(fs.readFileSync(path.join(results, "scores.csv"), "utf8"));
    assert.equal(scores.length, 12);
    for (const row of scores) assert.equal(Number(row.score) > 0.5, isRed(row.case), row.case);
    assert.match(fs.readFileSync(path.join(results, "report.html"), "utf8"), /Referred for ripening fruit/);
    assert.ok(fs.existsSync(path.join(results, "report-pictures/000001.jpg")));
  });
}
