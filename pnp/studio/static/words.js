// The Words tab: translating or rewording the kit, beside the page where each text prints.

import { arrange, button, byId, element } from "./dom.js";
import { Entry } from "./entry.js";
import { languageMenu, newLanguage } from "./languages.js";
import { showProblems } from "./problems.js";
import { ask, say } from "./server.js";
import { isSaving, onUpdate, store } from "./store.js";
import { currentPage, goToPage, onPage } from "./viewer.js";

const AT_A_TIME = 25;
const FILTERS = {
  page: (entry) => currentPage() in entry.data.places,
  to_do: (entry) => !entry.isDone,
  all: () => true,
};

const list = element("ol.entries");
const bar = element("progress", { "aria-labelledby": "progress" });
const progress = element("p", { id: "progress" });
const file = element("p.hint");
const none = element("p.hint", {}, say("words.none"));
const search = element("input", {
  type: "search",
  placeholder: say("words.search"),
  "aria-label": say("words.search"),
});
const more = button(say("words.more"), () => showList(limit + AT_A_TIME));
const filters = Object.keys(FILTERS).map((value) => {
  const input = element("input", { type: "radio", name: "filter", value, checked: value === "page" });
  return element("label.option", { onchange: () => showList(AT_A_TIME) }, input, say(`words.${value}`));
});

let entries = new Map();
let [lang, version, limit, isLoading] = ["", 0, AT_A_TIME, false];

function showList(most = limit) {
  limit = most;
  const sought = search.value.trim().toLowerCase();
  const filter = FILTERS[filters.find((one) => one.control.checked).control.value];
  const found = [...entries.values()].filter((entry) => sought ? entry.has(sought) : filter(entry));
  if (!sought && filter === FILTERS.page) {
    found.sort((one, other) => one.data.places[currentPage()] - other.data.places[currentPage()]);
  }
  arrange(list, found.slice(0, limit).map((entry) => entry.element));
  none.hidden = found.length > 0;
  more.hidden = found.length <= limit;
  showProblems();
}

/** The list holds still under the user's hands. */
function refreshList() {
  if (!list.contains(document.activeElement)) showList();
}

function showProgress(place) {
  const [total, done] = [entries.size, [...entries.values()].filter((entry) => entry.isDone).length];
  const left = done < total ? say("words.left", { count: total - done, total }) : say("words.done");
  Object.assign(bar, { max: total, value: done, hidden: lang === "en" });
  progress.textContent = lang === "en" ? say("words.english") : left;
  file.textContent = say("top.saved", { place: `\u2068${place}\u2069` });
  filters[1].hidden = lang === "en";
}

function take(catalogue) {
  const earlier = catalogue.lang === lang ? entries : new Map();
  const isNew = !earlier.size;
  lang = catalogue.lang;
  entries = new Map(catalogue.entries.map((data) => {
    const entry = earlier.get(data.control) ?? new Entry(data, catalogue);
    entry.update(data);
    return [data.control, entry];
  }));
  showProgress(catalogue.file);
  if (isNew) showList(AT_A_TIME);
  else refreshList();
}

async function load() {
  if (byId("words").hidden || isLoading || isSaving() || version === store.state.version) return;
  isLoading = true;
  const asked = store.state.version;
  const answer = await ask("words").catch(() => ({}));
  isLoading = false;
  // What was typed in the meantime is newer than this answer.
  if (isSaving() || asked !== store.state.version) return load();
  version = asked;
  if (answer.entries) take(answer);
}

function showItsPage({ target }) {
  const { places } = [...entries.values()].find((entry) => entry.element.contains(target)).data;
  const pages = Object.keys(places).map(Number);
  if (pages.length && !pages.includes(currentPage())) goToPage(pages[0]);
}

export function wordsTab() {
  search.oninput = () => showList(AT_A_TIME);
  list.addEventListener("focusin", showItsPage);
  onUpdate(load);
  onPage(refreshList);
  return [
    element("div.pair", {}, languageMenu(), button(say("words.new"), newLanguage, "plus")),
    element("div", {}, progress, bar),
    element("div.finder", {}, element("div.segments", {}, filters), search),
    list,
    none,
    more,
    file,
  ];
}
