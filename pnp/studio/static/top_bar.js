// Undo, download, and whether all is saved.

import { openDialog, openForm } from "./dialog.js";
import { byId, element } from "./dom.js";
import { draftProblems, notice } from "./problems.js";
import { ask, command, folder, say } from "./server.js";
import { clearRemarks, drafts, isSaving, onUpdate, redo, remark, store, undo } from "./store.js";

const KEEP_DOWNLOAD = 60_000; // milliseconds

let isWanted = false; // a download that waits for changes to be saved
let isDownloading = false;

/** Drafts are not in the PDF, so the user is asked first. */
function askForDownload() {
  isWanted = isSaving();
  if (isWanted || isDownloading) return;
  if (!drafts().length) return download();
  const reasons = draftProblems().map((problem) => notice(problem, true));
  openForm(say("top.download"), say("top.anyway"), () => void download(), reasons);
}

async function download() {
  isDownloading = byId("download").ariaBusy = true;
  const { response, problem } = await ask("download").catch(() => ({}));
  const data = await response?.blob();
  isDownloading = byId("download").ariaBusy = false;
  if (!data) {
    const [inBuild] = store.state.stale ? store.state.problems : [];
    const reason = inBuild ?? problem ?? { level: "error", message: "problem.failed" };
    openDialog(say("top.download"), notice(reason, true));
    return;
  }
  const name = decodeURIComponent(response.headers.get("content-disposition").split("''")[1]);
  const href = URL.createObjectURL(data);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD);
  clearRemarks("");
  remark("", { level: "note", message: "top.print" });
}

/** In a text field, these keys belong to the field. */
function undoByKey(event) {
  const isInField = event.target.matches("textarea, [type=text], [type=search]");
  if (!(event.ctrlKey || event.metaKey) || isInField) return;
  const action = { z: event.shiftKey ? redo : undo, y: redo }[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}

/** The state of the least saved control, and the words for it. */
function status({ readable }) {
  if (isSaving()) return ["saving", say("top.saving")];
  const labels = drafts().map(([, { label }]) => label);
  if (labels.length) return ["draft", `${say("problem.not_saved")} ${labels.join("; ")}`];
  return ["saved", readable && store.isConnected ? say("top.saved", { place: folder }) : ""];
}

function showState(state) {
  const [name, text] = status(state);
  byId("status").dataset.state = name;
  byId("status").textContent = text;
  document.body.classList.toggle("behind", state.behind);
  byId("undo").ariaDisabled = !state.canUndo;
  byId("redo").ariaDisabled = !state.canRedo;
  if (store.isConnected) byId("stopped").close();
  else if (!byId("stopped").open) byId("stopped").showModal();
  if (isWanted) askForDownload();
}

export function startTopBar() {
  byId("undo").onclick = undo;
  byId("redo").onclick = redo;
  byId("download").onclick = askForDownload;
  byId("command").textContent = command;
  document.addEventListener("keydown", undoByKey);
  addEventListener("beforeunload", (event) => isSaving() && event.preventDefault());
  onUpdate(showState);
}
