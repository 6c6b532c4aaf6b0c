// One request to the server. The answer is null if it did not come: a hall's sign-in page is no answer either.

const PATIENCE_MS = 10_000;
// These bring the form back as typed. Without a session or a match, there is no form to show.
const WITH_FORM = [409, 422];
const REFUSALS = [403, 404, 500, ...WITH_FORM];

export async function send(entry) {
  const answer = await post(entry);
  // A refusal for want of a CSRF cookie brings a new one.
  return answer?.status === 403 ? post(entry) : answer;
}

export async function load(url) {
  const answer = await ask(url, {});
  return answer?.status === 200 ? answer : null;
}

export async function isReachable() {
  const signal = AbortSignal.timeout?.(PATIENCE_MS / 2);
  const response = await fetch(import.meta.url, { method: "HEAD", cache: "no-store", signal }).catch(() => null);
  return Boolean(response?.ok);
}

async function post(entry) {
  const body = new URLSearchParams(entry.fields);
  body.set("entry_id", entry.id);
  body.set("follows", entry.follows);
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  const answer = await ask(entry.action, { method: "POST", body, headers: { "X-CSRFToken": token, "X-Outbox": "1" } });
  if (answer?.receipt === entry.id) return { ...answer, isSaved: true };
  if (!REFUSALS.includes(answer?.status)) return null;
  return { ...answer, reason: reasonIn(answer.page), hasForm: WITH_FORM.includes(answer.status) };
}

async function ask(url, options) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const response = await fetch(url, { ...options, signal: giveUp.signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const receipt = response.headers.get("X-Entry-Saved");
    return page.querySelector("main.page") ? { status: response.status, page, receipt } : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

function reasonIn(page) {
  const within = page.querySelector(".online") ?? page.querySelector("main");
  const reason = within.querySelector(":is([role=alert], .alert-danger, .invalid-feedback):not([hidden])");
  return reason?.textContent.replace(/\s+/g, " ").trim() || page.title;
}
