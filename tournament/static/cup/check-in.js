// Check-in and payments: a double tap counts once, and a tap that gets no answer says so beside its name.
{
  // The answer can arrive between the two halves of a double tap, with the opposite button in the same place.
  const DOUBLE_TAP_MS = 700;
  const roll = document.querySelector("#roll");
  const tappedAt = new Map();

  roll?.addEventListener("htmx:beforeRequest", (event) => {
    const form = event.target;
    if (performance.now() - tappedAt.get(form.id) < DOUBLE_TAP_MS) return event.preventDefault();
    tappedAt.set(form.id, performance.now());
    form.closest("li").querySelector(".problem")?.remove();
    form.querySelector("button").setAttribute("aria-busy", "true");
  });

  // An answer without this person is the sign-in page, or a list that they have left. Either should be seen whole.
  roll?.addEventListener("htmx:beforeSwap", (event) => {
    if (!event.detail.shouldSwap || event.detail.serverResponse.includes(`id="${event.target.id}"`)) return;
    event.preventDefault();
    location.reload();
  });

  for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
    roll?.addEventListener(failure, (event) => {
      const row = event.target.closest("li");
      const notice = Object.assign(document.createElement("p"), { className: "problem", textContent: roll.dataset.failure });
      notice.setAttribute("role", "alert");
      row.append(notice);
      event.target.querySelector("button").removeAttribute("aria-busy");
      tappedAt.delete(event.target.id);
    });
  }
}
