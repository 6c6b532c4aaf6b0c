// Steps through a hand. The page holds the deal and where each move puts its cards, so this knows no rules.
customElements.get("hand-replay") ?? customElements.define("hand-replay", class extends HTMLElement {
  connectedCallback() {
    // It is connected again each time that the page around it refreshes.
    if (this.slider) return;
    this.slider = this.querySelector("[type=range]");
    this.moves = [...this.querySelectorAll("[data-moved]")];
    this.faces = new Map([...this.querySelectorAll("[data-card]")].map((face) => [face.dataset.card, face]));
    this.deal = [...this.faces].map(([card, face]) => [card, face.parentElement.dataset.zone]);
    this.slider.oninput = () => this.show();
    for (const button of this.querySelectorAll("[data-step]")) {
      button.onclick = () => {
        this.slider.valueAsNumber += Number(button.dataset.step);
        this.show();
      };
    }
    this.querySelector(".controls").hidden = false;
    this.show();
  }

  show() {
    const played = this.moves.slice(0, this.slider.valueAsNumber);
    const latest = played.at(-1);
    const changes = played.map((move) => Object.entries(JSON.parse(move.dataset.moved)));
    for (const [card, zone] of [...this.deal, ...changes.flat()]) this.zone(zone).append(this.faces.get(card));
    for (const pile of this.querySelectorAll(".is-pile")) {
      pile.append(...[...pile.children].sort((one, other) => one.dataset.order - other.dataset.order));
    }
    const moved = new Map(changes.at(-1));
    for (const [card, face] of this.faces) face.classList.toggle("has-moved", moved.has(card));
    for (const move of this.moves) move.classList.toggle("is-latest", move === latest);
    this.querySelector("output").textContent = latest?.textContent ?? this.dataset.start;
    this.querySelector("span[data-stock]").textContent = latest?.dataset.left ?? this.dataset.stock;
  }

  zone(name) {
    return this.querySelector(`[data-zone="${name}"]`);
  }
});
