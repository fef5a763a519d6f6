// Choosing the kit's language or two, and starting or removing one of the project's own.

import { bound, fillMenu } from "./controls.js";
import { openForm } from "./dialog.js";
import { element, labelled } from "./dom.js";
import { notice } from "./problems.js";
import { ask, say } from "./server.js";
import { act, change, valueOf } from "./store.js";

const languageNames = new Map();

/** In the language itself. */
export function languageName(tag) {
  if (!languageNames.has(tag)) {
    let name = tag;
    try {
      name = new Intl.DisplayNames([tag, "en"], { type: "language" }).of(tag);
    } catch {
      // A catalogue's name need not be a tag that the browser accepts.
    }
    languageNames.set(tag, name.charAt(0).toUpperCase() + name.slice(1));
  }
  return languageNames.get(tag);
}

/** Makes `tag` the first of the kit's languages, or with `at` 1 the second. An empty one is none. */
export function chooseLanguage(tag, at = 0) {
  const tags = valueOf("lang").split("+");
  if (tags[1 - at] === tag) tags.reverse();
  tags[at] = tag;
  change("lang", [...new Set(tags)].filter(Boolean).join("+"));
}

/** With `other`, that stands in the place of the second language's menu. */
export function languageMenus(other) {
  const [first, second] = [0, 1].map((at) => {
    return element("select", { onchange: ({ target }) => chooseLanguage(target.value, at) });
  });
  const parts = [labelled(say("kit.language"), first), other ?? labelled(say("kit.second_language"), second)];
  return bound("lang", say("kit.language"), element("div.pair", {}, parts), (value, { choices }) => {
    const tags = value.split("+");
    const options = choices.lang.map((tag) => [tag, languageName(tag)]);
    fillMenu(first, options, tags[0]);
    fillMenu(second, [["", say("kit.none")], ...options.filter(([tag]) => tag !== tags[0])], tags[1] ?? "");
  });
}

/** A dialog's action, which keeps the dialog open with the reason if it fails. */
function acting(control, valueNow, label) {
  const place = element("div", { role: "alert" });
  const submit = async () => {
    const { problem } = await act(control, valueNow(), { label });
    place.replaceChildren(problem ? notice(problem) : "");
    return !problem;
  };
  return { place, submit };
}

export async function newLanguage() {
  const list = element("datalist", { id: "languages" });
  const input = element("input", { type: "text", list: list.id, required: true, autocomplete: "off" });
  const { place, submit } = acting("lang.start", () => input.value, say("words.new"));
  openForm(say("words.new"), say("words.start"), submit, labelled(say("words.which"), input), list, place);
  const known = await ask("languages").catch(() => []);
  list.append(...known.map((value) => element("option", { value })));
}

export function removeLanguage(tag) {
  const { place, submit } = acting("lang.remove", () => tag, say("words.remove"));
  const about = element("p", {}, say("words.kept", { place: `${tag}.po.removed` }));
  openForm(languageName(tag), say("words.remove"), submit, about, place);
}
