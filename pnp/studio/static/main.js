// Puts the page together.

import { byId, icon } from "./dom.js";
import { tileAt } from "./drawing.js";
import { findsDrops, startDrops } from "./drops.js";
import { backdrops, kitTab } from "./kit.js";
import { players, playersTab } from "./players.js";
import { onReveal, placesOf, showProblems } from "./problems.js";
import { limits } from "./server.js";
import { follow, onUpdate, update, valueOf } from "./store.js";
import { startTopBar } from "./top_bar.js";
import { partOf, startViewer } from "./viewer.js";
import { wordsTab } from "./words.js";

const tabs = [...document.querySelectorAll("[role=tab]")];

function openTab(chosen) {
  for (const tab of tabs) {
    tab.ariaSelected = tab === chosen;
    tab.tabIndex = tab === chosen ? 0 : -1;
    byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
  update();
}

function openTabOf(control) {
  const panel = control.startsWith("words.")
    ? byId("words")
    : placesOf(control)[0]?.closest("[role=tabpanel]");
  if (panel) openTab(byId(`tab-${panel.id}`));
}

function startTabs() {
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
  onReveal(openTabOf);
}

const ontoPlayer = (player, at) => ({ take: (files) => player.take(files, at), shows: player.card });

/** A picture that lands on nothing in particular goes to a player who has none. */
function dropAnywhere() {
  const needy = Object.values(players).find((player) => !player.names.length);
  return needy && !valueOf("players") ? ontoPlayer(needy, limits.designs) : undefined;
}

function dropOnPage({ target, clientX, clientY }) {
  if (!target.matches?.("#pages canvas")) return;
  const tile = tileAt(target, clientX, clientY);
  const part = partOf(target.parentNode);
  // With a class list, the tiles are the pupils'.
  if (tile && !valueOf("players")) return ontoPlayer(players[tile.player], tile.design);
  return backdrops[part] && { take: backdrops[part].take, shows: target.parentNode };
}

/** The second click of a double click does nothing, except where a button is meant to be pressed again. */
function ignoreSecondClick(event) {
  if (event.detail < 2 || !event.target.closest("button:not([data-repeats])")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

for (const button of document.querySelectorAll("[data-icon]")) button.prepend(icon(button.dataset.icon));
addEventListener("click", ignoreSecondClick, true);
startViewer();
startTopBar();
startTabs();
startDrops();
findsDrops(document.body, dropAnywhere);
findsDrops(byId("pages"), dropOnPage);
byId("players").append(...playersTab());
byId("kit").append(...kitTab());
byId("words").append(...wordsTab());
onUpdate(showProblems);
const panel = document.querySelector(".panel");
for (const type of ["scroll", "toggle"]) panel.addEventListener(type, showProblems, true);
addEventListener("resize", showProblems);
// A field that is left shows its value as it was saved.
panel.addEventListener("focusout", () => setTimeout(update));
openTab(tabs[0]);
follow();
