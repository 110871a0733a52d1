// Pictures and videos with plain findings, and tiny ONNX networks.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { seeded } from "./program.js";

export const SIDE = 128;

/** Mottled pink. A bleeding is a dark red disc, and an ulcer a striped pale one. */
export function tissue(seed, finding = "") {
  const random = seeded(7919 * seed + 13);
  const [, phase, tint, x0, y0] = [random(), 6 * random(), 20 * random(), 40 + 48 * random(), 40 + 48 * random()];
  const pixels = Buffer.alloc(3 * SIDE * SIDE);
  for (let i = 0; i < SIDE * SIDE; ++i) {
    const [x, y] = [i % SIDE, Math.floor(i / SIDE)];
    const light = 18 * Math.sin(x / 9 + phase) * Math.cos(y / 13 - phase) + 14 * random();
    const spot = Math.hypot(x - x0, y - y0) < 26 && { bleeding: [110, 15, 15], ulcer: x % 8 < 4 ? [225, 220, 160] : [150, 130, 70] }[finding];
    pixels.set((spot || [190 + tint, 120, 110]).map((value) => Math.max(0, value + light)), 3 * i);
  }
  return pixels;
}

function encode(frames, ...output) {
  fs.mkdirSync(path.dirname(output.at(-1)), { recursive: true });
  const input = ["-f", "rawvideo", "-pix_fmt", "rgb24", "-s", `${SIDE}x${SIDE}`, "-r", "10", "-i", "-"];
  execFileSync("ffmpeg", ["-v", "error", "-y", ...input, ...output], { input: Buffer.concat(frames) });
}

/** `events` are [first, last, finding]. */
export function writeVideo(file, seed, length, events) {
  const findingAt = (frame) => events.find(([first, last]) => first <= frame && frame <= last)?.[2];
  const frames = Array.from({ length }, (_, frame) => tissue(1000 * seed + frame, findingAt(frame)));
  encode(frames, "-c:v", "mpeg4", "-q:v", "3", "-g", "12", ...(file.endsWith(".mp4") ? ["-movflags", "faststart"] : []), file);
  return file;
}

/** One for each finding, named by a pattern such as knee_L_%02d.png, from 1. */
export function writeStills(pattern, findings, seed = 1, format = "rgb24") {
  encode(findings.map((finding, i) => tissue(1000 * seed + i, finding)), "-pix_fmt", format, pattern);
}

const varint = (value) => (value < 128 ? [value] : [(value % 128) + 128, ...varint(Math.floor(value / 128))]);
/** Protocol buffers: each entry is a field's number and its number, text or further entries. */
const message = (...fields) =>
  fields.flatMap(([field, value]) => {
    if (typeof value === "number") return [...varint(8 * field), ...varint(value)];
    const bytes = typeof value === "string" ? [...Buffer.from(value)] : message(...value);
    return [...varint(8 * field + 2), ...varint(bytes.length), ...bytes];
  });

/** The operators one after another, each with no attributes. */
export function network(operators, shape = [1, 3, 16, 16], metadata = {}) {
  const floats = (name, axes) => [[1, name], [2, [[1, [[1, 1], ...(axes ? [[2, axes.map((axis) => [1, [[1, axis]]])]] : [])]]]]];
  const nodes = operators.map((operator, i) => [1, [[1, `v${i}`], [2, `v${i + 1}`], [4, operator]]]);
  const graph = [...nodes, [2, "test"], [11, floats("v0", shape)], [12, floats(`v${operators.length}`)]];
  return Buffer.from(message([1, 8], [7, graph], [8, [[2, 17]]], ...Object.entries(metadata).map(([key, value]) => [14, [[1, key], [2, value]]])));
}
