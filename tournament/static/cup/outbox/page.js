// Drawing what waits, and putting the server's pages in place. It never navigates: that could fail and leave no page.

import { ticksWorth } from "./forms.js";
import { project } from "./provisional.js";
import * as queue from "./queue.js";

export const sheet = () => document.getElementById("sheet");
export const outbox = () => document.getElementById("outbox");
export const values = () => JSON.parse(document.getElementById("offline-values")?.textContent ?? "null");
export const projection = () => values() && project(values(), queue.ofSheet(sheet().dataset.url));

export function swap(page, url) {
  const main = document.adoptNode(page.querySelector("main"));
  document.querySelector("main").replaceWith(main);
  document.title = page.title;
  history.replaceState(null, "", url);
  window.htmx?.process(main);
  // A parsed script never runs.
  for (const parsed of main.querySelectorAll("script[src]")) {
    parsed.replaceWith(Object.assign(document.createElement("script"), { src: parsed.src, type: parsed.type }));
  }
}

// A list that was opened before an entry arrived would go on offering its match until the next poll.
export const refreshMatchList = () => document.getElementById("live")?.dispatchEvent(new Event("entry-saved"));

// It could be out of sight, or under the Save bar.
export function showRefusal() {
  document.querySelector(".online :is([role=alert], .alert-danger, .invalid-feedback)")?.scrollIntoView({ block: "center" });
}

export function drawOutbox(isCutOff) {
  const panel = outbox();
  if (!panel) return;
  document.getElementById("cut-off").hidden = !isCutOff;
  const entries = queue.all();
  const drawn = JSON.stringify(entries);
  if (panel.drawn === drawn) return;
  panel.drawn = drawn;
  panel.hidden = !entries.length;
  panel.open ||= entries.some((entry) => entry.held) || !sheet();
  panel.querySelector("[data-count]").textContent = entries.length;
  panel.querySelector("ol").replaceChildren(...entries.map((entry) => row(entry, panel.querySelector("template"))));
}

function row(entry, template) {
  const item = template.content.firstElementChild.cloneNode(true);
  item.dataset.id = entry.id;
  item.querySelector("[data-text]").textContent = entry.text;
  item.querySelector("[data-match]").textContent = entry.sheet === sheet()?.dataset.url ? "" : entry.match;
  item.querySelector("[data-held]").hidden = !entry.held;
  item.querySelector("[data-reason]").textContent = entry.held ?? "";
  return item;
}

export const isProvisional = () => sheet()?.classList.contains("is-provisional");

function goProvisional() {
  if (isProvisional()) return;
  const copyOf = (id) => document.getElementById(id).content.cloneNode(true);
  const forms = copyOf("offline-forms");
  for (const form of forms.querySelectorAll("form")) form.prepend(copyOf("offline-envelope"));
  document.getElementById("offline-forms").after(forms);
  sheet().classList.add("is-provisional");
}

// Whether the page holds the form that this address would have brought.
export function openOfflineForm(path) {
  const selector = `form[action="${CSS.escape(path)}"]`;
  if (!document.getElementById("offline-forms")?.content.querySelector(selector)) return false;
  goProvisional();
  drawProvisional();
  const details = sheet().querySelector(`.offline ${selector}`).closest("details");
  details.open = true;
  details.scrollIntoView({ block: "nearest" });
  return true;
}

export function drawProvisional() {
  if (!values()) return;
  if (queue.ofSheet(sheet().dataset.url).length) goProvisional();
  if (!isProvisional()) return;
  const { scores, step, latest } = projection();
  const totals = sheet().querySelectorAll(".scoreboard .total");
  totals.forEach((total, seat) => (total.textContent = Number.isNaN(scores[seat]) ? "?" : scores[seat]));
  const offline = sheet().querySelector(".offline");
  const says = offline.querySelector("[data-says]");
  says.textContent = step?.says || (step?.is_over ? says.dataset.over : "");
  offline.querySelector(".undo").hidden = !latest;
  offline.querySelector(".undo span").textContent = latest?.text ?? "";
  if (offline.latest === (latest?.id ?? "")) return;
  offline.latest = latest?.id ?? "";
  offline.querySelectorAll(":scope > details").forEach((each, index) => (each.open = index === 0 && !step?.is_over));
}

// The server's itemised sums take its place if they arrive.
export function drawPreview(form) {
  const preview = form.querySelector(".preview");
  if (!preview) return;
  const points = ticksWorth(form, values()?.sums[form.dataset.kind]);
  preview.textContent = points === undefined ? "" : Number.isNaN(points) ? preview.dataset.doubt : `= ${points}`;
}
