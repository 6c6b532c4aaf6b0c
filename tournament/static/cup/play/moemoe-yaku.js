// Words for the scores and the progress that the server worked out.

import { make, say } from "./dom.js";
import { nameOf } from "./frame.js";

const NEAR = 2;
const MOST_TAGS = 3;

const yakuName = (key) => say(`yaku-${key}`);
const line = (what, worth) => make("li", {}, make("span", {}, what), make("b", {}, worth));

export function itemised({ items, doubled, points }) {
  const lines = items.map((item) =>
    line([make("b", {}, yakuName(item.yaku)), " ", say("item-cards", { count: item.cards })], say("points", item)),
  );
  const total = (doubled || items.length > 1) && line(say("total"), say("points", { points }));
  return make("ul.roll-call.is-sum", {}, lines, doubled && line(say("doubled"), "× 2"), total);
}

// [text, whether it is made] for what a pile holds, and then for what it is nearest to.
export function nearYaku({ scores, progress }, seat) {
  const made = scores[seat].items.map((item) => [`✓ ${yakuName(item.yaku)} ${item.points}`, true]);
  const near = progress[seat]
    .map((each) => ({ ...each, lacks: each.needs - each.has }))
    .filter(({ possible, lacks }) => possible && lacks > 0 && lacks <= NEAR)
    .sort((one, other) => one.lacks - other.lacks || other.points - one.points)
    .map(({ yaku, lacks }) => [say("near", { yaku: yakuName(yaku), count: lacks }), false]);
  return [...made, ...near.slice(0, Math.max(0, MOST_TAGS - made.length))];
}

function standing({ has, needs, possible }) {
  if (has >= needs) return make("td.is-made", {}, `✓ ${say("made")}`);
  if (!possible) return make("td.is-out", {}, say("impossible"));
  const pips = make("span.pips", { "aria-hidden": "true" }, "●".repeat(has) + "○".repeat(needs - has));
  return make("td", {}, pips, make("small", {}, say("lacks", { count: needs - has })));
}

export function yakuRows(view, seats) {
  const { progress } = view.table;
  const heads = [say("yaku"), ...seats.map((seat) => nameOf(view, seat))];
  const rows = progress[0].map(({ yaku, points }, index) => {
    const name = make("th", { scope: "row" }, yakuName(yaku), " ", make("span.quiet", {}, say("points", { points })), make("small", {}, say(`needs-${yaku}`)));
    return make("tr", {}, name, seats.map((seat) => standing(progress[seat][index])));
  });
  return [make("thead", {}, make("tr", {}, heads.map((head) => make("th", { scope: "col" }, head)))), make("tbody", {}, rows)];
}
