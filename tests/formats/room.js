// Speaks to the grading server as its page does.

import assert from "node:assert/strict";
import { once } from "node:events";
import readline from "node:readline";
import { until } from "../web/program.js";

class Room {
  #link;
  #headers = {};

  static async enter(link) {
    const room = new Room();
    room.#link = new URL(link);
    const { identity } = JSON.parse(await room.get("/api/about"));
    room.#headers = { Origin: room.#link.origin, "Saccade-Study": identity, "Content-Type": "application/json" };
    return room;
  }

  async #ask(route, request) {
    const url = new URL(route, this.#link);
    url.searchParams.set("token", this.#link.searchParams.get("token"));
    const response = await fetch(url, { ...request, headers: this.#headers });
    const text = await response.text();
    assert.equal(response.status, 200, `${route}: ${text}`);
    return text;
  }

  get(route) {
    return this.#ask(route);
  }

  async post(act, fields) {
    return JSON.parse(await this.#ask(`/api/${act}`, { method: "POST", body: JSON.stringify(fields) }));
  }

  /** A server that has just started deals nothing until it has drawn up its agenda. */
  async deal(grader, queue) {
    let hand;
    await until(async () => {
      hand = await this.post("deal", { grader, queue });
      assert.equal(hand.fault, "");
      return hand.ready;
    }, "a hand of cases");
    return hand;
  }
}

/** Serves the study for as long as `visit` takes. */
export async function inRoom(folder, study, visit) {
  const server = folder.start("grade", study, "--port", 0);
  let messages = "";
  server.stderr.on("data", (text) => (messages += text));
  const ended = once(server, "close");
  try {
    const [link] = await Promise.race([once(readline.createInterface(server.stdout), "line"), ended.then(() => assert.fail(messages))]);
    return await visit(await Room.enter(link));
  } finally {
    server.kill("SIGTERM");
    await ended;
  }
}
