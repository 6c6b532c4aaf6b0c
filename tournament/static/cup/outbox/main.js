// A referee's entry goes to local storage first, and leaves it on the server's receipt or by the referee's choice.
// Without this script, or without storage, the same forms post in the ordinary way.

import { copyTyping, entryFrom, touchedForms } from "./forms.js";
import * as page from "./page.js";
import * as queue from "./queue.js";
import { isReachable, load, send } from "./sending.js";

const RETRY_MS = 3000;
// How long a referee waits for the server before the page goes on without it.
const GRACE_MS = 1500;
// The next sheet can arrive between the two halves of a double tap, with its Undo in the same place.
const DOUBLE_TAP_MS = 700;

// The entry just submitted, while the page waits for its answer.
let awaited = null;
// The id of the entry last submitted on this page, however late its answer comes.
let submitted = null;
// The held entry whose form is on the page.
let reviewed = null;
let isSending = false;
let isCutOff = false;
let undoneAt = -Infinity;

const isHere = (entry) => entry.sheet === page.sheet()?.dataset.url;

function draw() {
  if (awaited) return;
  page.drawOutbox(isCutOff);
  if (!reviewed) page.drawProvisional();
}

function show(answer, url) {
  const typing = touchedForms();
  page.swap(answer.page, url);
  draw();
  typing.forEach(copyTyping);
}

function stopWaiting() {
  clearTimeout(awaited?.timer);
  awaited = null;
  document.querySelector("main").inert = false;
}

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
}

function settle(entry, answer) {
  const isAwaited = awaited?.id === entry.id;
  const canGoBack = answer.hasForm && queue.ofSheet(entry.sheet).length === 1;
  if (isAwaited) stopWaiting();
  if (answer.isSaved) {
    queue.remove(entry.id);
    // A form that was opened on purpose, such as a correction, is left alone.
    const isWanted = isAwaited || page.isProvisional() || location.pathname === entry.sheet;
    if (isHere(entry) && isWanted) show(answer, entry.sheet);
    page.refreshMatchList();
  } else if (canGoBack && isAwaited) {
    // An ordinary refusal: the form comes back as typed, with the reason.
    queue.remove(entry.id);
    page.swap(answer.page, entry.action);
    page.showRefusal();
  } else {
    queue.hold(entry.id, answer.reason);
    // It stays stored, since the phone may be back in a pocket by now.
    if (canGoBack && submitted === entry.id && !touchedForms().length) openForReview(entry, answer);
  }
}

function submit(event) {
  const form = event.target;
  if (!form.dataset.kind || event.defaultPrevented) return;
  if (form.dataset.kind === "undo") {
    if (Math.abs(Date.now() - undoneAt) < DOUBLE_TAP_MS) return event.preventDefault();
    undoneAt = Date.now();
  }
  const entry = entryFrom(form, event.submitter, page.sheet(), page.values()?.sums[form.dataset.kind]);
  const replaced = queue.find(reviewed);
  if (entry.kind === "undo") entry.undoes = replaced ? replaced.undoes : page.projection()?.latest?.id;
  try {
    if (replaced) queue.replace(replaced.id, entry);
    else queue.add(entry);
  } catch {
    // The browser posts it, since the default has not been prevented.
    return;
  }
  event.preventDefault();
  submitted = entry.id;
  reviewed = null;
  form.reset();
  page.drawPreview(form);
  if (!page.isProvisional()) waitFor(entry);
  scrollTo(0, 0);
  draw();
  flush();
}

function waitFor(entry) {
  const goOn = () => {
    stopWaiting();
    draw();
  };
  awaited = { id: entry.id, timer: setTimeout(goOn, GRACE_MS) };
  document.querySelector("main").inert = true;
}

async function review(entry) {
  const answer = await send(entry);
  isCutOff = !answer;
  if (isCutOff) return draw();
  if (answer.isSaved) return resume(entry, answer);
  queue.hold(entry.id, answer.reason);
  if (answer.hasForm) openForReview(entry, answer);
  else draw();
}

function openForReview(entry, answer) {
  reviewed = entry.id;
  page.swap(answer.page, entry.action);
  draw();
  page.outbox()?.removeAttribute("open");
  page.showRefusal();
}

function resume(entry, answer) {
  settle(entry, answer);
  flush();
}

async function discard(entry) {
  if (!confirm(`${page.outbox().dataset.discarding}\n${entry.text}`)) return;
  queue.discard(entry.id);
  reviewed = null;
  await refresh();
  flush();
}

async function refresh() {
  const url = page.sheet()?.dataset.url;
  const answer = url && (await load(url));
  if (answer?.page.getElementById("sheet")) show(answer, url);
  else draw();
}

function click(event) {
  const button = event.target.closest("#outbox [data-do]");
  const entry = button && queue.find(button.closest("li").dataset.id);
  if (entry) ({ review, discard })[button.dataset.do](entry);
  // The second half of a double tap would land on whatever the next page has there, such as another Undo.
  if (event.detail > 1 && event.target.closest("form[data-kind] button:not([type=button]), #sheet a[href]")) {
    return event.preventDefault();
  }
  const link = isCutOff && page.sheet() && event.target.closest("a[href]");
  if (link && (page.openOfflineForm(link.pathname) || !confirm(page.outbox().dataset.leaving))) event.preventDefault();
}

// With nothing to send, a referee would otherwise learn of the gap by following a link to the browser's error page.
async function checkConnection() {
  if (queue.heads().some((head) => !head.held)) return flush();
  if (!page.sheet() || document.hidden) return;
  isCutOff = !(await isReachable());
  draw();
}

function followOtherTab({ key, oldValue }) {
  if (key !== queue.KEY) return;
  const hasLeft = (entry) => isHere(entry) && !queue.find(entry.id);
  if (page.isProvisional() && JSON.parse(oldValue ?? "[]").some(hasLeft)) refresh();
  else draw();
}

document.addEventListener("submit", submit);
document.addEventListener("click", click);
document.addEventListener("change", ({ target }) => target.closest("form[data-kind]") && page.drawPreview(target.closest("form")));
addEventListener("storage", followOtherTab);
addEventListener("online", checkConnection);
addEventListener("offline", checkConnection);
setInterval(checkConnection, RETRY_MS);

// What was held may go through now: the referee may have scanned a new link, or the organiser may have acted.
for (const { id, held } of queue.heads()) if (held) queue.hold(id, null);
draw();
flush();
