// One text of the kit: its English, its note, and a field for each form of its translation.

import { fill, isBeingTyped } from "./controls.js";
import { button, element } from "./dom.js";
import { languageName } from "./languages.js";
import { notice, problemsOf } from "./problems.js";
import { say } from "./server.js";
import { change, stateOf, valueOf } from "./store.js";

const MAX_LABEL = 40; // characters

function english(text) {
  const pieces = text.split("**").map((piece, at) => at % 2 ? element("b", {}, piece) : piece);
  return element("p.english", { lang: "en", dir: "ltr" }, pieces);
}

function numbersHint(some) {
  return say("words.numbers", { numbers: some.join(", ") + (some.length > 3 ? "…" : "") });
}

export class Entry {
  #fields;
  #lastField;
  #check = element(
    "p.notice.warning",
    {},
    say("words.check"),
    button(say("words.confirm"), () => this.#save()),
  );
  #inFile = element("div"); // what is wrong with the entry as another program saved it
  #shownProblem = "null";

  constructor(data, { lang, rtl, numbers }) {
    this.control = data.control;
    const [text] = data.english;
    const hints = data.english.length > 1 ? numbers.map(numbersHint) : [];
    this.#fields = data.value.map((_, form) => {
      const label = [text, hints[form]].filter(Boolean).join(" ");
      const field = element("textarea", { lang, dir: rtl ? "rtl" : "ltr", rows: 2, "aria-label": label });
      field.oninput = () => this.#save(true);
      field.onfocus = () => this.#lastField = field;
      return field;
    });
    const short = text.replaceAll("*", "").slice(0, MAX_LABEL) + (text.length > MAX_LABEL ? "…" : "");
    this.original = element("div", {}, data.english.map(english));
    this.isEnglish = lang === "en";
    this.element = element(
      "li.entry",
      { "data-for": data.control },
      this.original,
      element("p.hint.note", { lang: "en", dir: "ltr" }, data.note),
      this.#fields.flatMap((field, form) => [hints[form] && element("p.hint", {}, hints[form]), field]),
      problemsOf(data.control, `${languageName(lang)}, “${short}”`),
      this.#inFile,
      element("div.placeholders", {}, data.placeholders.map((name) => this.#inserter(`{${name}}`))),
      this.#check,
    );
  }

  update(data) {
    const state = stateOf(this.control);
    const forms = valueOf(this.control);
    this.element.dataset.state = state;
    this.#check.hidden = !data.fuzzy || state !== "saved";
    // English that is not reworded stands in its field, and need not stand over it too.
    this.original.hidden = this.isEnglish && !data.done && state !== "draft";
    const problem = state === "saved" ? data.problem : null;
    if (this.#shownProblem !== JSON.stringify(problem)) {
      this.#inFile.replaceChildren(problem ? notice(problem) : "");
    }
    this.#shownProblem = JSON.stringify(problem);
    this.#fields.forEach((field, form) => {
      field.ariaInvalid = state === "draft";
      if (!isBeingTyped(this.control, this.element)) fill(field, forms[form] ?? "");
    });
  }

  #inserter(name) {
    const onclick = () => {
      const field = this.#lastField ?? this.#fields[0];
      field.setRangeText(name, field.selectionStart, field.selectionEnd, "end");
      field.focus();
      this.#save(true);
    };
    const label = say("words.insert", { name }).replaceAll(/[\u2068\u2069]/g, "");
    return element("button", { dir: "ltr", "aria-label": label, onclick }, name);
  }

  #save(typing) {
    change(this.control, this.#fields.map((field) => field.value), { typing });
  }
}
