// Ikki Tousen's board: the reader's row, and everybody else's below it.

import { fill, make, moveButton, part, range, say } from "./dom.js";
import { nameOf, namesOf, seatBar, tag } from "./frame.js";
import { pause, turnOver } from "./motion.js";

const FLIP_MS = 550;
const PIECES = document.getElementById("deck").content;

const piece = (name) => PIECES.querySelector(`[data-id="${name}"]`).firstElementChild.cloneNode(true);
const counted = (position, side) => (side === "left" ? position : 10 - position);
const sum = (row) => (row.face_down.length > 1 ? `${row.face_down.join("+")} = ${row.score}` : String(row.score));

// The nine cards after only the first `count` flips.
function cardsAfter(row, count) {
  if (count >= row.flips.length) return row.cards;
  const cards = Array(9).fill(null);
  row.flips.slice(0, count).forEach(({ position, card }, index) => {
    cards[position - 1] = index + 1 === row.hyper_after && count > row.hyper_after ? null : card;
  });
  return cards;
}

export class Ikki {
  async show(view, { isFirst, isSameDeal }, narrate) {
    const flips = view.table.rows.map((row) => row?.flips.length ?? 0);
    if (!isSameDeal) this.seen = isFirst ? flips : flips.map(() => 0);
    // Nobody waits for anybody, so others' cards are turned one by one only while the reader has none to turn.
    const isWatching = view.phase !== "playing" || !view.moves.length;
    while (isWatching && flips.some((count, seat) => count > this.seen[seat] + 1)) {
      this.draw(view, flips.map((count, seat) => Math.min(count, this.seen[seat] + 1)));
      narrate(say("turning"));
      await pause(FLIP_MS);
    }
    this.draw(view, flips);
  }

  draw(view, counts) {
    const { purpose, number, rows } = view.table;
    const isCaughtUp = rows.every((row, seat) => !row || counts[seat] === row.flips.length);
    const seats = range(rows.length).map((seat) => this.seat(view, seat, counts[seat], isCaughtUp));
    fill(part("own-row"), seats[view.seat]);
    fill(part("rows"), seats.filter((_, seat) => seat !== view.seat));
    fill(part("round"), say(purpose, { number, games: view.standing.of_games }));
    rows.forEach((row, seat) => {
      for (const { position } of row?.flips.slice(this.seen[seat], counts[seat]) ?? []) {
        turnOver(document.querySelector(`[data-key="seat-${seat}"] li:nth-child(${position}) .ikki-card`));
      }
    });
    this.seen = counts;
  }

  seat(view, seat, count, isCaughtUp) {
    const { table, standing } = view;
    const row = table.rows[seat];
    const isLowest = isCaughtUp && table.outcome?.lowest.includes(seat);
    const marks = isLowest && make("span.tag.is-urgent", {}, say("lowest"));
    const record = standing.of_games > 1 && isCaughtUp && say("record", { wins: standing.wins[seat], total: standing.scores[seat] });
    const body = row ? [this.row(view, seat, count), this.footer(row, count)] : make("p.row-foot", {}, say("sits-out"));
    return make("section.ikki-seat", { "data-key": `seat-${seat}`, "aria-label": nameOf(view, seat) }, seatBar(view, seat, marks, record), body);
  }

  row(view, seat, count) {
    const row = view.table.rows[seat];
    const latest = row.flips[count - 1]?.position;
    const places = cardsAfter(row, count).map((card, index) => {
      const position = index + 1;
      const move = seat === view.seat && view.moves.find((each) => each.flip === position);
      const label = `${say("position", { position })} ${move ? say("flip") : (card ?? say("face-down"))}`;
      const marks = { "is-target": Boolean(move), "is-recent": position === latest && card };
      const attributes = { "aria-label": label, role: !move && "img", "data-move": move && JSON.stringify(move), class: marks };
      const ruler = make("small", { "aria-hidden": "true" }, row.side && counted(position, row.side));
      return make("li", {}, make(`${move ? "button" : "span"}.held-card`, attributes, piece(card ?? "back")), ruler);
    });
    return make("ol.ikki-row", {}, places);
  }

  footer(row, count) {
    const stakes = range(row.stake ?? 0).map(() => piece("princess"));
    const hyper = row.hyper !== "none" && make("span.hyper", { class: { "is-spent": row.hyper === "used" } }, piece("hyper"), say(`hyper-${row.hyper}`));
    const isCaughtUp = count === row.flips.length;
    const score = isCaughtUp && row.flips.length > 0 && make("b", {}, row.step === "done" ? sum(row) : say("so-far", row));
    return make("p.row-foot", {}, row.side ? tag(say(row.side)) : tag(say("choosing")), make("span", {}, stakes), hyper, score);
  }

  question(view) {
    const row = view.table.rows[view.seat];
    const [move] = view.moves;
    if (!move) {
      const waiting = say("waiting-for", { name: namesOf(view, view.to_move) });
      return row?.step === "done" ? [say("done", { sum: sum(row) }), make("p.quiet", {}, waiting)] : [waiting];
    }
    if (move.side) return this.stakes(view.moves);
    if (move.flip) return [this.reason(row, move.flip), null, moveButton(move, say("flip"))];
    const buttons = view.moves.map((each) => moveButton(each, say(each.hyper, row), each.hyper === "use" ? "primary" : "outline-primary"));
    return [say("stuck"), make("p.quiet", {}, say("hyper-effect")), buttons];
  }

  stakes(moves) {
    const isChoice = new Set(moves.map((move) => move.stake)).size > 1;
    // Each side's button is on that side.
    const ordered = [...moves].sort((one, other) => one.stake - other.stake || one.side.localeCompare(other.side));
    const buttons = ordered.map((move) => moveButton(move, [say(move.side), make("small", {}, say(`stake-${move.stake}`))], "outline-primary"));
    return [say(isChoice ? "choose-stake" : "choose-side"), null, buttons];
  }

  reason(row, position) {
    if (!row.flips.length) return say("flip-middle");
    if (row.hyper_after === row.flips.length) return say("flip-mirror");
    const { card } = row.flips.at(-1);
    return say(counted(position, row.side) === card ? `flip-${row.side}` : `flip-not-${row.side}`, { card });
  }

  outcome(view) {
    const { rows, outcome } = view.table;
    const seats = range(rows.length).filter((seat) => rows[seat]).sort((one, other) => rows[one].score - rows[other].score);
    const lines = seats.map((seat) => make("li", {}, make("span", {}, nameOf(view, seat)), make("b", {}, sum(rows[seat]))));
    const headline = say(outcome.lowest.length > 1 ? "tied" : "takes-game", { name: namesOf(view, outcome.lowest) });
    return [headline, make("ul.roll-call.is-sum", {}, lines)];
  }

  nextLabel({ standing }) {
    return say(`next-${standing.next}`);
  }

  finalScore({ standing, result }, seat) {
    if (!standing) return make("b", {}, result.scores[seat]);
    const change = standing.princesses[seat];
    const record = say("record", { wins: standing.wins[seat], total: result.scores[seat] });
    return make("span", {}, record, " · ", say("princesses", { change: change > 0 ? `+${change}` : change }));
  }
}
