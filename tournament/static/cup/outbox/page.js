// Drawing what waits, and putting the server's answers in place. It never navigates: that could fail and leave no page.

import { points, sheet, ticksWorth, waiting } from "./forms.js";
import { copyOf, fillIn, formFor, kit, takeFrom, titleOf, values } from "./kit.js";
import * as queue from "./queue.js";

export const outbox = () => document.getElementById("outbox");

export function swap(page, url) {
  const opened = [...sheet().querySelectorAll("details[id][open]")].map((each) => each.id);
  const focused = document.activeElement?.closest("#sheet form") && document.activeElement.name;
  const fresh = document.adoptNode(page.getElementById("sheet") ?? inPlaceOfSheet(page));
  document.querySelectorAll("main > .alert").forEach((message) => message.remove());
  sheet().replaceWith(fresh);
  takeFrom(page);
  fillIn(fresh);
  document.title = page.title;
  history.replaceState(null, "", url);
  window.htmx?.process(fresh);
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  // A parsed script never runs.
  for (const parsed of fresh.querySelectorAll("script[src]")) {
    parsed.replaceWith(Object.assign(document.createElement("script"), { src: parsed.src, type: parsed.type }));
  }
  return focused;
}

// The page that asks about later matches has no sheet of its own.
function inPlaceOfSheet(page) {
  const frame = sheet().cloneNode(false);
  frame.className = "narrow is-question";
  frame.append(...page.querySelector("main").children);
  return frame;
}

export function refocus(name) {
  const inputs = name ? sheet().querySelectorAll(`input[type=text][name="${CSS.escape(name)}"]`) : [];
  [...inputs].find((input) => input.offsetParent)?.focus({ preventScroll: true });
}

// Around a form that was opened on purpose, such as a correction, which is left alone.
export function swapTotals(page) {
  for (const part of [".scoreboard", "#news", "#offline-values"]) {
    sheet().querySelector(part)?.replaceWith(page.querySelector(part) ?? "");
  }
  const { version, status } = page.getElementById("sheet").dataset;
  Object.assign(sheet().dataset, { version, status });
}

// For a moment, swallows taps that were aimed at what stood there before: around one tap, or anywhere.
export function shield(tap) {
  const cover = Object.assign(document.createElement("div"), { className: tap ? "shield is-small" : "shield" });
  if (tap) Object.assign(cover.style, { left: `${tap.clientX}px`, top: `${tap.clientY}px` });
  cover.addEventListener("animationend", () => cover.remove());
  document.body.append(cover);
}

// A list that was opened before an entry arrived would go on offering its match until the next poll.
export const refreshMatchList = () => document.getElementById("live")?.dispatchEvent(new Event("entry-saved"));

// It could be out of sight, or under the Save bar.
export function showRefusal() {
  document.querySelector(".online :is([role=alert], .alert-danger, .invalid-feedback)")?.scrollIntoView({ block: "center" });
}

// The entry under review is on the page itself, so its row does not ask again.
export function drawOutbox(isCutOff, reviewed) {
  const panel = outbox();
  if (!panel) return;
  document.getElementById("cut-off").hidden = !isCutOff;
  const entries = queue.all();
  const drawn = JSON.stringify([entries, reviewed]);
  if (panel.drawn === drawn) return;
  panel.drawn = drawn;
  panel.hidden = !entries.length;
  panel.open = !reviewed && (panel.open || entries.some((entry) => entry.held) || !sheet());
  panel.querySelector("[data-count]").textContent = entries.length;
  panel.querySelector("ol").replaceChildren(...entries.map((entry) => row(entry, panel.querySelector("template"))));
}

function row(entry, template) {
  const item = template.content.firstElementChild.cloneNode(true);
  const isHere = entry.sheet === sheet()?.dataset.url && !entry.isStranded;
  item.dataset.id = entry.id;
  item.querySelector("[data-text]").textContent = entry.text;
  item.querySelector("[data-match]").textContent = isHere ? "" : entry.match;
  item.querySelector("[data-held]").hidden = !entry.held;
  item.querySelector("[data-reason]").textContent = entry.held ?? "";
  item.querySelector("[data-holds-up]").hidden = Boolean(entry.isStranded);
  return item;
}

export const isProvisional = () => sheet()?.classList.contains("is-provisional");

function goProvisional() {
  if (isProvisional()) return;
  sheet().querySelector(".online").before(copyOf(".offline") ?? "");
  sheet().classList.add("is-provisional");
}

// Whether the page holds the form that this address would have brought.
export function openOfflineForm(path) {
  if (!values() || !formFor(path)) return false;
  goProvisional();
  drawProvisional();
  const details = sheet().querySelector(`.offline form[action="${CSS.escape(path)}"]`).closest("details");
  details.open = true;
  details.scrollIntoView({ block: "nearest" });
  return true;
}

export function drawProvisional() {
  if (!values()) return;
  if (waiting().length) goProvisional();
  const offline = sheet().querySelector(".offline");
  if (!offline) return;
  const { scores, position, isOver, due, latest } = points().at(-1);
  const step = isOver ? { is_over: true } : kit().course[position];
  sheet().querySelectorAll(".scoreboard .total").forEach((total, seat) => (total.textContent = scores[seat] ?? "?"));
  const says = offline.querySelector("[data-says]");
  says.textContent = step?.says || (step?.is_over ? says.dataset.over : "");
  offline.querySelector("[data-due]").textContent = titleOf(due) ?? "";
  offline.querySelector(".undo").hidden = !latest;
  offline.querySelector(".undo span").textContent = latest?.text ?? "";
  if (offline.latest === (latest?.id ?? "")) return;
  offline.latest = latest?.id ?? "";
  offline.querySelectorAll(":scope > details").forEach((each, index) => (each.open = index === 0 && !step?.is_over));
}

// The server's itemised sums take its place if they arrive.
export function drawPreview(form, fault) {
  const preview = form.querySelector(".preview");
  if (!preview) return;
  const sum = ticksWorth(form);
  const text = sum === undefined ? "" : Number.isNaN(sum) ? preview.dataset.doubt : `= ${sum}`;
  const problem = fault && Object.assign(document.createElement("b"), { className: "problem", textContent: fault });
  preview.replaceChildren(problem || text);
}

// A ticked yaku may open a row of counts, which the Save bar could cover.
export function showCounts(input) {
  const counts = input.checked && input.closest(".choice")?.nextElementSibling;
  if (counts?.matches?.(".counts")) counts.scrollIntoView({ block: "nearest", behavior: "instant" });
}
