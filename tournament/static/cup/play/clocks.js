// Clocks count down to the server's deadlines, by the server's time: a phone's own clock may be minutes out.

import { make } from "./dom.js";

export const LOW_MS = 20000;
const HOUR_MS = 3600000;
let offset = 0;

// The Date header is cut to whole seconds and arrives late, so the latest estimate is the best, unless a clock jumped.
export function setServerTime(time) {
  const estimate = time - Date.now();
  if (estimate > offset || estimate < offset - 3000) offset = estimate;
}

export const timeLeft = (deadline) => Math.max(0, deadline - Date.now() - offset);

export function minutesAndSeconds(ms) {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

// A moment that is far off is given by its date, in the reader's zone.
export function moment(time) {
  const style = { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit" };
  return new Date(time).toLocaleString(document.documentElement.lang, style);
}

function runningClock(deadline) {
  const left = timeLeft(deadline);
  const attributes = { role: "timer", "data-deadline": deadline, class: { "is-low": left < LOW_MS } };
  return make("span.play-clock.is-running", attributes, minutesAndSeconds(left));
}

// Beside a moment, once it is near.
export const countdown = (deadline) => timeLeft(deadline) < HOUR_MS && runningClock(deadline);

export function clockOf({ bank, deadline }) {
  if (deadline) return runningClock(deadline);
  return bank != null && make("span.play-clock", {}, minutesAndSeconds(bank));
}

export function tick() {
  for (const clock of document.querySelectorAll("#table [data-deadline]")) {
    const left = timeLeft(Number(clock.dataset.deadline));
    if (clock.textContent !== minutesAndSeconds(left)) clock.textContent = minutesAndSeconds(left);
    clock.classList.toggle("is-low", left < LOW_MS);
  }
}
