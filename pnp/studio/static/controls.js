// Controls that show one setting, and save it when they are changed.

import { arrange, element, iconButton, labelled, remembering } from "./dom.js";
import { problemsOf } from "./problems.js";
import { say } from "./server.js";
import { change, isOwn, onUpdate, remark, stateOf, store, valueOf } from "./store.js";

/** Whether the user is still at a field whose text is saved: the server's tidier copy must not replace it. */
export function isBeingTyped(control, field) {
  return isOwn(control) && field.contains(document.activeElement);
}

/** Sets a field only if it differs, since setting it moves the caret. */
export function fill(field, text) {
  if (field.value !== String(text)) field.value = text;
}

/** Puts a control's parts together with its problems, and keeps them showing its value. */
export function bound(control, label, parts, show) {
  const whole = element("div.control", { "data-for": control }, parts, problemsOf(control, label));
  onUpdate((state) => {
    whole.dataset.state = stateOf(control);
    show(valueOf(control), state);
  });
  return whole;
}

/** `label` is for where the title alone would not tell which field this is. */
export function textField(control, title, properties = {}, label = title) {
  const input = element("input", { type: "text", dir: "auto", autocomplete: "off", ...properties });
  input.oninput = () => change(control, input.value, { typing: true });
  return bound(control, label, labelled(title, input), (value) => {
    input.ariaInvalid = stateOf(control) === "draft";
    if (!isBeingTyped(control, input)) fill(input, value);
  });
}

export function counter(control, title, most) {
  const input = element("input", { type: "text", inputMode: "numeric", "aria-label": title });
  const step = (label, by, iconName) => {
    const onclick = () => {
      input.value = Math.min(Math.max((parseInt(input.value) || 1) + by, 1), most);
      input.oninput();
    };
    return repeating(iconButton(label, onclick, iconName));
  };
  input.oninput = () => {
    const isNumber = /^\s*\d{1,9}\s*$/.test(input.value);
    change(control, isNumber ? Number(input.value) : input.value, { typing: true });
  };
  const buttons = [step(say("kit.fewer"), -1, "minus"), input, step(say("kit.more"), 1, "plus")];
  return bound(control, title, element("div.counter", {}, element("span", {}, title), buttons), (value) => {
    input.ariaInvalid = stateOf(control) === "draft";
    if (!isBeingTyped(control, input)) fill(input, value);
  });
}

/** Marks a button for which two quick clicks mean twice. */
export function repeating(button) {
  button.toggleAttribute("data-repeats", true);
  return button;
}

/** Gives a menu these [value, name] options, and one more if the value is not among them. */
export function fillMenu(select, options, value) {
  const isListed = options.some(([one]) => String(one) === String(value));
  const all = isListed ? options : [...options, [value, String(value)]];
  if (select.dataset.options !== JSON.stringify(all)) {
    select.dataset.options = JSON.stringify(all);
    select.replaceChildren(...all.map(([one, name]) => element("option", { value: one }, name)));
  }
  fill(select, value);
}

/** `optionsIn` gives the [value, name] options for a state. */
export function menu(control, title, optionsIn, label = title) {
  const select = element("select");
  select.onchange = () => change(control, optionsIn(store.state)[select.selectedIndex]?.[0] ?? select.value);
  return bound(control, label, labelled(title, select), (value, state) => {
    fillMenu(select, optionsIn(state), value);
  });
}

/** Radio buttons, or tick boxes for a setting that is a list. `face` makes what each one shows. */
export function options(control, label, className, face, fixed) {
  const isList = Array.isArray(valueOf(control));
  const list = element(`div.${className}`);
  // Whatever else pnp.toml has chosen is offered too.
  const all = () => [...new Set([...(fixed ?? store.state.choices[control]), ...[valueOf(control)].flat()])];

  function choose({ target }) {
    if (!isList) return change(control, target.value);
    const others = valueOf(control).filter((one) => one !== target.value);
    const next = target.checked ? [...others, target.value] : others;
    if (next.length) change(control, control === "games" ? all().filter((one) => next.includes(one)) : next);
    else if (!store.remarks.get(control)?.length) {
      remark(control, { level: "warning", message: "kit.keep_one" });
    } else target.checked = true;
  }

  const option = remembering((value) => {
    const type = isList ? "checkbox" : "radio";
    const input = element("input", { type, name: control, value, onchange: choose });
    return element("label.option", {}, input, face(value));
  });
  return bound(control, label, list, (value) => {
    arrange(list, all().map(option));
    for (const input of list.querySelectorAll("input")) input.checked = [value].flat().includes(input.value);
  });
}

export function toggle(control, label, [off, on]) {
  const input = element("input", { type: "checkbox", role: "switch" });
  input.onchange = () => change(control, input.checked ? on : off);
  const parts = element("label.toggle", {}, input, element("span", {}, label));
  return bound(control, label, parts, (value) => input.checked = value === on);
}

/** Controls that most people do not need. They start out of sight, unless `isUsed`. */
export function fold(title, isUsed, ...children) {
  const summary = element("summary", {}, title);
  return element("details.fold", { open: isUsed }, summary, element("div", {}, ...children));
}
