// Asks the server for the view, and sends moves. One request at a time, so answers come in order.
// A move is sent again until it is answered; it carries its version, so the server acts on it once.

import { setServerTime } from "./clocks.js";

const PATIENCE_MS = 8000;
const RETRY_MS = 1000;
const QUIET_REBUFFS = 3;
const REST_MS = { waiting: 1000, toMove: 2000, watching: 2000, idle: 10000 };

export class Connection {
  rebuffs = 0;

  constructor({ url, token, isAlone }, table) {
    Object.assign(this, { url, token, isAlone, table });
    addEventListener("online", () => this.wake?.());
    document.addEventListener("visibilitychange", () => document.hidden || this.wake?.());
  }

  async open() {
    for (;;) {
      const rest = await this.exchange(this.unsent);
      if (rest) await new Promise((resolve) => setTimeout((this.wake = resolve), rest));
    }
  }

  send(version, move) {
    this.unsent = { version, move };
    this.poll?.abort();
    this.wake?.();
  }

  // Gives how long to rest before the next.
  async exchange(sent) {
    const { status, view, etag } = await this.request(sent);
    if (this.unsent !== sent) return 0;
    if (status === 200 || status === 304) {
      this.unsent = undefined;
      this.rebuffs = 0;
      this.table.report(null);
      if (view) this.receive(view, etag, Boolean(sent));
      return REST_MS[this.mood()];
    }
    if (sent && [403, 409, 422].includes(status)) {
      this.unsent = this.etag = undefined;
      this.table.refuse();
      return 0;
    }
    // Practice is turned away for a moment whenever two others are being answered, which is not worth a notice.
    if (status === 429 && ++this.rebuffs < QUIET_REBUFFS) return RETRY_MS / 4;
    const isGone = [401, 404].includes(status);
    this.table.report(isGone ? "gone" : status === 429 ? "busy" : sent ? "unsent" : "silent");
    return isGone ? REST_MS.idle : RETRY_MS;
  }

  receive(view, etag, isAnswer) {
    Object.assign(this, { view, etag });
    this.table.receive(view, isAnswer);
  }

  async request(sent) {
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort(), PATIENCE_MS);
    const headers = this.token ? { Authorization: `Bearer ${this.token}` } : {};
    if (sent) headers["Content-Type"] = "application/json";
    else if (this.etag) headers["If-None-Match"] = this.etag;
    this.poll = sent ? null : controller;
    try {
      const options = { method: sent ? "POST" : "GET", body: JSON.stringify(sent), cache: "no-store", headers };
      const response = await fetch(this.url, { ...options, signal: controller.signal });
      // A hall's Wi-Fi may answer with a page of its own, which is no JSON.
      const view = response.status === 200 ? await response.json() : null;
      setServerTime(Date.parse(response.headers.get("Date")));
      return { status: response.status, view, etag: response.headers.get("ETag") };
    } catch {
      return {};
    } finally {
      clearTimeout(timer);
    }
  }

  mood() {
    const { phase, seat, moves, game } = this.view;
    if (phase === "over" || this.isAlone) return "idle";
    if (seat === null) return "watching";
    return moves.length && game === "moemoe" ? "toMove" : "waiting";
  }
}
