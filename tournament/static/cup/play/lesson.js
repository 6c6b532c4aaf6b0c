// A tutorial stands in for the server: the page holds each view of one deal, with what the coach says about it.

import { make, moveButton, recall, remember, say } from "./dom.js";

const KEY = `lesson:${location.pathname}`;

export class Lesson {
  constructor({ lesson }, table) {
    Object.assign(this, { views: lesson, table, step: recall(KEY, "sessionStorage") ?? 0 });
  }

  open() {
    this.table.receive(this.views[this.step] ?? this.views[(this.step = 0)], true);
  }

  send() {
    this.step += 1;
    // A reload goes on from here, or starts again once the lesson is over.
    remember(KEY, this.step < this.views.length - 1 ? this.step : 0, "sessionStorage");
    queueMicrotask(() => this.open());
  }
}

export function coaching({ lesson }, [headline, details, buttons]) {
  for (const node of document.querySelectorAll("[data-part]")) node.classList.toggle("is-spotted", node.dataset.part === lesson.spot);
  document.querySelector(".is-spotted")?.scrollIntoView({ block: "nearest" });
  const coach = make("span.coach", {}, make("small", {}, `${lesson.number} / ${lesson.of}`), lesson.text);
  if (lesson.is_reading) return [coach, null, moveButton(null, say("next"))];
  return [[lesson.text && coach, headline], details, buttons];
}
