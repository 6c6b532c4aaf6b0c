// What is half typed, with the place on the sheet that it was typed for. It outlasts a new sheet from the server,
// a reload and a change of language, and hand 2 stays hand 2 even if another phone has entered one meanwhile.

import { envelopeOf, fieldsOf, pin, sheet } from "./forms.js";
import { copyOf, formFor, titleOf } from "./kit.js";

const key = () => `moemoe-cup.typing:${location.pathname}`;
// Stands in where the browser refuses storage.
const inMemory = new Map();

function drafts() {
  try {
    return inMemory.get(key()) ?? JSON.parse(sessionStorage.getItem(key())) ?? {};
  } catch {
    return {};
  }
}

function keep(kept) {
  inMemory.set(key(), kept);
  try {
    sessionStorage.setItem(key(), JSON.stringify(kept));
  } catch {}
}

const inputsOf = (form) => [...form.querySelectorAll("input:not([type=hidden], [type=file]), textarea")];
const isTick = (input) => input.type === "checkbox" || input.type === "radio";
const isTouched = (input) => (isTick(input) ? input.checked !== input.defaultChecked : input.value !== input.defaultValue);

export const isUnderWay = () => Object.keys(drafts()).length > 0;

export function note(form) {
  // A form that came back from the server was all typed.
  if (!("returned" in form.dataset) && !inputsOf(form).some(isTouched)) return forget(form);
  keep({ ...drafts(), [form.getAttribute("action")]: { fields: fieldsOf(form), envelope: envelopeOf(form) } });
}

export function forget(form) {
  const { [form.getAttribute("action")]: _forgotten, ...rest } = drafts();
  keep(rest);
  if (form.matches(".is-kept")) form.remove();
}

export const forgetAll = () => keep({});

export function restore() {
  const isTheirs = ([, { envelope }]) => !envelope.seating || envelope.seating === sheet().dataset.seating;
  const kept = Object.entries(drafts()).filter(isTheirs);
  keep(Object.fromEntries(kept));
  for (const [action, draft] of kept) {
    const form = [...document.forms].find((each) => each.getAttribute("action") === action && isShown(each));
    const filled = form && fits(form, draft) ? form : setApart(formFor(action) ?? form, draft);
    filled?.closest("details")?.setAttribute("open", "");
    filled?.dispatchEvent(new Event("change", { bubbles: true }));
  }
}

const isShown = (form) => (form.closest("details") ?? form).offsetParent;

// It is filled in first, since a tick can say what the entry is.
function fits(form, draft) {
  fill(form, draft);
  if (envelopeOf(form).heading === draft.envelope.heading) return true;
  form.reset();
  return false;
}

function setApart(form, draft) {
  if (!form) return null;
  const note = copyOf(".kept-note");
  note?.querySelector("[data-title]").append(titleOf(draft.envelope.heading) ?? form.dataset.title);
  form.prepend(note ?? "");
  form.classList.add("is-kept");
  pin(form, draft.envelope);
  fill(form, draft);
  document.getElementById("news").after(form);
  return form;
}

function fill(form, draft) {
  const typed = new URLSearchParams(draft.fields);
  for (const input of inputsOf(form)) {
    if (isTick(input)) input.checked = typed.getAll(input.name).includes(input.value);
    else input.value = typed.get(input.name) ?? "";
  }
}
