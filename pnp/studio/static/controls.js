// Controls that show one setting, and save it when they are changed.

import { arrange, element, iconButton, labelled, remembering } from "./dom.js";
import { problemsOf } from "./problems.js";
import { say } from "./server.js";
import { change, isOwn, isSaving, onUpdate, remark, store } from "./store.js";

export function textField(control, title, properties = {}) {
  const input = element("input", { type: "text", dir: "auto", autocomplete: "off", ...properties });
  input.oninput = () => change(control, input.value.trim() ? input.value : null, { merge: "typing" });
  onUpdate(({ values }) => {
    if (!isOwn(control)) input.value = values[control];
  });
  return element("div", {}, labelled(title, input), problemsOf(control));
}

export function counter(control, title, most) {
  const input = element("input", { type: "number", min: 1, max: most, "aria-label": title });
  const step = (by) => () => {
    input.value = Math.min(Math.max((input.valueAsNumber || 1) + by, 1), most);
    input.oninput();
  };
  input.oninput = () => {
    const count = input.valueAsNumber;
    if (input.value) change(control, Number.isSafeInteger(count) ? count : input.value, { merge: "typing" });
  };
  onUpdate(({ values }) => {
    if (!isOwn(control)) input.value = values[control];
  });
  const buttons = [
    iconButton(say("kit.fewer"), step(-1), "minus"),
    input,
    iconButton(say("kit.more"), step(1), "plus"),
  ];
  return element(
    "div",
    {},
    element("div.counter", {}, element("span", {}, title), buttons),
    problemsOf(control),
  );
}

/** What can be chosen, and whatever else pnp.toml has chosen. */
function optionsOf(control, { choices, values }, fixed) {
  return [...new Set([...(fixed ?? choices[control]), ...[values[control]].flat()])];
}

export function menu(control, title, nameOf) {
  const select = element("select", { onchange: () => change(control, select.value) });
  const option = remembering((value) => element("option", { value }, nameOf(value)));
  onUpdate((state) => {
    arrange(select, optionsOf(control, state).map(option));
    if (!isSaving(control)) select.value = state.values[control];
  });
  return element("div", {}, labelled(title, select), problemsOf(control));
}

/** Radio buttons, or tick boxes for a setting that is a list. `face` makes what each one shows. */
export function options(control, className, face, fixed) {
  const isList = Array.isArray(store.state.values[control]);
  const list = element(`div.${className}`);
  let chosen = [];

  function choose({ target }) {
    if (!isList) return change(control, target.value);
    const next = target.checked ? [...chosen, target.value] : chosen.filter((one) => one !== target.value);
    if (!next.length) return remark(control, { level: "warning", text: say("kit.keep_one") });
    const order = optionsOf(control, store.state, fixed);
    chosen = control === "games" ? order.filter((one) => next.includes(one)) : next;
    change(control, chosen);
  }

  const option = remembering((value) => {
    const input = element("input", {
      type: isList ? "checkbox" : "radio",
      name: control,
      value,
      onchange: choose,
    });
    return element("label.option", {}, input, face(value));
  });
  onUpdate((state) => {
    arrange(list, optionsOf(control, state, fixed).map(option));
    if (isSaving(control)) return;
    chosen = [state.values[control]].flat();
    for (const input of list.querySelectorAll("input")) input.checked = chosen.includes(input.value);
  });
  return element("div", {}, list, problemsOf(control));
}

export function toggle(control, [off, on], ...label) {
  const input = element("input", { type: "checkbox", role: "switch" });
  input.onchange = () => change(control, input.checked ? on : off);
  onUpdate(({ values }) => {
    if (!isSaving(control)) input.checked = values[control] === on;
  });
  return element(
    "div",
    {},
    element("label.toggle", {}, input, element("span", {}, label)),
    problemsOf(control),
  );
}
