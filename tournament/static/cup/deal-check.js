// Deals again from a seed, in the reader's browser. A venue's plain HTTP has no crypto.subtle, hence the library.
customElements.get("deal-check") ?? customElements.define("deal-check", class extends HTMLElement {
  connectedCallback() {
    const commitment = sha256(this.dataset.seed);
    const follows = Object.entries(JSON.parse(this.dataset.dealt)).every(([prefix, packets]) => this.follows(prefix, packets));
    this.querySelector("[data-commitment]").textContent = commitment;
    this.show({ follows, strays: !follows, witnessed: this.witnessed().includes(commitment) });
    this.querySelector("label").hidden = false;
    this.querySelector("input").oninput = ({ target }) => {
      const noted = target.value.normalize("NFKC").replace(/\s/g, "").toLowerCase();
      const [same, begins] = [noted === commitment, commitment.startsWith(noted)];
      this.show({ same, partly: Boolean(noted) && begins && !same, other: !begins });
    };
  }

  follows(prefix, packets) {
    const keys = packets.flatMap((packet) => packet.map((card) => sha256(`${this.dataset.seed}:${prefix}${card}`)).sort());
    return keys.every((key, index) => index === 0 || keys[index - 1] < key);
  }

  // The table notes each commitment that it shows while the seed is still secret.
  witnessed() {
    try {
      return JSON.parse(localStorage.getItem("commitments")) ?? [];
    } catch {
      return [];
    }
  }

  show(verdicts) {
    for (const [name, holds] of Object.entries(verdicts)) this.querySelector(`[data-verdict="${name}"]`).hidden = !holds;
  }
});
