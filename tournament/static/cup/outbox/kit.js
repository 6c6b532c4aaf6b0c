// What a sheet needs all through its match: the offline forms and the engine's values. It comes with a whole page,
// and outlasts the brief answers that replace the sheet. tournament/display/offline.py makes it.

const EMPTY = { sums: {}, titles: {}, course: {} };
const jsonIn = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");

export const kit = () => jsonIn("offline-kit") ?? EMPTY;
export const values = () => jsonIn("offline-values");

export const copyOf = (selector) => document.getElementById("offline-forms")?.content.querySelector(selector)?.cloneNode(true);
export const formFor = (action) => copyOf(`form[action="${CSS.escape(action)}"]`);

export function isOutOfDate() {
  const [wanted, { key, course }] = [values(), kit()];
  if (!wanted) return false;
  return wanted.key !== key || wanted.points.some(({ position }) => position && !isCharted(course[position]));
}

// A very long match is charted only so far.
const isCharted = (step) => step && !step.is_near_the_edge;

export function takeFrom(page) {
  const fresh = page.getElementById("kit");
  if (!fresh) return;
  document.getElementById("kit")?.remove();
  document.getElementById("sheet").after(fresh);
}

export function fillIn(sheet) {
  for (const gap of sheet.querySelectorAll("[data-from-kit]")) {
    gap.replaceWith(copyOf(`[data-part="${gap.dataset.fromKit}"]`) ?? gap);
  }
}

// Such as "Hand 3" for "hand:3".
export function titleOf(heading) {
  const [word, number] = (heading ?? "").split(":");
  return kit().titles[word]?.replace("%(number)s", number ?? "?");
}
