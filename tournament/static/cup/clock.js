// Counts down to a deadline from the server, by the server's time: a phone's own clock may be wrong.
// Polling brings this script again with each fresh clock, hence the guard.
if (!customElements.get("round-clock")) {
  const ASK_EVERY = 60_000;
  let serverAhead = 0;
  let askedAt = -Infinity;

  const askTheTime = async (url) => {
    const sent = (askedAt = Date.now());
    try {
      const { now } = await (await fetch(url, { signal: AbortSignal.timeout?.(5000) })).json();
      serverAhead = Date.parse(now) - (sent + Date.now()) / 2;
    } catch {
      // Offline: keep counting by the last answer.
    }
  };

  const minutesAndSeconds = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  let firstAnswer;

  customElements.define("round-clock", class extends HTMLElement {
    async connectedCallback() {
      await (firstAnswer ??= askTheTime(this.dataset.now));
      if (!this.isConnected) return;
      this.tick();
      this.timer = setInterval(() => this.tick(), 250);
    }

    disconnectedCallback() {
      clearInterval(this.timer);
    }

    tick() {
      // The absolute value also catches a phone whose clock has just been put back.
      if (Math.abs(Date.now() - askedAt) > ASK_EVERY) askTheTime(this.dataset.now);
      const now = this.dataset.paused ? Date.parse(this.dataset.paused) : Date.now() + serverAhead;
      const left = Math.max(0, Math.ceil((Date.parse(this.dataset.ends) - now) / 1000));
      this.querySelector("[data-left]").textContent = minutesAndSeconds(left);
      this.classList.toggle("is-up", left === 0);
      for (const notice of this.parentElement.querySelectorAll("[data-when-up]")) notice.hidden = left > 0;
      if (this.classList.contains("is-break")) this.markBreak(left > 0);
    }

    markBreak(isOn) {
      for (const each of [this, ...document.querySelectorAll("[data-in-break]")]) each.hidden = !isOn;
      for (const each of document.querySelectorAll("[data-after-break]")) each.hidden = isOn;
      for (const row of document.querySelectorAll("[data-current-after-break]")) {
        if (isOn) row.removeAttribute("aria-current");
        else row.setAttribute("aria-current", "true");
      }
    }
  });
}
