// The entries that the server has not yet acknowledged, oldest first. Tabs share them, so each change reads afresh.
// Each says what its phone had seen: the version that it `follows`, and `also` the entries that waited before it.

export const KEY = "moemoe-cup.outbox.1";

export function all() {
  try {
    return (JSON.parse(localStorage.getItem(KEY)) ?? []).reduce((kept, entry) => [...kept, upgraded(entry, kept)], []);
  } catch {
    return [];
  }
}

// An older page stored only the entry that each one follows, and knew its players by name.
function upgraded(entry, earlier) {
  if (entry.also) return entry;
  const previous = earlier.find((each) => each.id === entry.follows);
  return { ...entry, names: entry.match, also: [], ...(previous && seenAfter(previous)) };
}

export const seenAfter = ({ follows, also, id }) => ({ follows, also: [...also, id] });

// An entry for players who have since left the sheet is kept, but it is never sent by itself and holds up nothing.
const inLine = () => all().filter((entry) => !entry.isStranded);

export const ofSheet = (sheet) => inLine().filter((entry) => entry.sheet === sheet);
export const find = (id) => all().find((entry) => entry.id === id);

// The first entry of each sheet.
export const heads = () => inLine().filter((entry, i, line) => line.findIndex((e) => e.sheet === entry.sheet) === i);

// These throw if the browser refuses storage.
const keep = (entries) => localStorage.setItem(KEY, JSON.stringify(entries));

export const add = (entry) => keep([...all(), entry]);
export const change = (id, values) => keep(all().map((entry) => (entry.id === id ? { ...entry, ...values } : entry)));

// A twin is the other phone's account of the same thing, which later entries then count as seen.
export function remove(id, twin) {
  const rest = all().filter((entry) => entry.id !== id);
  keep(rest.map((entry) => ({ ...entry, also: entry.also.map((each) => (each === id && twin) || each) })));
}

export function replace(id, successor) {
  const renamed = (other) => (other === id ? successor.id : other);
  const relinked = (entry) => ({ ...entry, also: entry.also.map(renamed), undoes: renamed(entry.undoes) });
  keep(all().map((entry) => (entry.id === id ? successor : relinked(entry))));
}

const undoOf = (id) => all().find((entry) => entry.undoes === id);

// Its undo goes with it, or that would take back some other entry.
export function discard(id, twin) {
  remove(undoOf(id)?.id);
  remove(id, twin);
}

// Whether the referee has already thought better of it: it was undone, or it undid a hand that was then entered again.
export function isSuperseded(entry) {
  const next = ofSheet(entry.sheet)[1];
  return Boolean(undoOf(entry.id) || (entry.reopens && entry.reopens === next?.heading && !undoOf(next.id)));
}

// Plain HTTP has no crypto.randomUUID.
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}
