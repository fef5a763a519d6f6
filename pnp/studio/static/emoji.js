// Picking an emoji, from the very pictures that will be printed.

import { openDialog } from "./dialog.js";
import { element, remembering } from "./dom.js";
import { findEmoji } from "./search.js";
import { ask, say } from "./server.js";

let known;

export async function pickEmoji(picked) {
  const search = element("input", {
    type: "search",
    placeholder: say("emoji.search"),
    "aria-label": say("emoji.search"),
  });
  const grid = element("div.emoji", { onkeydown: (event) => moveFocus(grid, event) });
  const none = element("p.hint", { role: "status" });
  const dialog = openDialog(say("emoji.title"), search, grid, none);
  known ??= await ask("emoji");

  const buttonFor = remembering(({ number, text, names }) => {
    const image = element("img", { loading: "lazy", src: `emoji/${number}`, alt: text });
    const onclick = () => {
      dialog.close();
      picked(text);
    };
    return element("button", { title: names[0], onclick }, image);
  });
  search.oninput = () => {
    const found = findEmoji(known, search.value).map(buttonFor);
    found.forEach((one, at) => one.tabIndex = at ? -1 : 0);
    grid.replaceChildren(...found);
    none.textContent = found.length ? "" : say("words.none");
  };
  search.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    grid.firstChild?.click();
  };
  search.oninput();
}

function moveFocus(grid, event) {
  const columns = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
  const forward = document.dir === "rtl" ? -1 : 1;
  const step = { ArrowRight: forward, ArrowLeft: -forward, ArrowDown: columns, ArrowUp: -columns }[event.key];
  if (!step) return;
  event.preventDefault();
  grid.children[[...grid.children].indexOf(event.target) + step]?.focus();
}
