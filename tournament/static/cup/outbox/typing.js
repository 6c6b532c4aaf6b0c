// What is half typed, with the place on the sheet that it was typed for. It outlasts a new sheet from the server,
// a reload and a change of language, and hand 2 stays hand 2 even if another phone has entered one meanwhile.

import { envelopeOf, fieldsOf, pin, sheet } from "./forms.js";
import { copyOf, formFor, titleOf } from "./kit.js";

const KEY = "moemoe-cup.typing";

// Each has its form's address, and the page that it was typed on. Without storage they last as long as this page.
let all = [];
reread();

export function reread() {
  try {
    all = JSON.parse(sessionStorage.getItem(KEY)) ?? [];
  } catch {}
}

function keep(drafts) {
  all = drafts;
  try {
    sessionStorage.setItem(KEY, JSON.stringify(all));
  } catch {}
}

const isHere = (draft) => draft.page === location.pathname;
const isOf = (form, draft) => isHere(draft) && draft.action === form.getAttribute("action");
const drop = (isUnwanted) => keep(all.filter((draft) => !isUnwanted(draft)));

const inputsOf = (form) => [...form.querySelectorAll("input:not([type=hidden], [type=file]), textarea")];
const isTick = (input) => input.type === "checkbox" || input.type === "radio";
const isTouched = (input) => (isTick(input) ? input.checked !== input.defaultChecked : input.value !== input.defaultValue);

export const isUnderWay = () => all.some(isHere);

export function note(form) {
  drop((draft) => isOf(form, draft));
  // A form that came back from the server was all typed.
  if (!form.matches("[data-returned], .is-kept") && !inputsOf(form).some(isTouched)) return;
  const [page, action] = [location.pathname, form.getAttribute("action")];
  keep([...all, { page, action, fields: fieldsOf(form), envelope: envelopeOf(form) }]);
}

// With the entry that it became, any other attempt at the same hand goes too.
export function forget(form, entry) {
  const isSameHand = ({ page, envelope }) => entry && page.startsWith(entry.sheet) && envelope.heading === entry.heading;
  drop((draft) => isOf(form, draft) || isSameHand(draft));
  if (form.matches(".is-kept")) form.remove();
}

export const forgetAll = () => drop(isHere);

// Only the referee's own entry moves a draft on to the new sheet. It is still compared with anybody else's.
export function restore(isAfterOwnEntry) {
  // What was typed for other players is never offered to these.
  drop((draft) => isHere(draft) && draft.envelope.seating && draft.envelope.seating !== sheet().dataset.seating);
  for (const draft of all.filter(isHere)) {
    const form = [...document.forms].find((each) => isOf(each, draft) && isShown(each));
    const isInPlace = form && fits(form, draft);
    if (isInPlace && form.elements.follows && !isAfterOwnEntry) pin(form, draft.envelope);
    const filled = isInPlace ? form : setApart(formFor(draft.action) ?? form, draft);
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
