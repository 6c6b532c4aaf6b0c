// Getting a player's attention. Plain HTTP has no notifications, so the page vibrates, flashes and, if asked to, chimes.

import { keep, recall } from "./storage.js";

const VIBRATION_MS = [300, 150, 300, 150, 600];
const CHIME_HZ = [784, 988, 1319];
let audio;

// The page lists what is worth a player's attention. Each item gets it once.
export function announce(page) {
  const news = page.dataset.news.split(" ").filter(Boolean);
  const key = `announced.${location.pathname}`;
  const known = recall(key) ?? [];
  keep(key, news);
  if (news.every((each) => known.includes(each))) return;
  page.classList.add("is-news");
  scrollTo({ top: 0 });
  // A browser refuses, and logs an error, until the page has been touched.
  if (navigator.userActivation?.hasBeenActive ?? true) navigator.vibrate?.(VIBRATION_MS);
  if (recall("sound")) chime();
}

export function offerSound(button) {
  if (!window.AudioContext) return;
  const draw = () => button.setAttribute("aria-pressed", Boolean(recall("sound")));
  button.hidden = false;
  draw();
  button.addEventListener("click", () => {
    keep("sound", !recall("sound"));
    draw();
    wake();
    if (recall("sound")) chime();
  });
  // Sound can start only from a tap, so any tap makes it ready for later.
  document.addEventListener("click", wake);
}

function wake() {
  if (recall("sound")) (audio ??= new AudioContext()).resume();
}

function chime() {
  if (!audio) return;
  CHIME_HZ.forEach((frequency, index) => {
    const at = audio.currentTime + index * 0.22;
    const [tone, volume] = [new OscillatorNode(audio, { frequency, type: "triangle" }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.8, at);
    volume.gain.exponentialRampToValueAtTime(0.01, at + 0.6);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.6);
  });
}
