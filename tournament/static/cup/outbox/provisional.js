// The match while entries wait. There are no rules here: the kit's values come from scoring/offline.py.
// A point is the totals, the position on the course, the heading that is due, and the entry that led there.
// What is not known is null, or NaN while it is being added up.

const number = (text) => (text?.trim() ? Number(text.normalize("NFKC")) : NaN);

// What a form gives to the seat that it names.
export function worth(sum, fields) {
  if (sum.typed) return number(fields.get(sum.typed));
  let [points, factor] = [0, 1];
  for (const { ticks, values } of sum.tables) {
    const counts = ticks.map((tick) => (isTicked(fields, tick) ? fields.get(tick.count) : "-"));
    const [adds, multiplies] = values[counts.join()] ?? [NaN, 1];
    points += adds;
    factor *= multiplies;
  }
  return points * factor;
}

const isTicked = (fields, tick) => fields.getAll(tick.name).includes(tick.value);
export const hasTicks = (sum, fields) => sum.tables.some(({ ticks }) => ticks.some((tick) => isTicked(fields, tick)));
export const namesASeat = (sum, fields) => /^\d+$/.test(fields.get(sum.seat));

export function isEmpty(sum, fields) {
  if (sum.tables.length) return namesASeat(sum, fields) && !hasTicks(sum, fields);
  return sum.adds.length > 0 && sum.adds.filter((name) => fields.get(name)?.trim()).length < 2;
}

// The points that undoing would pass through, and last of all the present one.
// Each entry keeps those that it led to, since the page may by now show another phone's hands.
export function project(kit, values, waiting) {
  return waiting.reduce((points, entry) => entry.points ?? advance(kit, points, entry), values.points);
}

export function advance(kit, points, entry) {
  const unknown = { scores: points.at(-1).scores.map(() => null) };
  if (entry.kind === "undo") return points.length > 1 ? points.slice(0, -1) : [unknown];
  const sum = entry.corrects ? undefined : kit.sums[entry.kind];
  const point = sum ? after(kit, points.at(-1), entry, sum) : { ...unknown, due: points.at(-1).due };
  if (entry.kind === "strike") point.due = null;
  return [...points, { ...point, latest: { id: entry.id, text: entry.text } }];
}

function after(kit, point, entry, sum) {
  const fields = new URLSearchParams(entry.fields);
  const named = fields.get(sum.seat) ?? "";
  const step = kit.course[point.position];
  const total = (score, seat) => {
    if (sum.sets.length) return number(fields.get(sum.sets[seat]));
    if (step?.adds_nothing || fields.has(sum.unless)) return score;
    if (sum.adds.length) return score + number(fields.get(sum.adds[seat]));
    return named === String(seat) ? score + worth(sum, fields) : score;
  };
  const scores = point.scores.map((score, seat) => total(score ?? NaN, seat));
  const [word, played, extras = 0] = (entry.heading || headingAt(kit, point, entry.kind, fields)).split(":");
  const next = {
    scores: scores.map((score) => (Number.isNaN(score) ? null : score)),
    position: step?.next[`${entry.kind}:${named}`],
    isOver: sum.ends_play,
    due: sum.counts ? played && `${sum.word}:${Number(played) + 1}` : point.due,
    extras: sum.counts ? Number(extras) : point.extras,
  };
  const bringsExtra = sum.extra_if_lowest_ties && played && [sum.word, sum.extra].includes(word) && lowestTies(sum, fields);
  return bringsExtra ? { ...next, position: sum.extra, due: `${sum.extra}:${played}:${next.extras + 1}` } : next;
}

function lowestTies(sum, fields) {
  const typed = sum.adds.map((name) => number(fields.get(name))).filter((score) => !Number.isNaN(score));
  return typed.filter((score) => score === Math.min(...typed)).length > 1;
}

// What an entry made at this point is: "hand:3", or "replay:2:1" for the first extra deal of game 2.
export function headingAt(kit, point, kind, fields) {
  const sum = kit.sums[kind];
  if (!sum?.word) return kind;
  const isExtra = fields.has(sum.unless);
  if (!point.due) return isExtra ? sum.extra : "";
  if (kit.course[point.position]?.adds_nothing) return point.due;
  const next = Number(point.due.split(":")[1]);
  return isExtra ? `${sum.extra}:${next - 1}:${(point.extras ?? 0) + 1}` : `${sum.word}:${next}`;
}
