// One truth for each control. It is saved, and shows what the files hold; or it has an edit, which it shows.
// An edit is on its way to the server, or is a draft with a reason why it was not saved.

import { remember } from "./pictures.js";
import { ask, limits, tab } from "./server.js";

const RETRY_AFTER = 1000; // milliseconds

export const store = {
  state: { version: 0 },
  isConnected: true,
  /** The page in view, which the server lays out first. */
  page: 0,
  /** The control that was changed last, until the viewer has shown the result. */
  cause: "",
  /** By control: {value, was, label}. A draft also has a `reason`, and the version that it was `triedAt`. */
  edits: new Map(tab.drafts.load()),
  /** By control: messages about what was done there last, such as a file that was refused. */
  remarks: new Map(),
  /** By control: what the user knows it as. */
  labels: new Map(),
};

const saved = new Map(); // by control: {value, stamp, version}
const ownStamps = new Map(); // by control: the stamp of what this tab saved last
const listeners = [];
const jobs = []; // the first is on its way
let isSending = false;
let onItsWay; // resolves when the first job's answer has been taken
let uploads = 0;
let run = crypto.randomUUID();

// All that is typed in one visit to a field is saved, undone or refused as a whole.
for (const type of ["focusin", "pointerdown"]) addEventListener(type, () => run = crypto.randomUUID(), true);

export function onUpdate(listener) {
  listeners.push(listener);
}

export function update() {
  for (const listener of listeners) listener(store.state);
}

/** Notes what the files held at a version, unless something later is known. */
export function noteSaved(control, value, stamp, version) {
  if (version < saved.get(control)?.version) return;
  saved.set(control, { value, stamp, version });
  if (ownStamps.get(control) !== stamp) ownStamps.delete(control);
}

function takeState(state) {
  if (!state || state.version < store.state.version) return;
  store.state = state;
  for (const [control, stamp] of Object.entries(state.stamps)) {
    noteSaved(control, state.values[control], stamp, state.version);
  }
}

export const savedValue = (control) => saved.get(control)?.value;
export const valueOf = (control) =>
  store.edits.has(control) ? store.edits.get(control).value : savedValue(control);
export const drafts = () => [...store.edits].filter(([, edit]) => edit.reason);
export const isSaving = (control) =>
  control ? jobs.some((job) => job.control === control) : jobs.length + uploads > 0;

/** Whether the files hold what this tab last saved there, though perhaps tidied. */
export const isOwn = (control) => ownStamps.has(control) && !store.edits.has(control);

export function stateOf(control) {
  if (store.edits.get(control)?.reason) return "draft";
  return store.edits.has(control) ? "saving" : "saved";
}

export function remark(control, problem) {
  store.remarks.set(control, [...store.remarks.get(control) ?? [], { level: "error", ...problem, control }]);
  update();
}

/** A remark lasts until the user does something new with its control. Those with no control last until any. */
export function clearRemarks(control) {
  store.remarks.delete(control);
  store.remarks.delete("");
}

function storeEdits() {
  tab.drafts.store(
    [...store.edits].map(([control, { value, was, label }]) => [control, { value, was, label }]),
  );
}

/** Saves a control's value. With `typing`, a value that is still waiting its turn is replaced. */
export function change(control, value, { typing = false, keepRemarks = false } = {}) {
  if (!keepRemarks) clearRemarks(control);
  const edit = store.edits.get(control) ?? { was: saved.get(control)?.stamp ?? "" };
  store.edits.set(control, { ...edit, value, label: store.labels.get(control) });
  enqueue({ path: "change", control, value, isEdit: true, run: typing ? run : "" });
  storeEdits();
}

/** Does something that is no value to show, such as removing a picture. Resolves to what became of it. */
export function act(control, value, { typing = false, keepRemarks = false, label } = {}) {
  if (!keepRemarks) clearRemarks(control);
  const was = saved.get(control)?.stamp ?? "";
  const job = { path: "change", control, value, was, label, run: typing ? run : "" };
  return new Promise((done) => enqueue({ ...job, done }));
}

/** Saves a draft over what another window or program has put in its place. */
export function insist(control) {
  const edit = store.edits.get(control);
  edit.was = saved.get(control).stamp;
  enqueue({ path: "change", control, value: edit.value, isEdit: true });
}

export function discard(control) {
  jobs.splice(1, Infinity, ...jobs.slice(1).filter((job) => job.control !== control));
  store.edits.delete(control);
  ownStamps.delete(control);
  storeEdits();
  update();
}

export const undo = () => enqueue({ path: "undo" });
export const redo = () => enqueue({ path: "redo" });

function enqueue(job) {
  const last = jobs.at(-1);
  const follows = jobs.length > 1 && job.run && last.run === job.run && last.control === job.control;
  if (follows) last.value = job.value;
  else jobs.push(job);
  if (!isSending) sendAll();
  update();
}

async function sendAll() {
  isSending = true;
  while (jobs.length) await (onItsWay = sendFirst());
  isSending = false;
}

async function sendFirst() {
  const job = jobs[0];
  const answer = await send(job);
  jobs.shift();
  takeState(answer.state);
  for (const [id, drawing] of Object.entries(answer.drawings ?? {})) remember(`page/${id}`, drawing);
  takeOutcome(job, answer.outcome ?? { problem: failure() }, answer.state?.version ?? store.state.version);
  retryDrafts();
  update();
}

function send({ path, control, value, was, run, isEdit, label }) {
  if (path !== "change") return tell(path, {});
  const edit = store.edits.get(control);
  label ??= edit?.label ?? store.labels.get(control);
  return tell(path, { control, value, was: isEdit ? edit.was : was, label, run, page: store.page });
}

function failure() {
  return { level: "error", message: store.isConnected ? "problem.failed" : "problem.stopped" };
}

function takeOutcome(job, outcome, version) {
  const { control = job.control, value, stamp, replaced, problem, conflict } = outcome;
  const reason = conflict ? { level: "warning", message: "problem.conflict" } : problem;
  const edit = store.edits.get(control);
  if (stamp) noteSaved(control, value, stamp, version);
  if (!reason) store.cause = control ?? "";
  // What this tab itself put in the files is no conflict for what it does next.
  for (const later of [edit, ...jobs.filter((other) => other.control === control)]) {
    if (replaced && later?.was === replaced) later.was = stamp;
  }
  if (job.path !== "change") {
    noteUndoing(job.path, outcome);
  } else if (!job.isEdit) {
    if (reason && store.labels.has(control)) remark(control, reason);
    job.done(outcome);
  } else if (edit) {
    Object.assign(edit, { reason, triedAt: version });
    if (!reason) {
      edit.was = stamp;
      ownStamps.set(control, stamp);
      if (!isSaving(control)) store.edits.delete(control);
    }
  }
  storeEdits();
}

function noteUndoing(path, { control, label, problem, conflict }) {
  clearRemarks(control);
  ownStamps.delete(control);
  run = crypto.randomUUID();
  if (problem) remark("", problem);
  else if (conflict) remark("", { level: "warning", message: "problem.no_undo", place: label });
  else if (control) remark("", { level: "note", message: `top.${path}ne`, facts: { what: label } });
}

/** A draft's reason may have gone with another change, so each is tried again once things have settled. */
function retryDrafts() {
  if (jobs.length || store.state.behind || !store.isConnected) return;
  for (const [control, { value, triedAt = 0 }] of store.edits) {
    if (triedAt < store.state.version) enqueue({ path: "change", control, value, isEdit: true });
  }
}

async function tell(path, body) {
  try {
    return await ask(path, body);
  } catch {
    store.isConnected = false;
    return {};
  }
}

/** Copies a file into the project. Resolves to its name there, or to nothing if it was refused. */
export async function upload(kind, file, control) {
  if (file.size > limits.upload) {
    remark(control, { place: file.name, message: "problem.too_large", facts: { size: limits.upload / 1e6 } });
    return;
  }
  uploads += 1;
  update();
  const answer = await tell(`upload/${kind}?name=${encodeURIComponent(file.name)}`, file);
  const problems = answer.file ? answer.warnings : [answer.problem ?? failure()];
  for (const problem of problems) remark(control, problem);
  // The caller saves the name next, and until then all is not saved.
  setTimeout(() => {
    uploads -= 1;
    update();
  });
  return answer.file;
}

/** Hears of the pages that follow a change, of other tabs' and programs' edits, and of the server's end. */
export async function follow() {
  while (true) {
    retryDrafts();
    const answer = await tell(`state?after=${store.isConnected ? store.state.version : ""}`);
    await onItsWay; // its answer says what caused these pages
    if (answer.state) store.isConnected = true;
    takeState(answer.state);
    update();
    if (!answer.state) await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
  }
}

takeState((await ask("state")).state);
