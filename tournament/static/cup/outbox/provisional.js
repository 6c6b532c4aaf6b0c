// Totals while entries wait. There are no rules here: `values` comes from scoring/offline.py. NaN is "not known".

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

export const isTicked = (fields, tick) => fields.getAll(tick.name).includes(tick.value);

// The totals, the step of the course, and the latest entry that can be undone.
export function project(values, entries) {
  // The page may already count entries whose acknowledgement was lost.
  const unseen = entries.slice(entries.findIndex((entry) => entry.id === values.version) + 1);
  const states = [{ scores: values.scores, step: values.course[0] }];
  let scoresIfUndone = values.scoresIfUndone;
  for (const entry of unseen) {
    if (entry.kind !== "undo") states.push(after(states.at(-1), entry, values));
    else if (states.length > 1) states.pop();
    else [states[0], scoresIfUndone] = [{ scores: scoresIfUndone ?? values.scores.map(() => NaN) }, null];
  }
  return states.at(-1);
}

function after({ scores, step }, entry, values) {
  const sum = entry.corrects ? undefined : values.sums[entry.kind];
  if (!sum) return { scores: scores.map(() => NaN), latest: entry };
  const fields = new URLSearchParams(entry.fields);
  const named = fields.get(sum.seat) ?? "";
  const total = (score, seat) => {
    if (sum.sets.length) return number(fields.get(sum.sets[seat]));
    if (step?.adds_nothing || fields.has(sum.unless)) return score;
    if (sum.adds.length) return score + number(fields.get(sum.adds[seat]));
    return named === String(seat) ? score + worth(sum, fields) : score;
  };
  const next = sum.ends_play ? { is_over: true } : values.course[step?.next?.[`${entry.kind}:${named}`]];
  return { scores: scores.map(total), step: next, latest: entry };
}
