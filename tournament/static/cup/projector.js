// Turns the slides. They are replaced whenever the event changes, so the place is kept here.

const SECONDS = 10;
let place = 0;
let isHeld = false;
let timer;

// Two half-width slides share a screen.
function screens() {
  const found = [];
  for (const slide of document.querySelectorAll(".slide")) {
    const last = found.at(-1);
    if (last?.length === 1 && [last[0], slide].every((each) => each.matches(".is-half"))) last.push(slide);
    else found.push([slide]);
  }
  return found;
}

// A name that is too long shrinks, then takes two lines in the room of one, and only then is cut short.
const SIZES = [1, 0.85, 0.7].map((scale) => [scale, false]).concat([0.68, 0.58, 0.48].map((scale) => [scale, true]));

function fit(name) {
  for (const [scale, wraps] of SIZES) {
    name.style.fontSize = `${scale}em`;
    name.classList.toggle("wraps", wraps);
    const isLowEnough = !wraps || name.scrollHeight < name.clientHeight * 1.2;
    if (name.scrollWidth <= name.clientWidth && isLowEnough) return;
  }
}

function draw() {
  const all = screens();
  if (!all.length) return;
  place = (place + all.length) % all.length;
  all.forEach((slides, index) => slides.forEach((slide) => slide.classList.toggle("is-shown", index === place)));
  document.querySelectorAll(".is-shown :is(.names b, .seat > :first-child)").forEach(fit);
  const progress = document.getElementById("progress");
  progress.textContent = `${place + 1} / ${all.length} ${isHeld ? progress.dataset.held : ""}`;
}

function turn(by) {
  place += by;
  clearTimeout(timer);
  if (!isHeld) timer = setTimeout(turn, SECONDS * 1000, 1);
  draw();
}

const KEYS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1, " ": 0 };

document.addEventListener("keydown", ({ key }) => {
  if (key === " ") isHeld = !isHeld;
  if (key in KEYS) turn(KEYS[key]);
});
document.addEventListener("dblclick", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});
document.addEventListener("htmx:afterSwap", draw);
addEventListener("resize", draw);
document.addEventListener("polled", ({ detail: trouble }) => {
  document.getElementById("cut-off").hidden = trouble !== "silent";
});
turn(0);
