import { execFileSync } from "node:child_process";

/** Writes `output` with no tags, which would name the encoder's build. */
export function ffmpeg(input, options, output) {
  execFileSync("ffmpeg", ["-v", "error", "-i", input, ...options.map(String), "-map_metadata", "-1", "-bitexact", output]);
}
