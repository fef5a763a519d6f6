// Choosing the kit's language, or starting a new one.

import { menu } from "./controls.js";
import { openForm } from "./dialog.js";
import { element, labelled } from "./dom.js";
import { say } from "./server.js";
import { startLanguage } from "./store.js";

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
const TAG = /^[a-z]{2,3}([-_][a-z\d]{2,8})*$/i;

function nameOf(tag, inLanguage = tag) {
  try {
    return new Intl.DisplayNames([inLanguage, "en"], { type: "language", fallback: "none" }).of(tag);
  } catch {
    return undefined; // a catalogue's name need not be a tag that the browser accepts
  }
}

export function languageMenu() {
  return menu("lang", say("kit.language"), (tag) => {
    const name = nameOf(tag) ?? tag;
    return name[0].toUpperCase() + name.slice(1);
  });
}

export function newLanguage() {
  const here = document.documentElement.lang;
  const tags = LETTERS.flatMap((first) => LETTERS.map((second) => first + second))
    .filter((tag) => nameOf(tag, here) && Intl.getCanonicalLocales(tag)[0] === tag);
  const list = element(
    "datalist",
    { id: "languages" },
    tags.map((tag) => element("option", { value: nameOf(tag, here) })),
  );
  const input = element("input", { type: "text", list: list.id, required: true, autocomplete: "off" });
  const problem = element("div", { role: "alert" });

  function submit() {
    const typed = input.value.trim().toLowerCase();
    const isNamed = (tag) =>
      [here, tag, "en"].some((language) => nameOf(tag, language)?.toLowerCase() === typed);
    const tag = tags.find(isNamed) ?? (TAG.test(typed) && typed);
    if (tag) startLanguage(tag);
    else problem.replaceChildren(element("p.notice.error", {}, say("words.unknown")));
    return Boolean(tag);
  }

  openForm(say("words.new"), say("words.start"), submit, labelled(say("words.which"), input), list, problem);
}
