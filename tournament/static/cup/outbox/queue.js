// The entries that the server has not yet acknowledged, oldest first. Tabs share them, so each change reads afresh.
// Each names the entry that it follows on its sheet: that is how the server keeps their order and sees a conflict.

export const KEY = "moemoe-cup.outbox.1";

export function all() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? [];
  } catch {
    return [];
  }
}

export const ofSheet = (sheet) => all().filter((entry) => entry.sheet === sheet);
export const find = (id) => all().find((entry) => entry.id === id);

// The first entry of each sheet.
export const heads = () => all().filter((entry, i, entries) => entries.findIndex((e) => e.sheet === entry.sheet) === i);

// These throw if the browser refuses storage.
const keep = (entries) => localStorage.setItem(KEY, JSON.stringify(entries));

export function add(entry) {
  keep([...all(), { ...entry, follows: ofSheet(entry.sheet).at(-1)?.id ?? entry.follows }]);
}

export const remove = (id) => keep(all().filter((entry) => entry.id !== id));
export const hold = (id, reason) => keep(all().map((entry) => (entry.id === id ? { ...entry, held: reason } : entry)));

export function replace(id, successor) {
  const renamed = (other) => (other === id ? successor.id : other);
  const rechained = (entry) => ({ ...entry, follows: renamed(entry.follows), undoes: renamed(entry.undoes) });
  keep(all().map((entry) => (entry.id === id ? successor : rechained(entry))));
}

// Its undo goes with it, or that would take back some other entry.
export function discard(id) {
  for (const gone of all().filter((entry) => entry.id === id || entry.undoes === id)) {
    const { follows } = find(gone.id);
    const rest = all().filter((entry) => entry.id !== gone.id);
    keep(rest.map((entry) => (entry.follows === gone.id ? { ...entry, follows } : entry)));
  }
}

// Plain HTTP has no crypto.randomUUID.
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}
