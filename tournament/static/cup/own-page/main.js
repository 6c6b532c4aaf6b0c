// A player's own page, and their score sheet.

import * as outbox from "../outbox/queue.js";
import { announce, offerSound } from "./alerts.js";
import { followRenewal } from "./renewal.js";
import { resendForms } from "./resending.js";

// Long enough to read that the result counts.
const LINGER_MS = 3000;

const own = () => document.getElementById("own");
const sheet = () => document.getElementById("sheet");
const lookAgain = () => own()?.dispatchEvent(new Event("look-again"));
const goHome = () => location.assign(document.querySelector("[data-own-page]").href);

// Calls come to the player's page, so a sheet that has been confirmed leads back there.
function leaveWhenConfirmed() {
  if (sheet().dataset.status === "finished") return;
  const timer = setInterval(() => {
    if (sheet().dataset.status !== "finished" || outbox.ofSheet(sheet().dataset.url).length) return;
    clearInterval(timer);
    setTimeout(() => navigator.onLine && goHome(), LINGER_MS);
  }, 500);
}

if (own()) {
  followRenewal(own().dataset.holder);
  offerSound(document.getElementById("sound"));
  announce(own());
  document.addEventListener("htmx:afterSettle", () => announce(own()));
  // A phone that comes out of a pocket has not been polling.
  document.addEventListener("visibilitychange", () => document.hidden || lookAgain());
  addEventListener("online", lookAgain);
  resendForms(lookAgain);
} else if (sheet()) {
  leaveWhenConfirmed();
  resendForms(({ action }) => action === `${sheet().dataset.url}attest/` && goHome());
}
