// MoeMoe's board. The server has made each move already; this replays its log slowly enough to follow.

import { fill, listed, make, moveButton, part, range, say } from "./dom.js";
import { nameOf, seatBar, tag } from "./frame.js";
import { itemised, nearYaku, yakuRows } from "./moemoe-yaku.js";
import { pause, withFlights } from "./motion.js";

const FAMILIES = ["moe", "glasses", "sister", "fantasy", "plain"];
const FIELD_PLACES = 12;
const SHOWN_MS = { own: 450, other: 1100, drawn: 1100, landing: 450, call: 1600 };
const DECK = new Map([...document.getElementById("deck").content.children].map((card) => [card.dataset.id, card]));

const about = (id) => DECK.get(id).dataset;
const face = (id) => DECK.get(id).firstElementChild.cloneNode(true);
const labels = (ids) => listed(ids.map((id) => about(id).label));
const sortedBy = (key, ids) => [...ids].sort((one, other) => about(one)[key] - about(other)[key] || one.localeCompare(other));
const laid = (move) => move.play ?? move.draw;

// Where the cards lay when only the first `count` steps of the log had been made.
function rewound({ table, hand, seat: reader }, count) {
  const cards = { field: table.field, piles: [...table.piles], held: [...table.held], hand: hand ?? [], stock: table.stock };
  for (const { seat, step, card, takes } of table.log.slice(count).filter((each) => each.card).reverse()) {
    cards.field = [...cards.field.filter((id) => id !== card), ...takes];
    cards.piles[seat] = cards.piles[seat].filter((id) => id !== card && !takes.includes(id));
    if (step === "draw") cards.stock += 1;
    else cards.held[seat] += 1;
    if (step === "play" && seat === reader) cards.hand = [...cards.hand, card];
  }
  return cards;
}

function told(view, { seat, step, card, takes, call }) {
  const name = nameOf(view, seat);
  if (call) return say(`called-${call}`, { name });
  return say(takes.length ? `${step}-takes` : step, { name, card: about(card).label, taken: labels(takes) });
}

export class MoeMoe {
  constructor(ask) {
    this.ask = ask;
  }

  async show(view, { isFirst, isSameDeal }, narrate) {
    const { log, cards } = view.table;
    const isOtherDeck = ([id, card]) => !DECK.has(id) || about(id).attribute !== card.attribute || about(id).category != card.category;
    // The organiser entered another deck while this page waited.
    if (!isFirst && Object.entries(cards).some(isOtherDeck)) return location.reload();
    if (!isSameDeal) Object.assign(this, { seen: isFirst ? log.length : 0, places: [], chosen: null, view });
    if (this.view.version !== view.version || this.seen < log.length) this.chosen = null;
    if (!isSameDeal && this.seen < log.length) {
      this.draw(rewound(view, 0));
      narrate(say("dealt"));
      await pause(SHOWN_MS.other);
    }
    for (; this.seen < log.length; this.seen++) await this.replay(view, this.seen, narrate);
    this.view = view;
    withFlights(() => this.drawNow(), part("stock"));
  }

  async replay(view, index, narrate) {
    const step = view.table.log[index];
    narrate(told(view, step));
    if (step.call) return step.seat === view.seat || pause(SHOWN_MS.call);
    const [before, after] = [rewound(view, index), rewound(view, index + 1)];
    const shown = { ...after, field: before.field, piles: before.piles, shown: step.card, targets: step.takes };
    withFlights(() => this.draw(shown), step.step === "draw" ? part("stock") : this.side(step.seat, "bar").querySelector(".back"));
    await pause(SHOWN_MS[step.step === "draw" ? "drawn" : step.seat === view.seat ? "own" : "other"]);
    withFlights(() => this.draw(after));
    await pause(SHOWN_MS.landing);
  }

  drawNow() {
    const { view } = this;
    const { log, drawn, turn } = view.table;
    const lays = view.moves.filter(laid);
    const options = lays.filter((move) => laid(move) === (drawn ?? this.chosen));
    const lastTurn = log.slice(Math.max(0, log.map((each) => each.step).lastIndexOf("play")));
    const recent = lastTurn.flatMap((each) => (each.card ? [each.card, ...each.takes] : []));
    this.draw({ ...rewound(view, log.length), shown: drawn, targets: options.flatMap((move) => move.takes), lays, options, recent });
    fill(part("last-turn"), lastTurn.map((step) => `${told(view, step)} `));
    fill(part("log"), log.map((step) => make("li", {}, told(view, step))));
    fill(part("yaku"), yakuRows(view, this.seats));
    fill(part("round"), this.round(view), " · ", say("turn", { turn: Math.ceil(turn / 2) }));
  }

  round({ table, standing, phase }) {
    const hand = say("hand", { number: table.number });
    if (phase !== "playing") return hand;
    if (standing.is_level) return `${hand} · ${say("level")}`;
    if (standing.is_last_hand) return `${hand} · ${say("last-hand")}`;
    return `${hand} · ${say("dealer-turn", { turn: standing.turns_done[table.dealer] + 1, turns: standing.dealer_turns })}`;
  }

  // The reader's own seat is the nearer.
  get seats() {
    return this.view.seat === 1 ? [1, 0] : [0, 1];
  }

  side(seat, name) {
    return part(`${seat === this.seats[0] ? "near" : "far"}-${name}`);
  }

  draw({ field, piles, held, hand, stock, shown, targets = [], lays = [], options = [], recent = [] }) {
    const { view } = this;
    const card = (id, attributes = {}, note = "") => {
      const marks = { "is-recent": recent.includes(id), "is-target": targets.includes(id), ...attributes.class };
      const isButton = "disabled" in attributes || attributes["data-move"];
      const shared = { "data-key": id, ...attributes, class: marks };
      // A button is named by the words on its face, so that somebody who speaks to their phone can read them out.
      if (isButton) return make("button.held-card", shared, face(id), note && make("span.visually-hidden", {}, ` ${note}`));
      return make("span.held-card", { ...shared, role: "img", "aria-label": about(id).label }, face(id));
    };
    const onField = (id) => {
      const move = options.find((each) => each.takes.includes(id));
      return card(id, { "data-move": move && JSON.stringify(move) });
    };
    const inHand = (id) => {
      const moves = lays.filter((move) => move.play === id);
      const [canTake, isChosen] = [moves.some((move) => move.takes.length), id === this.chosen && moves.length > 0];
      const attributes = { disabled: !moves.length, "aria-pressed": String(isChosen), class: { "can-take": canTake } };
      return card(id, { ...attributes, "data-move": isChosen && moves.length === 1 && JSON.stringify(moves[0]) }, canTake ? say("can-take") : "");
    };
    fill(part("field"), this.placed(field).map((id) => (id ? onField(id) : make("span.empty-place"))));
    fill(part("shown"), shown && card(shown));
    fill(part("stock"), make("b", {}, stock));
    part("stock").setAttribute("aria-label", say("stock", { count: stock }));
    fill(part("hand"), sortedBy("category", hand).map(inHand));
    part("hand").hidden = view.seat === null;
    part("hand").classList.toggle("is-to-play", lays.some((move) => move.play));
    for (const seat of this.seats) {
      const backs = make("span.backs", { role: "img", "aria-label": say("holds", { count: held[seat] }) }, range(held[seat]).map(() => make("span.back")));
      const marks = [seat === view.table.dealer && make("span.dealer", {}, say("dealer")), seat !== view.seat && backs];
      fill(this.side(seat, "bar"), seatBar(view, seat, marks, say("points", { points: view.standing.scores[seat] })));
      fill(this.side(seat, "pile"), FAMILIES.map((family) => this.family(family, piles[seat], card)));
      this.side(seat, "pile").setAttribute("aria-label", say("taken-by", { name: nameOf(view, seat) }));
      fill(this.side(seat, "yaku"), nearYaku(view.table, seat).map(([text, isMade]) => (isMade ? make("span.tag.is-urgent", {}, text) : tag(text))));
    }
  }

  family(name, pile, card) {
    const ids = sortedBy("order", pile.filter((id) => about(id).family === name));
    const caption = make("small", {}, say(`family-${name}`), " ", make("b", {}, ids.length));
    return make(`div.pile.family-${name}`, { "data-size": Math.min(ids.length, 6) }, make("div", {}, ids.map((id) => card(id))), caption);
  }

  // A card keeps its place on the field until it is taken, as on a real table.
  placed(field) {
    const places = range(Math.max(FIELD_PLACES, this.places.length)).map((index) => field.find((id) => id === this.places[index]));
    for (const id of sortedBy("category", field).filter((each) => !places.includes(each))) {
      places[places.includes(undefined) ? places.indexOf(undefined) : places.length] = id;
    }
    while (places.length > FIELD_PLACES && !places.at(-1)) places.pop();
    return (this.places = places);
  }

  // A first tap picks a card and shows what it would take, so that a slip of the thumb plays nothing.
  press(button) {
    if (!this.view || (button && !button.matches(".held-card"))) return;
    this.chosen = button?.dataset.key === this.chosen ? null : button?.dataset.key;
    this.drawNow();
    this.ask();
  }

  question(view) {
    const { step, seat, drawn, scores, held } = view.table;
    const name = nameOf(view, seat);
    if (!view.moves.length) return [say(`awaiting-${step}`, { name }), step === "call" && itemised(scores[seat])];
    if (step === "call") {
      const buttons = view.moves.map((move) =>
        moveButton(move, say(move.call, { points: scores[seat].points }), move.call === "stop" ? "primary" : "outline-primary"),
      );
      return [say("call"), [itemised(scores[seat]), make("p.quiet", {}, say(held[seat] ? "call-risk" : "call-last"))], buttons];
    }
    const options = view.moves.filter((move) => laid(move) === (drawn ?? this.chosen));
    const buttons = options.map((move) => moveButton(move, move.takes.length ? say("take", { taken: labels(move.takes) }) : say("lay")));
    if (drawn) return [say("choose-drawn", { card: about(drawn).label }), null, buttons];
    if (options.length) return [options.length > 1 ? say("choose") : about(this.chosen).label, null, buttons];
    return [say("your-turn"), make("p.quiet", {}, say(view.moves.some((move) => move.takes.length) ? "pick" : "pick-any"))];
  }

  outcome(view) {
    const { outcome } = view.table;
    if (outcome.winner === null) return [say("void")];
    return [say("scores", { name: nameOf(view, outcome.winner), points: outcome.points }), itemised(outcome)];
  }

  nextLabel() {
    return say("next-hand");
  }

  finalScore({ result }, seat) {
    return make("b", {}, say("points", { points: result.scores[seat] }));
  }
}
