// A phone's number pad has no minus key.
document.addEventListener("click", ({ target }) => {
  const input = target.closest("[data-sign]")?.parentElement.querySelector("input");
  if (!input) return;
  const digits = input.value.replace(/^\s*[-−－ー▲△]/, "");
  input.value = digits === input.value ? `-${digits.replace(/^\s*[+＋]/, "")}` : digits;
  input.dispatchEvent(new Event("input", { bubbles: true }));
  input.focus();
  input.setSelectionRange(input.value.length, input.value.length);
});
