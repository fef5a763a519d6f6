// A dialog that is made when it opens, and gone when it closes.

import { element, iconButton } from "./dom.js";
import { say } from "./server.js";

export function openDialog(title, ...children) {
  const close = iconButton(say("top.close"), () => dialog.close(), "close");
  const heading = element("div.heading", {}, element("h2", {}, title), close);
  const dialog = element(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    heading,
    children,
  );
  // A problem's own buttons lead out of the dialog.
  dialog.addEventListener("click", ({ target }) => target.closest(".actions button") && dialog.close(), true);
  document.body.append(dialog);
  dialog.showModal();
  dialog.querySelector("input, textarea")?.focus();
  return dialog;
}

/** `submit` returns false, or a promise of it, to keep the dialog open. */
export function openForm(title, action, submit, ...children) {
  const confirm = element("button.gold", {}, action);
  const form = element("form", { method: "dialog" }, children.flat(), confirm);
  const dialog = openDialog(title, form);
  form.onsubmit = async (event) => {
    event.preventDefault();
    confirm.disabled = true;
    if (await submit() !== false) dialog.close();
    confirm.disabled = false;
  };
}
