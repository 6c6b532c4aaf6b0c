// A tap such as Confirm is kept on the phone, and sent until the server answers. Each is harmless to repeat.

import { keep, recall } from "./storage.js";

const RETRY_MS = 3000;
const PATIENCE_MS = 8000;
// By then a call for a referee would only mislead, and the desk has long had the result.
const STALE_MS = 30 * 60_000;
const READING_MS = 8000;
const DOUBLE_TAP_MS = 700;

const waiting = () => (recall("taps") ?? []).filter((tap) => Date.now() - tap.at < STALE_MS);
let isSending = false;
let tappedAt = -Infinity;

// `onArrival` is given each tap that the server took.
export function resendForms(onArrival) {
  const flushNow = () => flush(onArrival);
  // Before the score sheet's own listener, which would ask whether to leave the page.
  document.addEventListener("submit", (event) => take(event) && flushNow(), { capture: true });
  document.getElementById("sending").addEventListener("click", () => waiting().length || say(""));
  addEventListener("online", flushNow);
  setInterval(flushNow, RETRY_MS);
  flushNow();
}

function take(event) {
  const [form, button] = [event.target, event.submitter];
  if (!("resend" in form.dataset)) return false;
  event.preventDefault();
  // The second half of a double tap would land on the button that takes the first back.
  if (Math.abs(Date.now() - tappedAt) < DOUBLE_TAP_MS) return false;
  tappedAt = Date.now();
  const fields = [...new FormData(form), ...(button?.name ? [[button.name, button.value]] : [])];
  const tap = { action: form.getAttribute("action"), fields, at: tappedAt, done: form.dataset.done };
  keep("taps", [...waiting().filter((each) => each.action !== tap.action), tap]);
  return true;
}

async function flush(onArrival) {
  if (isSending) return;
  isSending = true;
  let tap;
  while ((tap = waiting()[0])) {
    const answer = await send(tap);
    say(answer ? answer.problem || tap.done : document.getElementById("sending").dataset.waiting);
    if (!answer) break;
    keep("taps", waiting().filter((each) => each.at !== tap.at));
    if (!answer.problem) onArrival(tap);
    setTimeout(() => waiting().length || say(""), READING_MS);
  }
  isSending = false;
}

// Null if no answer came. A hall's sign-in page is no answer.
async function send({ action, fields }) {
  const options = { method: "POST", body: new URLSearchParams(fields), headers: { "X-Outbox": "1" } };
  try {
    const response = await fetch(action, { ...options, signal: AbortSignal.timeout?.(PATIENCE_MS) });
    if (response.status !== 404) return await response.json();
    const page = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main.page");
    return page && { problem: (page.querySelector("[role=alert]") ?? page.querySelector("h1")).textContent };
  } catch {
    return null;
  }
}

function say(text) {
  Object.assign(document.getElementById("sending"), { textContent: text ?? "", hidden: !text });
}
