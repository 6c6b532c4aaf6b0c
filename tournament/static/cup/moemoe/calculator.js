// When the server cannot be reached, the points of an earlier pile must not stay under this one.
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, () => {
    const worth = document.getElementById("worth");
    worth.textContent = worth.dataset.unreachable;
    document.getElementById("prospects").replaceChildren();
  });
}
