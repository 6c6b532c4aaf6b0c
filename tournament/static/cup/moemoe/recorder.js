// Sends each tap to be drawn in place, and keeps the taps on this device so that a reload loses none.
customElements.get("hand-recorder") ?? customElements.define("hand-recorder", class extends HTMLElement {
  // The taps mean nothing without the hand that they are for, and who dealt it.
  keptFields = ["taps", "hand", "dealer"];

  connectedCallback() {
    this.onclick = (event) => {
      const button = event.target.closest("button[name]");
      if (!button) return;
      event.preventDefault();
      // The second half of a double tap would land on a card of the next step.
      if (event.detail > 1 && button.name === "tap") return;
      this.redraw({ [button.name]: button.value });
    };
    const kept = "posted" in this.dataset ? null : this.kept();
    if (kept) this.redraw({ do: "show", ...kept });
    if (location.hash === "#overtaken") {
      this.querySelector("#overtaken").hidden = false;
      history.replaceState(null, "", location.pathname);
    }
  }

  async redraw(values) {
    // A second tap before the answer would be meant for a table that is no longer there.
    if (this.ariaBusy === "true") return;
    this.ariaBusy = "true";
    const form = this.closest("form");
    const body = new URLSearchParams(new FormData(form));
    for (const [name, value] of Object.entries(values)) body.set(name, value);
    const drawn = await this.fetchDrawing(body);
    this.ariaBusy = "false";
    const warning = this.querySelector("[data-unreachable]");
    warning.hidden = Boolean(drawn);
    if (!drawn) {
      // So that the next tap starts from the kept ones, and does not overwrite them.
      if (values.taps) for (const name of this.keptFields) form.elements[name].value = values[name];
      return warning.scrollIntoView({ block: "nearest" });
    }
    if ("overtaken" in drawn.dataset) return values.taps ? undefined : this.catchUp(form);
    if (!values.taps) this.querySelector("#overtaken").hidden = true;
    this.querySelector(".recorder").replaceWith(drawn);
    this.keep(form);
    drawn.querySelector("h2").focus({ preventScroll: true });
    if (this.getBoundingClientRect().top < 0) this.scrollIntoView();
    form.dispatchEvent(new Event("change", { bubbles: true }));
  }

  // The totals and the dealer around the recorder are out of date too, so the whole page is fetched again.
  catchUp(form) {
    // Or the page would bring back the ticked cards as something half typed.
    form.reset();
    form.dispatchEvent(new Event("change", { bubbles: true }));
    history.replaceState(null, "", `${form.getAttribute("action")}#overtaken`);
    location.reload();
  }

  async fetchDrawing(body) {
    try {
      const response = await fetch(this.dataset.redraw, { method: "POST", body, signal: AbortSignal.timeout?.(8000) });
      return new DOMParser().parseFromString(await response.text(), "text/html").querySelector(".recorder");
    } catch {
      return null;
    }
  }

  // Storage may be switched off or full. Recording works without it.
  kept() {
    try {
      const { players, fields } = JSON.parse(localStorage.getItem(this.dataset.redraw));
      return players === this.dataset.players && fields.taps !== "[]" ? fields : null;
    } catch {
      return null;
    }
  }

  keep(form) {
    const fields = Object.fromEntries(this.keptFields.map((name) => [name, form.elements[name].value]));
    try {
      localStorage.setItem(this.dataset.redraw, JSON.stringify({ players: this.dataset.players, fields }));
    } catch {}
  }
});
