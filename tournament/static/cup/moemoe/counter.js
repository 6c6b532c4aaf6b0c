// A number field between its − and + buttons.
customElements.get("card-counter") ?? customElements.define("card-counter", class extends HTMLElement {
  connectedCallback() {
    this.onclick = (event) => {
      const step = Number(event.target.dataset.step);
      if (!step) return;
      const field = this.querySelector("input");
      const held = Number(field.value.normalize("NFKC")) || 0;
      field.value = Math.min(Math.max(held + step, 0), Number(field.dataset.most)) || "";
      field.dispatchEvent(new Event("change", { bubbles: true }));
    };
  }
});
