// Reads a chosen file into a text field, where it is sent and kept like anything typed.
customElements.get("record-file") ?? customElements.define("record-file", class extends HTMLElement {
  connectedCallback() {
    this.hidden = false;
    this.querySelector("input").onchange = (event) => this.read(event.target);
  }

  async read(chooser) {
    const [file] = chooser.files;
    const field = document.getElementById(this.dataset.into);
    if (!file) return;
    if (file.size > 2 * field.maxLength) {
      chooser.value = "";
      return alert(this.dataset.tooLarge);
    }
    const bytes = new Uint8Array(await file.arrayBuffer());
    // Windows PowerShell writes UTF-16, and says so in the first byte.
    field.value = new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8").decode(bytes);
    field.dispatchEvent(new Event("change", { bubbles: true }));
  }
});
