// What every part of the table draws with. All words come from the page, in the reader's language.

const WORDS = new Map(
  [...document.querySelectorAll("template[data-words]")].flatMap(({ content }) =>
    [...content.children].map((word) => [word.dataset.word, word.textContent]),
  ),
);

export const say = (key, values = {}) => WORDS.get(key).replace(/\{(\w+)\}/g, (_, name) => values[name]);
export const part = (name) => document.querySelector(`[data-part="${name}"]`);
export const listed = (items) => items.join(say("comma"));
export const range = (length) => Array.from({ length }, (_, index) => index);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

// `tag` may carry classes, as in "p.quiet". An attribute that is false or missing is left out, and strings stay text.
export function make(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) {
    if (key === "class") classes.push(...Object.keys(value).filter((each) => value[each]));
    else if (value !== false && value != null) node.setAttribute(key, value === true ? "" : value);
  }
  if (classes.length) node.className = classes.join(" ");
  node.append(...present(children));
  return node;
}

export const moveButton = (move, label, look = "primary") =>
  make(`button.btn.btn-${look}`, { "data-move": JSON.stringify(move) }, label);

// Changes only what differs, so that a poll never takes a button from under a finger, nor the focus from a keyboard.
export function fill(node, ...children) {
  const [old, fresh] = [[...node.childNodes], [...make("div", {}, children).childNodes]];
  fresh.forEach((child, index) => (old[index] ? morph(old[index], child) : node.append(child)));
  for (const extra of old.slice(fresh.length)) extra.remove();
}

function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!old.dataset || old.nodeName !== fresh.nodeName || old.dataset.key !== fresh.dataset.key) return old.replaceWith(fresh);
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  fill(old, [...fresh.childNodes]);
}

// A browser may block storage. The table then works as well, and forgets its settings.
export function recall(key, storage = "localStorage") {
  try {
    return JSON.parse(window[storage].getItem(key));
  } catch {
    return null;
  }
}

export function remember(key, value, storage = "localStorage") {
  try {
    window[storage].setItem(key, JSON.stringify(value));
  } catch {
    // As above.
  }
}
