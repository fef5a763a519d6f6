// Undo, download, and whether all is saved.

import { byId, element, iconButton } from "./dom.js";
import { ask, say } from "./server.js";
import { isSaving, onUpdate, redo, remark, store, undo } from "./store.js";

const KEEP_DOWNLOAD = 60_000; // milliseconds

let isWanted = false; // a download that waits for changes to be saved

async function download() {
  isWanted = isSaving();
  if (isWanted) return;
  const { response, problem } = await ask("download").catch(() => ({}));
  if (!response) return remark("", problem ?? { text: say("problem.failed") });
  const name = decodeURIComponent(response.headers.get("content-disposition").split("''")[1]);
  const href = URL.createObjectURL(await response.blob());
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD);
  const close = iconButton(say("top.close"), () => {
    byId("printing").replaceChildren();
    byId("download").focus();
  }, "close");
  byId("printing").replaceChildren(element("p", {}, say("top.print")), close);
}

/** In a text field, these keys belong to the field. */
function undoByKey(event) {
  if (!(event.ctrlKey || event.metaKey) || event.target.matches("textarea, [type=text], [type=search]")) {
    return;
  }
  const action = { z: event.shiftKey ? redo : undo, y: redo }[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}

function showState(state) {
  const saved = state.readable && store.isConnected
    ? say("top.saved", { place: `\u2068${state.folder}\u2069` })
    : "";
  byId("status").textContent = isSaving() ? say("top.saving") : saved;
  document.body.classList.toggle("saving", isSaving());
  byId("undo").ariaDisabled = !state.canUndo;
  byId("redo").ariaDisabled = !state.canRedo;
  if (store.isConnected) byId("stopped").close();
  else if (!byId("stopped").open) byId("stopped").showModal();
  if (isWanted) download();
}

export function startTopBar() {
  byId("undo").onclick = undo;
  byId("redo").onclick = redo;
  byId("download").onclick = download;
  document.addEventListener("keydown", undoByKey);
  addEventListener("beforeunload", (event) => isSaving() && event.preventDefault());
  onUpdate(showState);
}
