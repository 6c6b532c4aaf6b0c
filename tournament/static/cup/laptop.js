const waiting = document.querySelector("[data-when-ready]");

async function goOnWhenReady() {
  const answer = await fetch(waiting.dataset.whenReady, { signal: AbortSignal.timeout(3000) }).catch(() => null);
  if (answer?.status === 200) location.replace(waiting.querySelector("a").href);
  else setTimeout(goOnWhenReady, 700);
}

if (waiting) goOnWhenReady();
if (document.querySelector("[data-tell-clock]")) fetch(`?clock=${Date.now()}`);
