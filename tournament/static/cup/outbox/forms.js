// Reading a referee's form: as an entry with its envelope, and in words.

import { kit, titleOf, values } from "./kit.js";
import { advance, hasTicks, headingAt, isEmpty, namesASeat, project, worth } from "./provisional.js";
import * as queue from "./queue.js";

// What says where an entry belongs. scoring/forms.py describes each part.
const SINGLES = ["follows", "heading", "undoes", "seating", "names"];
const NOT_TYPED = ["csrfmiddlewaretoken", "entry_id", "also", ...SINGLES];

export const sheet = () => document.getElementById("sheet");
export const waiting = () => queue.ofSheet(sheet().dataset.url);
export const points = () => values() && project(kit(), values(), waiting());

export const fieldsOf = (form, button) => [
  ...[...new FormData(form)].filter(([name, value]) => !NOT_TYPED.includes(name) && typeof value === "string"),
  ...(button?.name ? [[button.name, button.value]] : []),
];

export function envelopeOf(form) {
  const fields = new FormData(form);
  if (fields.has("follows")) {
    return { ...Object.fromEntries(SINGLES.map((name) => [name, fields.get(name)])), also: fields.getAll("also") };
  }
  // An offline form has none of its own: it is for whatever comes after the entries that wait.
  const [last, point, { kind }] = [waiting().at(-1), points().at(-1), form.dataset];
  return {
    ...(last ? queue.seenAfter(last) : { follows: sheet().dataset.version, also: [] }),
    ...(last ? { seating: last.seating, names: last.names } : { seating: sheet().dataset.seating }),
    heading: headingAt(kit(), point, kind, fields),
    undoes: kind === "undo" ? point.latest?.id : null,
  };
}

export const envelopeFields = (envelope) => [
  ...SINGLES.filter((name) => envelope[name]).map((name) => [name, envelope[name]]),
  ...envelope.also.map((id) => ["also", id]),
];

export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

// From now on the form is for this place on the sheet, whatever happens there, and can be posted by the browser.
export function pin(form, envelope) {
  for (const name of NOT_TYPED) form.querySelectorAll(`[name=${name}]`).forEach((input) => input.remove());
  const fields = [["csrfmiddlewaretoken", csrfToken()], ["entry_id", queue.newId()], ...envelopeFields(envelope)];
  form.append(...fields.map(([name, value]) => Object.assign(document.createElement("input"), { type: "hidden", name, value })));
}

export function entryFrom(form, button) {
  const envelope = envelopeOf(form);
  const entry = {
    ...envelope,
    id: queue.newId(),
    sheet: sheet().dataset.url,
    match: sheet().dataset.match,
    action: form.getAttribute("action"),
    kind: form.dataset.kind,
    corrects: "corrects" in form.dataset,
    fields: fieldsOf(form, button),
    text: inWords(form, button, envelope.heading),
  };
  const before = points();
  if (!before) return entry;
  const after = advance(kit(), before, entry);
  const reopens = entry.kind === "undo" && after.at(-1).due !== before.at(-1).due ? after.at(-1).due : null;
  return { ...entry, points: after, reopens };
}

// A held entry as the server's page sends it again: put right, or with the referee's answer to a question.
export function answeredBy(form, button, held) {
  const envelope = envelopeOf(form);
  const text = form.dataset.kind ? inWords(form, button, envelope.heading) : held.text;
  return { ...held, ...envelope, id: form.elements.entry_id.value, fields: fieldsOf(form, button), text, held: null };
}

// Why the server would refuse it, where the page can tell.
export function faultOf(form) {
  const sum = kit().sums[form.dataset.kind];
  return sum && isEmpty(sum, new FormData(form)) ? sum.if_empty : "";
}

// The points of what is ticked: undefined if nothing is, and NaN if the server gave it no value.
export function ticksWorth(form) {
  const [sum, fields] = [kit().sums[form.dataset.kind], new FormData(form)];
  return sum && hasTicks(sum, fields) && namesASeat(sum, fields) ? worth(sum, fields) : undefined;
}

function inWords(form, button, heading) {
  const label = (input) => input.labels[0]?.textContent.replace("*", "").trim() ?? "";
  const words = [...form.querySelectorAll("input:not([type=hidden])")]
    .filter((input) => input.value && input.offsetParent && (input.checked || input.type === "text"))
    .map((input) => (input.checked ? label(input) : `${label(input)} ${input.value}`));
  if (button?.name) words.push(button.textContent.trim());
  if (form.matches(".undo")) words.push(form.querySelector("span").textContent);
  const points = ticksWorth(form);
  const told = words.join(" · ") + (points === undefined ? "" : ` = ${Number.isNaN(points) ? "?" : points}`);
  const title = (!("corrects" in form.dataset) && titleOf(heading)) || form.dataset.title;
  return told ? `${title}: ${told}` : title;
}
