// The Words tab: translating or rewording the kit, beside the page where each text prints.

import { arrange, button, byId, element, remembering } from "./dom.js";
import { Entry } from "./entry.js";
import { chooseLanguage, languageMenus, languageName, newLanguage, removeLanguage } from "./languages.js";
import { notice, onReveal, showProblems } from "./problems.js";
import { canPrint } from "./search.js";
import { ask, say } from "./server.js";
import {
  drafts,
  isSaving,
  noteSaved,
  onUpdate,
  savedValue,
  stateOf,
  store,
  update,
  valueOf,
} from "./store.js";
import { currentPage, goToPage, onPage } from "./viewer.js";

const AT_A_TIME = 25;
const FILTERS = {
  page: (text) => currentPage() in text.places,
  to_do: (text) => !text.done,
  all: () => true,
};

const list = element("ol.entries");
const bar = element("progress", { "aria-labelledby": "progress" });
const progress = element("p", { id: "progress" });
const failure = element("div", { role: "status" });
const file = element("p.hint");
const none = element("p.hint", {}, say("words.none"));
const search = element("input", {
  type: "search",
  placeholder: say("words.search"),
  "aria-label": say("words.search"),
});
const more = button(say("words.more"), () => showList(limit + AT_A_TIME));
const remove = button(say("words.remove"), () => removeLanguage(catalogue.lang), "remove");
const filters = Object.keys(FILTERS).map((value) => {
  const input = element("input", { type: "radio", name: "filter", value, checked: value === "page" });
  return element("label.option", { onchange: () => showList(AT_A_TIME) }, input, say(`words.${value}`));
});
const eitherLanguage = element("div.segments");
const languageOption = remembering((tag) => {
  const input = element("input", { type: "radio", name: "edited", onchange: () => edit(tag) });
  return element("label.option", {}, input, languageName(tag));
});
const body = element("div.catalogue");

let catalogue = { lang: "", entries: [] }; // as the server last listed it
let texts = new Map(); // its entries, by control
let entries = new Map(); // those that have been shown, by control
let listed = []; // the controls in the list
let preferred = ""; // which language to edit, in a kit of two
let sought = ""; // a control that must be listed, since the user asked to see it
let limit = AT_A_TIME;
let isLoading = false;

function editedLanguage() {
  const tags = savedValue("lang").split("+");
  return tags.includes(preferred) ? preferred : tags[0];
}

function edit(tag) {
  preferred = tag;
  update();
}

function found() {
  if (search.value.trim()) {
    const hasIt = (text) =>
      [...text.english, ...valueOf(text.control)].some((one) => canPrint(one, search.value));
    return catalogue.entries.filter(hasIt);
  }
  const filter = FILTERS[filters.find((one) => one.control.checked).control.value];
  const fitting = catalogue.entries.filter(filter);
  if (filter === FILTERS.page) {
    fitting.sort((one, other) => one.places[currentPage()] - other.places[currentPage()]);
  }
  // What needs mending comes first, whatever the filter.
  const needsMending = ({ control, problem }) =>
    problem || stateOf(control) === "draft" || control === sought;
  return [...new Set([...catalogue.entries.filter(needsMending), ...fitting])];
}

function showList(most = limit) {
  limit = most;
  const all = found();
  listed = all.slice(0, limit).map((text) => text.control);
  for (const control of listed) {
    if (!entries.has(control)) entries.set(control, new Entry(texts.get(control), catalogue));
  }
  arrange(list, listed.map((control) => entries.get(control).element));
  none.hidden = all.length > 0;
  more.hidden = all.length <= limit;
  updateEntries();
  showProblems();
}

function updateEntries() {
  for (const control of listed) if (texts.has(control)) entries.get(control).update(texts.get(control));
}

/** The list holds still under the user's hands. */
function refreshList() {
  if (!list.contains(document.activeElement)) showList();
}

function showProgress() {
  const isEnglish = catalogue.lang === "en";
  const total = texts.size;
  const done = catalogue.entries.filter((text) => text.done).length;
  const left = done < total ? say("words.left", { count: total - done, total }) : say("words.done");
  Object.assign(bar, { max: total || 1, value: done, hidden: isEnglish });
  progress.textContent = isEnglish ? say("words.english") : left;
  file.textContent = say("top.saved", { place: catalogue.file });
  filters[1].hidden = isEnglish;
  if (isEnglish && filters[1].control.checked) filters[0].control.checked = true;
  remove.hidden = !catalogue.isOwn;
}

/** A catalogue that cannot be read has a `problem`, and no entries. */
function take(next) {
  const isSame = next.lang === catalogue.lang && String(next.numbers) === String(catalogue.numbers);
  catalogue = next;
  texts = new Map(next.entries.map((text) => [text.control, text]));
  for (const { control, value, stamp } of next.entries) noteSaved(control, value, stamp, next.version);
  if (!isSame) entries = new Map();
  // The build has the same error, which then stands beside the language.
  const isSaid = store.state.problems.some(({ text }) => text === next.problem?.text);
  failure.replaceChildren(next.problem && !isSaid ? notice(next.problem) : "");
  showProgress();
  if (isSame) refreshList();
  else showList(AT_A_TIME);
}

async function load() {
  const lang = editedLanguage();
  const { version, behind } = store.state;
  const isCurrent = catalogue.lang === lang && catalogue.version >= version;
  if (byId("words").hidden || isCurrent || isLoading || isSaving() || behind) return;
  isLoading = true;
  const answer = await ask(`words/${encodeURIComponent(lang)}`).catch(() => ({}));
  isLoading = false;
  if (!answer.entries && !answer.problem) return;
  take({ lang, version, entries: [], ...answer });
  update();
}

function showTab() {
  const tags = savedValue("lang").split("+");
  eitherLanguage.hidden = tags.length < 2;
  arrange(eitherLanguage, tags.map(languageOption));
  languageOption(editedLanguage()).control.checked = true;
  // Another language's fields must not be taken for this one's.
  body.hidden = catalogue.lang !== editedLanguage() || Boolean(catalogue.problem);
  file.hidden = drafts().some(([control]) => texts.has(control));
  updateEntries();
  load();
}

function showItsPage({ target }) {
  const pages = Object.keys(texts.get(target.closest(".entry").dataset.for)?.places ?? {}).map(Number);
  if (pages.length && !pages.includes(currentPage())) goToPage(pages[0]);
}

/** A draft may be in another language than the kit's. */
function revealText(control) {
  const [kind, lang] = control.split(".");
  if (kind !== "words" || !store.state.choices.lang.includes(lang)) return;
  if (!savedValue("lang").split("+").includes(lang)) chooseLanguage(lang);
  sought = control;
  search.value = "";
  edit(lang);
  showList();
  sought = "";
}

export function wordsTab() {
  search.oninput = () => showList(AT_A_TIME);
  list.addEventListener("focusin", showItsPage);
  onUpdate(showTab);
  onPage(refreshList);
  onReveal(revealText);
  const finder = element("div.finder", {}, element("div.segments", {}, filters), search);
  body.append(element("div", {}, progress, bar), finder, list, none, more, file, remove);
  return [languageMenus(button(say("words.new"), newLanguage, "plus")), eitherLanguage, failure, body];
}
