// A venue's plain HTTP has no navigator.clipboard, so this copies the old way.
document.getElementById("copy-invitation")?.addEventListener("click", ({ currentTarget: button }) => {
  document.getElementById("invitation").select();
  if (document.execCommand("copy")) button.textContent = button.dataset.done;
});
