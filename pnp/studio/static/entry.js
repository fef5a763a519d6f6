// One text of the kit: its English, its note, and a field for each form of its translation.

import { button, element } from "./dom.js";
import { problemsOf } from "./problems.js";
import { say } from "./server.js";
import { change, isOwn } from "./store.js";

function english(text) {
  const pieces = text.split("**").map((piece, at) => at % 2 ? element("b", {}, piece) : piece);
  return element("p.english", { lang: "en", dir: "ltr" }, pieces);
}

export class Entry {
  #lang;
  #fields;
  #lastField;

  constructor(data, { lang, rtl, numbers }) {
    this.#lang = lang;
    this.data = data;
    const hints = data.plural
      ? numbers.map((some) =>
        say("words.numbers", { numbers: some.join(", ") + (some.length > 3 ? "…" : "") })
      )
      : [];
    this.#fields = data.forms.map((_, form) => {
      const label = [data.english, hints[form]].filter(Boolean).join(" ");
      const field = element("textarea", { lang, dir: rtl ? "rtl" : "ltr", rows: 2, "aria-label": label });
      field.oninput = () => this.#save("typing");
      field.onfocus = () => this.#lastField = field;
      return field;
    });
    this.check = element(
      "p.notice.warning",
      {},
      say("words.check"),
      button(say("words.confirm"), () => this.#save()),
    );
    this.element = element(
      "li.entry",
      {},
      english(data.english),
      data.plural && english(data.plural),
      element("p.hint.note", { lang: "en", dir: "ltr" }, data.note),
      this.#fields.flatMap((field, form) => [hints[form] && element("p.hint", {}, hints[form]), field]),
      element("div.placeholders", {}, data.placeholders.map((name) => this.#inserter(`{${name}}`))),
      this.check,
      problemsOf(data.control),
    );
    this.#fill();
  }

  get isDone() {
    return this.data.forms.every(Boolean) && !this.data.fuzzy;
  }

  has(sought) {
    return [this.data.english, ...this.data.forms].some((text) =>
      text.replaceAll(/[*\u00ad]/g, "").toLowerCase().includes(sought)
    );
  }

  update(data) {
    this.data = data;
    this.check.hidden = !data.fuzzy;
    if (!isOwn(data.control, data.stamp)) this.#fill();
  }

  #fill() {
    this.check.hidden = !this.data.fuzzy;
    this.#fields.forEach((field, form) => {
      if (field.value !== this.data.forms[form]) field.value = this.data.forms[form];
    });
  }

  #inserter(name) {
    const onclick = () => {
      const field = this.#lastField ?? this.#fields[0];
      field.setRangeText(name, field.selectionStart, field.selectionEnd, "end");
      field.focus();
      this.#save("typing");
    };
    return element("button", { dir: "ltr", "aria-label": say("words.insert", { name }), onclick }, name);
  }

  #save(merge) {
    change(this.data.control, this.#fields.map((field) => field.value), {
      merge,
      lang: this.#lang,
      was: this.data.stamp,
      stampNow: () => this.data.stamp,
      saved: (stamp) => this.data.stamp = stamp,
    });
  }
}
