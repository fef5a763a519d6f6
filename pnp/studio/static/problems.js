// Errors and warnings, each beside its control. Those with no control in view go over the pages.

import { button, byId, element } from "./dom.js";
import { say } from "./server.js";
import { store } from "./store.js";

const texts = new WeakMap();

/** The place for one control's problems. */
export function problemsOf(control) {
  return element("div.problems", { role: "status", "data-control": control });
}

export function showProblems() {
  const all = [...store.remarks.values(), ...store.state.problems];
  const placed = new Set();
  for (const place of document.querySelectorAll(".problems")) {
    const own = all.filter((problem) => problem.control === place.dataset.control);
    fill(place, own);
    if (!place.closest("[hidden]")) own.forEach((problem) => placed.add(problem));
  }
  const rest = all.filter((problem) =>
    !placed.has(problem) && (problem.level === "error" || !problem.control)
  );
  const isStale = store.state.stale && store.state.pages.length > 0;
  fill(byId("notices"), isStale ? [...rest, { level: "note", text: say("pages.stale") }] : rest);
}

/** A screen reader says whatever is put in again, so the same problems are left alone. */
function fill(place, problems) {
  const text = JSON.stringify(problems);
  if (texts.get(place) === text) return;
  texts.set(place, text);
  place.replaceChildren(...problems.map(notice));
}

function notice({ level, place, text, insist }) {
  return element(
    `p.notice.${level}`,
    { dir: "auto" },
    place && element("b", {}, `${place}: `),
    text,
    insist && button(say("problem.use_mine"), insist),
  );
}
