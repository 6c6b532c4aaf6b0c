// Pauses that let a reader follow a move, and cards that fly from where they were.

const QUICK = 0.2;
const FLIGHT_MS = 380;
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

export const pace = { isQuick: false, isBehind: false };

const scaled = (ms) => (document.hidden ? 0 : pace.isQuick || pace.isBehind ? ms * QUICK : ms);

export const pause = (ms) => scaled(ms) && new Promise((resolve) => setTimeout(resolve, scaled(ms)));

function animate(node, frames) {
  if (!prefersStillness.matches) node.animate(frames, { duration: scaled(FLIGHT_MS), easing: "ease-out" });
}

export const turnOver = (node) => animate(node, { transform: ["rotateY(90deg)", "none"] });

// Runs `draw`, and moves each card from its earlier place. One that was not in sight comes from `source`.
export function withFlights(draw, source) {
  const cards = () => [...document.querySelectorAll("#table [data-card]")];
  const before = new Map(cards().map((card) => [card.dataset.card, card.getBoundingClientRect()]));
  const origin = source?.getBoundingClientRect();
  draw();
  for (const card of cards()) {
    const [from, to] = [before.get(card.dataset.card) ?? origin, card.getBoundingClientRect()];
    if (!from || !to.width || Math.hypot(from.x - to.x, from.y - to.y) < 2) continue;
    const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;
    animate(card, { transform: [start, "none"], zIndex: [3, 3] });
  }
}
