// Puts the page together.

import { takeClassList } from "./class_list.js";
import { byId, icon } from "./dom.js";
import { kitTab } from "./kit.js";
import { playersTab } from "./players.js";
import { showProblems } from "./problems.js";
import { follow, onUpdate, store, update } from "./store.js";
import { startTopBar } from "./top_bar.js";
import { startViewer } from "./viewer.js";
import { wordsTab } from "./words.js";

const tabs = [...document.querySelectorAll("[role=tab]")];

function openTab(chosen) {
  // A refused setting goes back to its saved value. A refused translation is too much work to lose.
  for (const control of store.remarks.keys()) {
    if (!control.startsWith("words.")) store.remarks.delete(control);
  }
  for (const tab of tabs) {
    tab.ariaSelected = tab === chosen;
    tab.tabIndex = tab === chosen ? 0 : -1;
    byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
  update();
}

tabs.forEach((tab, at) => {
  tab.onclick = () => openTab(tab);
  tab.onkeydown = ({ key }) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[key] * (document.dir === "rtl" ? -1 : 1);
    if (!step) return;
    const next = tabs.at((at + step) % tabs.length);
    next.focus();
    openTab(next);
  };
});

for (const button of document.querySelectorAll("[data-icon]")) button.prepend(icon(button.dataset.icon));
startViewer();
startTopBar();
byId("players").append(...playersTab(takeClassList));
byId("kit").append(...kitTab());
byId("words").append(...wordsTab());
onUpdate(showProblems);
openTab(tabs[0]);
follow();
