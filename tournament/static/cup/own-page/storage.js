// Local storage where the browser allows it, and otherwise the page's own memory.

const memory = new Map();

export function recall(name) {
  try {
    return memory.get(name) ?? JSON.parse(localStorage.getItem(`moemoe-cup.${name}`));
  } catch {
    return null;
  }
}

export function keep(name, value) {
  try {
    localStorage.setItem(`moemoe-cup.${name}`, JSON.stringify(value));
    memory.delete(name);
  } catch {
    memory.set(name, value);
  }
}
