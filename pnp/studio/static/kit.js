// The kit's tab: what is printed, and how it looks.

import { classList } from "./class_list.js";
import { counter, menu, options, textField, toggle } from "./controls.js";
import { button, byId, element, group } from "./dom.js";
import { languageMenu } from "./languages.js";
import { SAMPLE, show } from "./pictures.js";
import { problemsOf } from "./problems.js";
import { limits, names, say, words } from "./server.js";
import { change, onUpdate, store } from "./store.js";

const samples = new Map(); // from each picture's holder, to the part and theme that it shows

function sample(name, shows) {
  const holder = element("span.sample");
  samples.set(holder, shows);
  return [holder, element("span", {}, name)];
}

/** Each is a small build, so none is asked for while the tab is out of sight. */
function showSamples({ values, choices }) {
  if (byId("kit").hidden) return;
  const chosenTheme = choices.theme.includes(values.theme) ? values.theme : choices.theme[0];
  for (const [holder, { part = "rules", theme = chosenTheme }] of samples) {
    show(holder, `sample/${[part, theme, values.lang].map(encodeURIComponent).join("/")}`, SAMPLE);
  }
}

function houseRule({ name, game, values }) {
  const rule = toggle(
    `rules.${name}`,
    values,
    element("b", {}, names[`${game}.name`]),
    names[`house.${name}`],
  );
  onUpdate((state) => rule.hidden = !state.values.games.includes(game));
  return rule;
}

function anotherExample() {
  const another = button(say("kit.another"), () => change("seed", store.state.values.seed + 1), "dice");
  return element("div", {}, another, problemsOf("seed"));
}

export function kitTab() {
  const part = (name) => sample(names[`part.${name.replace("-", "_")}`] ?? name, { part: name });
  const theme = (name) => sample(words[`theme.${name}`] ?? name, { theme: name });
  const paper = (name) => name[0].toUpperCase() + name.slice(1);
  const tab = [
    group(say("kit.games"), options("games", "segments", (game) => names[`${game}.name`])),
    group(say("kit.parts"), options("parts", "gallery", part)),
    group(say("kit.theme"), options("theme", "gallery", theme)),
    element("div.pair", {}, languageMenu(), menu("paper", say("kit.paper"), paper)),
    textField("dedication", say("kit.dedication"), { placeholder: say("kit.dedication_hint") }),
    group(say("kit.rules"), store.state.choices.rules.map(houseRule)),
    anotherExample(),
    counter("copies", say("kit.copies"), limits.copies),
    classList(),
    element("p.hint", {}, say("kit.rare")),
  ];
  onUpdate(showSamples);
  return tab;
}
