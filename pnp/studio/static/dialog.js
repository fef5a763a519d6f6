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
  document.body.append(dialog);
  dialog.showModal();
  dialog.querySelector("input, textarea")?.focus();
  return dialog;
}

/** `submit` returns false to keep the dialog open. */
export function openForm(title, action, submit, ...children) {
  const form = element("form", { method: "dialog" }, children, element("button.gold", {}, action));
  const dialog = openDialog(title, form);
  form.onsubmit = (event) => {
    event.preventDefault();
    if (submit() !== false) dialog.close();
  };
}
