// One request to the server. The answer is null if it did not come: a hall's sign-in page is no answer either.

import { csrfToken, envelopeFields } from "./forms.js";

const PATIENCE_MS = 10_000;
const POLL_PATIENCE_MS = 5000;
// These bring a page on which the referee can deal with it. Without a session or a match, there is none.
const WITH_PAGE = [409, 422];
const REFUSALS = [403, 404, 500, ...WITH_PAGE];
// Asks for the sheet alone, without the kit.
const BRIEF = { "X-Outbox": "1" };

export async function send(entry) {
  const answer = await post(entry);
  // A refusal for want of a CSRF cookie brings a new one.
  return answer?.status === 403 ? post(entry) : answer;
}

export async function load(url) {
  const answer = await ask(url, {}, PATIENCE_MS);
  return answer?.page?.getElementById("sheet") ? answer : null;
}

// The answer has a page only if the sheet has changed.
export function poll({ url, version, status }) {
  return ask(`${url}changes/?${new URLSearchParams({ follows: version, status })}`, { headers: BRIEF }, POLL_PATIENCE_MS);
}

async function post(entry) {
  const body = new URLSearchParams([...entry.fields, ["entry_id", entry.id], ...envelopeFields(entry)]);
  const headers = { ...BRIEF, "X-CSRFToken": csrfToken() };
  const answer = await ask(entry.action, { method: "POST", body, headers }, PATIENCE_MS);
  if (answer?.headers.get("X-Entry-Saved") === entry.id) {
    return { ...answer, isSaved: true, twin: answer.headers.get("X-Entry-Twin") };
  }
  if (!REFUSALS.includes(answer?.status)) return null;
  const clash = answer.page.getElementById("clash");
  const isStranded = Boolean(clash && "stranded" in clash.dataset);
  const hasPage = WITH_PAGE.includes(answer.status) && !isStranded;
  return { ...answer, reason: reasonIn(answer.page), hasPage, isStranded, isClash: hasPage && Boolean(clash) };
}

async function ask(url, options, patience) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  try {
    const response = await fetch(url, { ...options, signal: giveUp.signal });
    const { status, headers } = response;
    if (status === 204) return { status, headers };
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return page.querySelector("main.page") ? { status, headers, page } : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

function reasonIn(page) {
  const within = page.querySelector(".online") ?? page.querySelector("main");
  const reason = within.querySelector(":is([role=alert], .alert-danger, .invalid-feedback):not([hidden])") ?? within.querySelector("h1");
  return reason?.textContent.replace(/\s+/g, " ").trim() || page.title;
}
