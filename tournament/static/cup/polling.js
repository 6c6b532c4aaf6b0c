// What every htmx poll shares: it gives up on an answer that is late, says so, and goes on. Nothing but the page that
// it asked for replaces what is shown. Each outcome is announced as `polled`, with the trouble or null as its detail.
// The laptop's pages have no place for the notice, because they restart the server on purpose.
if (document.getElementById("polling")) {
  const PATIENCE_MS = 8000;
  const notice = document.getElementById("polling");
  const signIn = notice.dataset.signIn;
  const isPoll = (element) => /\bevery\b/.test(element.getAttribute("hx-trigger"));
  const pathOf = (url) => new URL(url, location).pathname;

  let answeredAt = new Date();

  function say(trouble) {
    if (!trouble) answeredAt = new Date();
    document.dispatchEvent(new CustomEvent("polled", { detail: trouble }));
    if (trouble !== (notice.firstElementChild?.dataset.trouble ?? null)) showNotice(trouble);
    if (trouble) showAge();
  }

  function showAge() {
    const minutes = Math.floor((new Date() - answeredAt) / 60_000);
    const time = answeredAt.toLocaleTimeString("en-GB", { hour: "2-digit", minute: "2-digit" });
    const text = notice.dataset[minutes > 0 ? "age" : "recent"].replace("{time}", time).replace("{minutes}", minutes);
    for (const place of document.querySelectorAll(".page-age")) {
      if (place.textContent !== text) place.textContent = text;
    }
  }

  function showNotice(trouble) {
    const line = document.getElementById("polling-notices").content.querySelector(`[data-trouble="${trouble}"]`);
    notice.replaceChildren(...(line ? [line.cloneNode(true)] : []));
    const next = location.pathname + location.search;
    notice.querySelector("a:not([href])")?.setAttribute("href", `${signIn}?${new URLSearchParams({ next })}`);
  }

  // A hall's Wi-Fi may answer with a page of its own.
  function isOurs(html, poll) {
    const page = new DOMParser().parseFromString(html, "text/html");
    return !html.trim() || page.querySelector("main.page") || page.getElementById(poll.id);
  }

  function troubleWith(xhr, { elt, path }) {
    if ([403, 404].includes(xhr.status)) return "shut-out";
    if (![200, 204, 304].includes(xhr.status) || !isOurs(xhr.responseText, elt)) return "silent";
    return pathOf(xhr.responseURL) === pathOf(path) ? null : "shut-out";
  }

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (isPoll(detail.elt)) detail.timeout = PATIENCE_MS;
  });

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const { xhr, requestConfig } = detail;
    // A button that is answered with the sign-in page would be blanked as a poll would.
    const isSignedOut = pathOf(xhr.responseURL) === signIn;
    const trouble = isSignedOut ? "signed-out" : isPoll(requestConfig.elt) ? troubleWith(xhr, requestConfig) : null;
    if (trouble) detail.shouldSwap = false;
    say(trouble);
  });

  // A poll replaces a wide table, which would lose how far its reader had scrolled it.
  const scrolled = new Map();
  const scrollers = () => [...document.querySelectorAll(".scrolls")].map((each, index) => [each.id || index, each]);

  document.addEventListener("htmx:beforeSwap", () => {
    for (const [key, each] of scrollers()) scrolled.set(key, each.scrollLeft);
  });

  document.addEventListener("htmx:afterSwap", () => {
    for (const [key, each] of scrollers()) each.scrollLeft ||= scrolled.get(key) ?? 0;
  });

  for (const failure of ["htmx:timeout", "htmx:sendError"]) {
    document.addEventListener(failure, ({ target }) => isPoll(target) && say("silent"));
  }
}
