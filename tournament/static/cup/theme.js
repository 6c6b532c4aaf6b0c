// Bootstrap takes its theme from an attribute, not from the system. Loaded before the page is drawn, so nothing flashes.
{
  const dark = matchMedia("screen and (prefers-color-scheme: dark)");
  const follow = () => (document.documentElement.dataset.bsTheme = dark.matches ? "dark" : "light");
  dark.addEventListener("change", follow);
  follow();
}
