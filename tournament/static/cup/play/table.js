// The table: shows each view that the server sends, and sends back one of its moves. It knows no rule of either game.

import { LOW_MS, tick, timeLeft } from "./clocks.js";
import { Connection } from "./connection.js";
import { fill, make, moveButton, part, recall, remember, say } from "./dom.js";
import { ending, gathering, namesOf, notices, timingTerms } from "./frame.js";
import { Ikki } from "./ikki.js";
import { Lesson, coaching } from "./lesson.js";
import { MoeMoe } from "./moemoe.js";
import { pace, pause } from "./motion.js";

const BOARDS = { moemoe: MoeMoe, ikki: Ikki };
const COMMITMENTS_KEPT = 300;
const RESULT_ON_PROJECTOR_MS = 15000;
const root = document.getElementById("table");
const setup = JSON.parse(document.getElementById("table-setup").textContent);
const title = document.title;

// A phone that dozes off while it waits would count as absent. Only HTTPS offers this, and a browser may refuse.
const stayAwake = () => setup.token && navigator.wakeLock?.request("screen").catch(() => {});

class Table {
  queue = [];

  constructor() {
    this.board = new BOARDS[setup.game](() => this.ask());
    this.source = new (setup.lesson ? Lesson : Connection)(setup, this);
    root.addEventListener("click", (event) => this.press(event.target.closest("button")));
    root.addEventListener("pointerdown", () => (this.usesKeys = false));
    document.addEventListener("keydown", (event) => this.key(event));
    part("quick").checked = pace.isQuick = Boolean(recall("quick"));
    part("quick").onchange = ({ target }) => remember("quick", (pace.isQuick = target.checked));
    setInterval(() => this.tick(), 250);
    document.addEventListener("visibilitychange", stayAwake);
    stayAwake();
    this.source.open();
  }

  get mayMove() {
    return !this.isSending && !this.isShowing;
  }

  press(button) {
    if (!button || !this.mayMove) return;
    if (!button.dataset.move) return this.board.press?.(button);
    this.isSending = true;
    this.wasRefused = false;
    this.source.send(this.view.version, JSON.parse(button.dataset.move));
    root.setAttribute("aria-busy", true);
  }

  key(event) {
    this.usesKeys = true;
    if (event.key === "Escape" && this.mayMove) this.board.press?.(null);
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || event.altKey || event.metaKey) return;
    const buttons = [...root.querySelectorAll(".board button:enabled")];
    const index = buttons.indexOf(document.activeElement);
    buttons.at(index < 0 ? 0 : (index + step) % buttons.length)?.focus();
  }

  refuse() {
    this.isSending = false;
    this.wasRefused = true;
  }

  report(trouble) {
    fill(part("trouble"), trouble && make("p", {}, say(trouble)));
    if (trouble === "gone" && setup.follows) this.moveOn();
  }

  async receive(view, isAnswer) {
    if (isAnswer) this.isSending = false;
    this.queue.push(view);
    this.latest = view;
    if (this.isShowing) return;
    this.isShowing = true;
    root.setAttribute("aria-busy", true);
    try {
      while (this.queue.length) await this.show(this.queue.shift());
    } finally {
      this.isShowing = false;
    }
    root.setAttribute("aria-busy", Boolean(this.isSending));
    this.offerFocus();
  }

  async show(view) {
    const before = this.view;
    const isSameDeal = Boolean(before?.table) && before.commitment === view.commitment;
    pace.isBehind = this.queue.length > 1;
    // Whoever did not ask for the next deal still gets time to read how the last one ended.
    if (before?.table?.outcome && !isSameDeal && !before.moves.length) await pause(2000);
    this.view = view;
    root.classList.toggle("has-cards", Boolean(view.table));
    this.noteCommitment(view);
    if (view.table && !before?.table) requestAnimationFrame(() => this.bringIntoSight());
    if (view.table) await this.board.show(view, { isFirst: !before, isSameDeal }, (text) => this.prompt(text));
    else fill(part("round"));
    this.ask();
    const lines = [...notices(view), this.wasRefused && say("refused")];
    fill(part("notices"), lines.map((line) => line && make("p.alert.alert-warning", {}, line)));
    fill(part("terms"), timingTerms(view).map((term) => make("li", {}, term)));
    for (const node of root.querySelectorAll("[data-phases]")) node.hidden = !node.dataset.phases.includes(view.phase);
    root.dataset.phase = view.phase;
    document.title = view.moves.length ? `▶ ${say("your-move")} · ${title}` : title;
    if (view.phase === "over" && setup.follows) this.moveOn();
  }

  // The projector goes on to whichever match is being played then.
  moveOn() {
    this.leaving ??= setTimeout(() => location.replace(setup.follows), RESULT_ON_PROJECTOR_MS);
  }

  // On a phone the masthead gives way to the cards.
  bringIntoSight() {
    const { top, bottom } = root.querySelector(".board").getBoundingClientRect();
    if (bottom > innerHeight && !part("notices").firstChild) scrollBy(0, Math.min(top, bottom - innerHeight));
  }

  ask() {
    const { view } = this;
    const question = this.question(view);
    const [headline, details, buttons] = view.lesson ? coaching(view, question) : question;
    const isLast = view.phase === "over" || (view.lesson && view.lesson.number === view.lesson.of);
    const links = [...document.getElementById("afterwards").content.cloneNode(true).children];
    this.prompt(headline, details, isLast ? links : buttons);
    part("prompt").classList.toggle("is-mine", view.moves.length > 0);
  }

  question(view) {
    const outcome = view.table?.outcome ? this.board.outcome(view) : [];
    if (view.phase === "over") {
      const [headline, details] = ending(view, (seat) => this.board.finalScore(view, seat));
      return [headline, [details, outcome.length > 0 && make("div.last-deal", {}, make("b", {}, outcome[0]), outcome[1])]];
    }
    if (view.paused) return [say("paused")];
    if (!view.table) return gathering(view);
    if (view.phase === "playing") return this.board.question(view);
    const next = view.moves.map((move) => moveButton(move, this.board.nextLabel(view)));
    const waiting = !next.length && view.to_move.length > 0 && make("p.quiet", {}, say("waiting-for", { name: namesOf(view, view.to_move) }));
    return [outcome[0], [outcome[1], waiting], next];
  }

  prompt(headline, details, buttons) {
    fill(part("headline"), headline);
    fill(part("details"), details);
    fill(part("buttons"), buttons);
    part("prompt").classList.remove("is-mine");
  }

  // The button that had the focus has gone with the move, so a keyboard is taken to the next one.
  offerFocus() {
    if (!this.usesKeys || root.querySelector(":focus:not(:disabled)") || document.querySelector(".masthead :focus")) return;
    (part("buttons").firstElementChild ?? root.querySelector(".board button:enabled"))?.focus();
  }

  // Kept so that the replay page can say that this browser saw it while the seed was secret.
  noteCommitment({ commitment, phase }) {
    if (!part("commitment")) return;
    fill(part("commitment"), commitment ?? "—");
    const seen = recall("commitments") ?? [];
    if (phase === "playing" && !seen.includes(commitment)) remember("commitments", [commitment, ...seen].slice(0, COMMITMENTS_KEPT));
  }

  tick() {
    tick();
    const deadline = this.latest?.players[this.latest.seat]?.deadline;
    const isLow = Boolean(deadline) && timeLeft(deadline) < LOW_MS;
    const text = isLow && `${say(timeLeft(deadline) ? "time-low" : "time-out")} ${say(`timeout-${this.latest.timing.on_timeout}`)}`;
    if (isLow && !part("warning").firstChild && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
    fill(part("warning"), text && make("p", {}, text));
  }
}

new Table();
