// What every htmx poll shares: it gives up on an answer that is late, says so, and goes on. Nothing but the page that
// it asked for replaces what is shown. Each outcome is announced as `polled`, with the trouble or null as its detail.
{
  const PATIENCE_MS = 8000;
  const notice = document.getElementById("polling");
  const signIn = notice.dataset.signIn;
  const isPoll = (element) => /\bevery\b/.test(element.getAttribute("hx-trigger"));
  const pathOf = (url) => new URL(url, location).pathname;

  function say(trouble) {
    document.dispatchEvent(new CustomEvent("polled", { detail: trouble }));
    if (trouble === (notice.firstElementChild?.dataset.trouble ?? null)) return;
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

  for (const failure of ["htmx:timeout", "htmx:sendError"]) {
    document.addEventListener(failure, ({ target }) => isPoll(target) && say("silent"));
  }
}
