// The page is cached, or a file uploaded weeks ago, so the reader's own clock says when sign-up has closed.
{
  const closeIfLate = () => {
    const box = document.querySelector("[data-closes-at]");
    if (!box || Date.now() < Date.parse(box.dataset.closesAt)) return;
    box.querySelector(".btn").hidden = true;
    box.querySelector(".alert").hidden = false;
  };
  closeIfLate();
  document.addEventListener("htmx:afterSwap", closeIfLate);
}
