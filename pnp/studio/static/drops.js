// Files that are dropped or pasted. Each goes to what it lands on, and never replaces anything elsewhere.

import { clearRemarks, remark } from "./store.js";

const finders = new WeakMap();
let highlighted;

/**
 * `find` is given the event of a file over `element`. It returns {take, shows}: a function that takes
 * the files, and the element to highlight. If it returns nothing, the elements round this one are asked.
 */
export function findsDrops(element, find) {
  finders.set(element, find);
}

export function takesDrops(element, take) {
  findsDrops(element, () => ({ take, shows: element }));
  return element;
}

function targetOf(node, event) {
  for (; node; node = node.parentNode) {
    const target = finders.get(node)?.(event);
    if (target) return target;
  }
}

function highlight(element) {
  highlighted?.classList.remove("target");
  highlighted = element;
  highlighted?.classList.add("target");
}

function deliver(event, node, files) {
  highlight();
  if (!files.length) return;
  event.preventDefault();
  clearRemarks("");
  const target = targetOf(node, event);
  if (target) target.take([...files]);
  else remark("", { level: "warning", message: "problem.drop" });
}

export function startDrops() {
  document.ondragover = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    highlight(targetOf(event.target, event)?.shows);
  };
  document.ondragleave = () => highlight();
  document.ondrop = (event) => deliver(event, event.target, event.dataTransfer.files);
  document.onpaste = (event) => {
    // A spreadsheet's cells are copied both as text and as a picture.
    if (event.target.matches?.("input, textarea") && event.clipboardData.types.includes("text/plain")) return;
    const pointedAt = [...document.querySelectorAll(".panel :hover")].findLast((one) => finders.has(one));
    deliver(event, pointedAt ?? document.activeElement, event.clipboardData.files);
  };
}
