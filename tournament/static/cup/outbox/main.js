// A referee's entry goes to local storage first, and leaves it on the server's receipt or by the referee's choice.
// Without this script, or without storage, the same forms post in the ordinary way.

import { answeredBy, entryFrom, faultOf, pin, sheet } from "./forms.js";
import * as kit from "./kit.js";
import * as page from "./page.js";
import * as queue from "./queue.js";
import { load, poll, send } from "./sending.js";
import * as typing from "./typing.js";

const POLL_MS = 3000;
// How long a referee waits for the server before the page goes on without it.
const GRACE_MS = 1500;
// The next sheet can arrive between the two halves of a double tap, with its Undo in the same place.
const DOUBLE_TAP_MS = 700;

// The entry just submitted, while the page waits for its answer.
let awaited = null;
// The id of the entry last submitted on this page, however late its answer comes.
let submitted = null;
// The id of the held entry that the page is asking about.
let reviewed = null;
let isSending = false;
let isPolling = false;
let isCutOff = false;
let undoneAt = -Infinity;

const isHere = (entry) => entry.sheet === sheet()?.dataset.url;
// As opposed to a form that was opened on purpose, such as a correction.
const showsTheSheet = () => page.isProvisional() || location.pathname === sheet()?.dataset.url;

function draw() {
  if (awaited) return;
  page.drawOutbox(isCutOff, reviewed);
  if (!reviewed) page.drawProvisional();
}

function show(answer) {
  reviewed = null;
  const focused = page.swap(answer.page, sheet().dataset.url);
  page.drawProvisional();
  draw();
  typing.restore(answer.isSaved);
  page.refocus(focused);
}

async function refresh() {
  const asked = [sheet(), submitted];
  const answer = sheet() && (await load(sheet().dataset.url));
  if (answer && asked[0] === sheet() && asked[1] === submitted) show(answer);
  else draw();
}

// A brief answer is enough, unless the players, the language or the course are new to this page.
async function renewKit() {
  const answer = sheet() && kit.isOutOfDate() && (await load(sheet().dataset.url));
  if (!answer) return;
  kit.takeFrom(answer.page);
  kit.fillIn(sheet());
}

// Sending

async function flush() {
  if (isSending) return;
  isSending = true;
  try {
    let entry;
    while ((entry = queue.heads().find((head) => !head.held))) {
      const answer = await send(entry);
      isCutOff = !answer;
      if (isCutOff) break;
      settle(entry, answer);
    }
  } finally {
    isSending = false;
    stopWaiting();
    draw();
  }
  if (!isCutOff) renewKit();
}

function settle(entry, answer) {
  const isAwaited = awaited?.id === entry.id;
  const isAlone = queue.ofSheet(entry.sheet).length === 1;
  if (isAwaited) stopWaiting();
  if (answer.isSaved) {
    queue.remove(entry.id, answer.twin);
    const isAskingAboutAnother = reviewed && reviewed !== entry.id;
    if (isHere(entry) && !isAskingAboutAnother && (isAwaited || showsTheSheet())) show(answer);
    page.refreshMatchList();
  } else if (answer.isClash && queue.isSuperseded(entry)) {
    queue.discard(entry.id);
  } else if (answer.status === 422 && isAwaited && isAlone) {
    // An ordinary refusal: the form comes back as typed, with the reason.
    queue.remove(entry.id);
    page.swap(answer.page, entry.action);
    sheet().querySelectorAll("form[data-returned]").forEach(typing.note);
    page.showRefusal();
  } else {
    // It stays stored, since the phone may be back in a pocket by now.
    queue.change(entry.id, { held: answer.reason, isStranded: answer.isStranded });
    const isWanted = answer.status === 409 ? showsTheSheet() : isAlone && submitted === entry.id;
    if (answer.isStranded && isHere(entry)) refresh();
    else if (answer.hasPage && isHere(entry) && (isAwaited || (isWanted && !typing.isUnderWay()))) review(entry, answer);
  }
}

function submit(event) {
  const [form, button, held] = [event.target, event.submitter, queue.find(reviewed)];
  const isAnswer = held && form.elements.entry_id?.value && !form.closest("#match-clock");
  if (event.defaultPrevented) return;
  if (!isAnswer && !form.dataset.kind) return mayLeave() || event.preventDefault();
  if (isSecondUndo(form)) return event.preventDefault();
  if (faultOf(form)) {
    page.drawPreview(form, faultOf(form));
    return event.preventDefault();
  }
  const entry = isAnswer ? answeredBy(form, button, held) : entryFrom(form, button);
  try {
    if (isAnswer) queue.replace(held.id, entry);
    else queue.add(entry);
  } catch {
    // The browser posts it, since the default has not been prevented.
    pin(form, entry);
    return typing.forgetAll();
  }
  event.preventDefault();
  if (!isAnswer) typing.forget(form, entry);
  submitted = entry.id;
  reviewed = null;
  form.reset();
  page.drawPreview(form);
  if (!page.isProvisional()) waitFor(entry);
  scrollTo({ top: 0, behavior: "instant" });
  draw();
  flush();
}

function isSecondUndo(form) {
  if (form.dataset.kind !== "undo") return false;
  if (Math.abs(Date.now() - undoneAt) < DOUBLE_TAP_MS) return true;
  undoneAt = Date.now();
  return false;
}

function waitFor(entry) {
  const goOn = () => {
    stopWaiting();
    draw();
  };
  awaited = { id: entry.id, timer: setTimeout(goOn, GRACE_MS) };
  document.querySelector("main").inert = true;
}

function stopWaiting() {
  clearTimeout(awaited?.timer);
  awaited = null;
  document.querySelector("main").inert = false;
}

// Held entries

// The address stays the sheet's, so that a reload sends the entry again and comes back to this question.
function review(entry, answer) {
  reviewed = entry.id;
  page.swap(answer.page, entry.sheet);
  draw();
  if (answer.status === 409) scrollTo({ top: 0, behavior: "instant" });
  else page.showRefusal();
}

async function sendForReview(entry) {
  const answer = await send(entry);
  isCutOff = !answer;
  if (answer?.hasPage && !isHere(entry)) return location.assign(entry.sheet);
  if (answer?.hasPage) review(entry, answer);
  else if (answer) settle(entry, answer);
  flush();
}

async function discard(entry, twin) {
  queue.discard(entry.id, twin);
  reviewed = null;
  await refresh();
  flush();
}

// Following the other phones

async function keepUp() {
  if (queue.heads().some((head) => !head.held)) return flush();
  if (!sheet() || document.hidden || isPolling) return;
  const asked = [sheet(), submitted];
  isPolling = true;
  const answer = await poll(sheet().dataset);
  isPolling = false;
  // An answer that a save has overtaken is out of date.
  if (asked[0] !== sheet() || asked[1] !== submitted) return;
  isCutOff = !answer;
  if (answer?.page?.getElementById("sheet") && !reviewed && !isSending) follow(answer);
  draw();
  if (!isCutOff) renewKit();
}

function follow(answer) {
  if (showsTheSheet()) show(answer);
  else page.swapTotals(answer.page);
  page.shield();
}

function followOtherTab({ key, oldValue }) {
  if (key !== queue.KEY) return;
  const hasLeft = (entry) => isHere(entry) && !queue.find(entry.id);
  if ((reviewed || page.isProvisional()) && JSON.parse(oldValue ?? "[]").some(hasLeft)) refresh();
  else draw();
}

// Taps

function click(event) {
  const { target } = event;
  const button = target.closest("#sheet form button:not([type=button])");
  // The second half of a double tap would land on whatever the next page has there, such as another Undo.
  if (event.detail > 1 && (button || target.closest("#sheet a[href]"))) return event.preventDefault();
  if (button && event.detail && !event.defaultPrevented) page.shield(event);
  if (obey(target)) return event.preventDefault();
  const link = isCutOff && sheet() && target.closest("a[href]");
  if (link && (page.openOfflineForm(link.pathname) || !mayLeave())) event.preventDefault();
}

const mayLeave = () => !isCutOff || !sheet() || confirm(page.outbox().dataset.leaving);

// Whether the tap has been dealt with.
function obey(target) {
  const order = target.closest("[data-do]")?.dataset.do;
  const listed = queue.find(target.closest("#outbox li")?.dataset.id);
  const held = queue.find(reviewed);
  if (listed && order === "review") {
    sendForReview(listed);
  } else if (listed && order === "discard") {
    if (confirm(`${page.outbox().dataset.discarding}\n${listed.text}`)) discard(listed);
  } else if (held && (order === "yield" || target.closest(".is-question a.btn"))) {
    discard(held, document.getElementById("clash")?.dataset.twin);
  } else if (order === "clear") {
    typing.forget(target.closest("form"));
    refresh();
  } else {
    if (order === "leave" && !held) typing.forgetAll();
    return false;
  }
  return true;
}

function noteTyping({ target, type, isTrusted }) {
  const form = target.closest("form[data-kind]");
  if (!form) return;
  if (!reviewed) typing.note(form);
  if (type === "change") page.drawPreview(form);
  if (type === "change" && isTrusted) page.showCounts(target);
}

document.addEventListener("submit", submit);
document.addEventListener("click", click);
for (const type of ["input", "change"]) document.addEventListener(type, noteTyping);
document.addEventListener("visibilitychange", keepUp);
// A page that Back brings out of the browser's memory has missed what was typed since.
addEventListener("pageshow", ({ persisted }) => persisted && typing.reread());
addEventListener("storage", followOtherTab);
for (const type of ["online", "offline"]) addEventListener(type, keepUp);
setInterval(keepUp, POLL_MS);

// What was held may go through now: the referee may have scanned a new link, or the organiser may have acted.
for (const { id, held } of queue.heads()) if (held) queue.change(id, { held: null });
draw();
if (sheet() && !sheet().querySelector("form[data-returned]")) {
  // htmx has not started yet, and would miss the change that asks for the preview.
  window.htmx?.process(sheet());
  typing.restore();
}
flush();
