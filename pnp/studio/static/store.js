// The project as the server last told it, and the changes on their way there.

import { ask, limits, say } from "./server.js";

const RETRY_AFTER = 1000; // milliseconds

export const store = {
  state: (await ask("state")).state,
  isConnected: true,
  /** By control: why its last change was not saved, or what was amiss with its upload. */
  remarks: new Map(),
  /** The control that was changed last, until the viewer has shown the result. */
  cause: "",
};

const listeners = [];
const waiting = []; // the first is on its way
const ownStamps = new Map();
let uploads = 0;

export function onUpdate(listener) {
  listeners.push(listener);
}

export function update(state) {
  if (state && state.version > store.state.version) store.state = state;
  for (const listener of listeners) listener(store.state);
}

export const isSaving = (control) =>
  control ? waiting.some((job) => job.control === control) : waiting.length + uploads > 0;

/** Whether a field has the user's own latest typing, which the server's tidier copy must not replace. */
export function isOwn(control, stamp = store.state.stamps[control]) {
  if (isSaving(control) || store.remarks.get(control)?.keepsTyping) return true;
  if (ownStamps.get(control) !== stamp) ownStamps.delete(control);
  return ownStamps.has(control);
}

export function remark(control, problem) {
  store.remarks.set(control, { level: "error", ...problem, control });
  update();
}

/**
 * Saves a control's value. Of changes with the same `merge`, only the latest waits its turn,
 * so that quick typing never queues builds. `was` is the stamp of the value that the user saw.
 */
export function change(control, value, { merge = "", was = store.state.stamps[control], ...more } = {}) {
  const last = waiting.at(-1);
  if (merge && waiting.length > 1 && last.control === control && last.merge === merge) last.value = value;
  else enqueue({ path: "change", control, value, was, merge, ...more });
}

export const undo = () => enqueue({ path: "undo" });
export const redo = () => enqueue({ path: "redo" });
export const startLanguage = (tag) =>
  enqueue({ path: "language", control: "lang", tag, was: store.state.stamps.lang });

function enqueue(job) {
  waiting.push(job);
  if (waiting.length === 1) sendAll();
  update();
}

async function sendAll() {
  while (waiting.length) {
    const job = waiting[0];
    const { path, control, value, was, lang, tag } = job;
    store.cause = control ?? "";
    const answer = await tell(path, { control, value, was, lang, tag, typing: Boolean(job.merge) });
    waiting.shift();
    takeAnswer(job, answer);
    update(answer.state);
    if (!waiting.length) store.cause = "";
  }
}

function takeAnswer(job, answer) {
  const control = job.control ?? "";
  store.remarks.delete("");
  if (!job.keepsRemark) store.remarks.delete(control);
  if (answer.stamp) {
    ownStamps.set(control, answer.stamp);
    job.saved?.(answer.stamp);
    for (const later of waiting) if (later.control === control) later.was = answer.stamp;
  } else if (answer.conflict) {
    noteConflict(job, answer.state);
  } else if (answer.problem || answer.failed) {
    const text = `${say("problem.not_saved")} ${answer.problem?.text ?? say("problem.failed")}`;
    store.remarks.set(control, { level: "error", ...answer.problem, control, text, keepsTyping: true });
  } else if (answer.control) {
    store.cause = answer.control;
    store.remarks.delete(answer.control);
  }
}

function noteConflict(job, state) {
  const control = job.control ?? "";
  const mine = [job, ...waiting].findLast((one) => one.control === job.control);
  waiting.splice(0, Infinity, ...waiting.filter((one) => one.control !== job.control));
  ownStamps.delete(control);
  store.remarks.set(control, {
    control,
    level: "warning",
    text: say(control ? "problem.conflict" : "problem.no_undo"),
    insist: control && (() => enqueue({ ...mine, was: mine.stampNow?.() ?? state.stamps[control] })),
  });
}

async function tell(path, body) {
  try {
    return await ask(path, body);
  } catch {
    store.isConnected = false;
    return { failed: true };
  }
}

/** Copies a file into the project. Resolves to its name there, or to nothing if it was refused. */
export async function upload(kind, file, control) {
  if (file.size > limits.upload) {
    return remark(control, { text: say("problem.too_large", { size: limits.upload / 1e6 }) });
  }
  uploads += 1;
  update();
  const answer = await tell(`upload/${kind}?name=${encodeURIComponent(file.name)}`, file);
  uploads -= 1;
  const problem = answer.file ? answer.warnings[0] : answer.problem ?? { text: say("problem.failed") };
  if (problem) remark(control, problem);
  return answer.file;
}

/** Hears of edits made in a text editor or another tab, and of the server's end. */
export async function follow() {
  while (true) {
    const answer = await tell(`state?after=${store.isConnected ? store.state.version : ""}`);
    if (answer.state) store.isConnected = true;
    update(answer.state);
    if (!answer.state) await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
  }
}
