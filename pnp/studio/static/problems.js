// Errors, warnings and drafts' reasons, each beside its control. Where that is out of view, over the pages.

import { button, byId, element, iconButton } from "./dom.js";
import { say } from "./server.js";
import { discard, drafts, insist, savedValue, store, update } from "./store.js";

const LEVELS = ["error", "warning", "note"];
// pnp's own English says more than the studio's messages do, except where it quotes a library or names keys.
const CLEARER = ["problem.picture", "problem.copies", "problem.list", "class.check", "class.check_names"];
const IS_ENGLISH = document.documentElement.lang === "en";

const filledWith = new WeakMap();
const revealers = [];
const closed = new Set(); // the texts of warnings that now show only beside their controls

/** The place for one control's problems. `label` is what the control is called when they are shown elsewhere. */
export function problemsOf(control, label) {
  if (label) store.labels.set(control, label);
  return element("div.problems", { role: "status", "data-control": control });
}

/** `listener` is given a control that is about to be shown, so that it can open its tab or list. */
export const onReveal = (listener) => revealers.push(listener);

function reveal(control) {
  for (const listener of revealers) listener(control);
  const place = placesOf(control).find((one) => !one.closest("[hidden]"));
  if (!place) return;
  const fold = place.closest("details");
  if (fold) fold.open = true;
  place.parentNode.querySelector("input, select, textarea, button")?.focus({ preventScroll: true });
  place.scrollIntoView({ block: "center" });
  showProblems();
}

export function placesOf(control) {
  return [...document.querySelectorAll(`.problems[data-control="${CSS.escape(control)}"]`)];
}

export function draftProblems() {
  return drafts().map(([control, { reason, label }]) => ({
    ...reason,
    control,
    label,
    isDraft: true,
    theirs: reason.message === "problem.conflict" ? inWords(savedValue(control)) : undefined,
  }));
}

function inWords(value) {
  if (Array.isArray(value)) return value.map((one) => one.name ?? one).join(", ");
  return typeof value === "boolean" ? undefined : String(value ?? "");
}

function isInView(place) {
  if (place.closest("[hidden], details:not([open])")) return false;
  const box = place.getBoundingClientRect();
  const panel = place.closest("[role=tabpanel]").getBoundingClientRect();
  const middle = box.top + Math.min(box.height, panel.height) / 2;
  return middle >= panel.top && middle <= panel.bottom;
}

export function showProblems() {
  const { state } = store;
  const all = [...draftProblems(), ...[...store.remarks.values()].flat(), ...state.problems];
  const inView = new Set();
  for (const place of document.querySelectorAll(".problems")) {
    const own = all.filter((problem) => problem.control === place.dataset.control);
    const isNew = fill(place, own, (problem) => notice(problem));
    if (isNew && own.length && place.parentNode.contains(document.activeElement)) {
      place.scrollIntoView({ block: "nearest" });
    }
    if (own.length && isInView(place)) inView.add(place.dataset.control);
  }
  const rest = all.filter(({ control, level, text }) =>
    !inView.has(control) && level !== "reminder" && !closed.has(text)
  );
  rest.sort((one, other) => LEVELS.indexOf(one.level) - LEVELS.indexOf(other.level));
  if (state.stale && state.pages.length) {
    rest.push({ level: "note", message: state.partial ? "pages.partial" : "pages.stale" });
  }
  fill(byId("notices"), rest, (problem) => notice(problem, true));
}

/** A screen reader says whatever is put in again, so the same problems are left alone. Says if they differ. */
function fill(place, problems, make) {
  const text = JSON.stringify(problems);
  if ((filledWith.get(place) ?? "[]") === text) return false;
  filledWith.set(place, text);
  place.replaceChildren(...problems.map(make));
  return true;
}

/** `isAway` from its control, a problem says which that is. */
export function notice(problem, isAway) {
  const { control, level, text, message, facts, isDraft, theirs } = problem;
  const label = isAway && control ? problem.label ?? store.labels.get(control) : "";
  const places = [label, problem.place].filter(Boolean);
  const usesMessage = message && (!text || !IS_ENGLISH || CLEARER.includes(message));
  const english = element("span", { lang: "en", dir: "ltr" }, text);
  const buttons = [
    label && button(say("problem.show"), () => reveal(control)),
    isDraft && message === "problem.conflict" && button(say("problem.use_mine"), () => insist(control)),
    isDraft && button(say("problem.discard"), () => discard(control)),
  ].filter(Boolean);
  const isRemark = store.remarks.get(control)?.includes(problem);
  const canClose = isRemark || isAway && level === "warning" && text && !isDraft;
  return element(
    `div.notice.${level}`,
    {},
    canClose && iconButton(say("top.close"), () => dismiss(problem), "close"),
    element(
      "p",
      {},
      places.flatMap((place) => [element("bdi", {}, place), ": "]),
      isDraft && `${say("problem.not_saved")} `,
      usesMessage ? say(message, facts) : english,
    ),
    theirs !== undefined && element("p", {}, say("problem.theirs", { text: theirs || "—" })),
    usesMessage && text && element("details", {}, element("summary", {}, say("problem.details")), english),
    buttons.length > 0 && element("div.actions", {}, buttons),
  );
}

function dismiss(problem) {
  const remarks = store.remarks.get(problem.control) ?? [];
  if (remarks.includes(problem)) remarks.splice(remarks.indexOf(problem), 1);
  else closed.add(problem.text);
  update();
}
