// What both games show around the cards: players, waiting, notices and the result.

import { clockOf, countdown, moment, timeLeft } from "./clocks.js";
import { listed, make, say } from "./dom.js";

export const nameOf = (view, seat) => view.players[seat].name ?? say("nobody-yet");
export const namesOf = (view, seats) => listed(seats.map((seat) => nameOf(view, seat)));
export const tag = (text) => make("span.tag", {}, text);

export function seatBar(view, seat, marks, score) {
  const player = view.players[seat];
  const isPlaying = view.phase !== "over";
  const isToMove = view.to_move.includes(seat);
  return make(
    "div.seat-bar",
    { class: { "is-to-move": isToMove } },
    make("span.to-move", isToMove ? { role: "img", "aria-label": say("to-move") } : {}, isToMove && "▶"),
    make("b.seat-name", {}, nameOf(view, seat)),
    make("span.marks", {}, marks, isPlaying && !player.present && tag(say("away"))),
    make("b.seat-score", {}, score),
    isPlaying && clockOf(player),
  );
}

// What to say, as [headline, details, buttons], when no move of the game is called for.
export function gathering(view) {
  const { due_at: due, opens_at: opens } = view.timing ?? {};
  const people = view.players.map((player, seat) =>
    make("li", {}, make("b", {}, nameOf(view, seat)), make("span", {}, player.present ? `✓ ${say("here")}` : say("not-here"))),
  );
  const details = [
    make("ul.roll-call", {}, people),
    opens && timeLeft(opens) > 0 && make("p", {}, say("opens", { time: moment(opens) })),
    due && make("p", {}, say("due", { time: moment(due) }), " ", countdown(due)),
    view.seat !== null && make("p.quiet", {}, say("keep-open")),
  ];
  return [say(view.status === "waiting" ? "undecided" : "gathering"), details];
}

export function ending(view, scoreOf) {
  if (!view.result) return [say("not-played")];
  const { winner, places, ending: how } = view.result;
  const headline = winner === null ? say("drawn") : say(winner === view.seat ? "you-win" : "wins", { name: nameOf(view, winner) });
  const seats = [...places.keys()].sort((one, other) => places[one] - places[other]);
  const lines = seats.map((seat) =>
    make("li", {}, make("span", {}, say("place", { place: places[seat] }), " ", make("b", {}, nameOf(view, seat))), scoreOf(seat)),
  );
  const notes = [how !== "played" && say(`by-${how}`), view.status === "reported" && say("reported")];
  return [headline, [make("ol.roll-call", {}, lines), notes.map((note) => note && make("p", {}, note))]];
}

export function notices(view) {
  const mine = view.players[view.seat];
  const renewed = view.players.filter((player) => player.link_renewed_at);
  const isOn = view.phase !== "over";
  return [
    ...renewed.map(({ name, link_renewed_at: time }) => say("renewed", { name, time: moment(time) })),
    isOn && view.dealt_again && say("dealt-again"),
    isOn && mine?.forced_moves > 0 && say("forced", { count: mine.forced_moves }),
  ].filter(Boolean);
}

export function timingTerms({ timing }) {
  if (!timing) return [];
  const terms = [say("increment", { seconds: timing.increment / 1000 }), say(`timeout-${timing.on_timeout}`)];
  return [...terms, timing.ends_at && say("ends", { time: moment(timing.ends_at) })].filter(Boolean);
}
