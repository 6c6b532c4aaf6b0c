// Reading a referee's form: as an entry, in words, and as what has been typed so far.

import { isTicked, worth } from "./provisional.js";
import { newId } from "./queue.js";

const ENVELOPE = ["csrfmiddlewaretoken", "entry_id", "follows"];

export function entryFrom(form, button, sheet, sum) {
  const fields = [...new FormData(form)].filter(([name]) => !ENVELOPE.includes(name));
  if (button?.name) fields.push([button.name, button.value]);
  return {
    id: newId(),
    follows: form.elements.follows.value,
    sheet: sheet.dataset.url,
    match: sheet.dataset.match,
    action: button?.getAttribute("formaction") ?? form.getAttribute("action"),
    kind: form.dataset.kind,
    corrects: "corrects" in form.dataset || "corrects" in (button?.dataset ?? {}),
    fields,
    text: inWords(form, button, sum),
  };
}

// The points of what is ticked: undefined if nothing is, and NaN if the server gave it no value.
export function ticksWorth(form, sum) {
  const fields = new FormData(form);
  const hasTicks = sum?.tables.some((table) => table.ticks.some((tick) => isTicked(fields, tick)));
  return hasTicks && /^\d+$/.test(fields.get(sum.seat)) ? worth(sum, fields) : undefined;
}

function inWords(form, button, sum) {
  const label = (input) => input.labels[0]?.textContent.replace("*", "").trim() ?? "";
  const words = [...form.querySelectorAll("input:not([type=hidden])")]
    .filter((input) => input.value && input.offsetParent && (input.checked || input.type === "text"))
    .map((input) => (input.checked ? label(input) : `${label(input)} ${input.value}`));
  if (button?.name) words.push(button.textContent.trim());
  if (form.dataset.kind === "undo") words.push(form.querySelector("span").textContent);
  const points = ticksWorth(form, sum);
  const told = words.join(" · ") + (points === undefined ? "" : ` = ${Number.isNaN(points) ? "?" : points}`);
  return told ? `${form.dataset.title}: ${told}` : form.dataset.title;
}

const isTouched = (input) => (input.type === "text" ? input.value !== input.defaultValue : input.checked !== input.defaultChecked);
const visibleForms = () => [...document.querySelectorAll("form[data-kind]")].filter((form) => form.offsetParent);

export const touchedForms = () => visibleForms().filter((form) => [...form.querySelectorAll("input")].some(isTouched));

// Carries a half-entered hand over to the page that replaces its own.
export function copyTyping(from) {
  const to = visibleForms().find((form) => form.getAttribute("action") === from.getAttribute("action"));
  if (!to) return;
  const typed = new FormData(from);
  for (const input of to.querySelectorAll("input:not([type=hidden])")) {
    if (input.type === "text") input.value = typed.get(input.name) ?? "";
    else input.checked = typed.getAll(input.name).includes(input.value);
  }
  to.closest("details")?.setAttribute("open", "");
  to.dispatchEvent(new Event("change", { bubbles: true }));
}
