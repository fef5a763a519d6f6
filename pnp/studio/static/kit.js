// The kit's tab: what is printed, and how it looks.

import { backdrop } from "./backdrop.js";
import { classList } from "./class_list.js";
import { colorChoice } from "./colors.js";
import { counter, fold, menu, options, repeating, textField, toggle } from "./controls.js";
import { button, byId, element, group } from "./dom.js";
import { languageMenus } from "./languages.js";
import { cancel, SAMPLE, show } from "./pictures.js";
import { problemsOf } from "./problems.js";
import { limits, names, say, words } from "./server.js";
import { change, isSaving, onUpdate, savedValue, store, valueOf } from "./store.js";

const SAMPLE_PIXELS = 240;

const samples = new Map(); // from each picture's holder, to the part and theme that it shows

/** By the part on whose pages each is printed. */
export const backdrops = {
  cover: backdrop("cover", say("kit.cover_art")),
  board: backdrop("board", say("kit.board_art")),
};

function sample(name, shows) {
  const holder = element("span.sample");
  samples.set(holder, shows);
  return [holder, element("span", {}, name)];
}

/** Each is a small build, so none is asked for while the tab is out of sight, or a change is on its way. */
function showSamples({ choices, behind }) {
  if (byId("kit").hidden || behind || isSaving()) return samples.forEach((_, holder) => cancel(holder));
  const chosenTheme = choices.theme.includes(savedValue("theme")) ? savedValue("theme") : choices.theme[0];
  const [lang] = savedValue("lang").split("+");
  for (const [holder, { part = "rules", theme = chosenTheme }] of samples) {
    show(holder, `sample/${[part, theme, lang].map(encodeURIComponent).join("/")}`, SAMPLE_PIXELS, SAMPLE);
  }
}

function houseRule({ control, game, label, values }) {
  if (typeof values[0] !== "number") return toggle(control, names[label], values);
  const numbers = values.map((number) => [number, number.toLocaleString(document.documentElement.lang)]);
  const rule = menu(control, names[label], () => numbers, `${names[`${game}.name`]}, ${names[label]}`);
  rule.classList.add("inline");
  return rule;
}

function houseRules() {
  const { games, rules } = store.state.choices;
  const byGame = games.map((game) => {
    const own = rules.filter((rule) => rule.game === game).map(houseRule);
    const name = names[`${game}.name`];
    const list = element(
      "div.rules",
      { role: "group", "aria-label": name },
      element("p.game", {}, name),
      own,
    );
    onUpdate(() => list.hidden = !valueOf("games").includes(game));
    return list;
  });
  const isUsed = rules.some(({ control, standard }) => valueOf(control) !== standard);
  return fold(say("kit.rules"), isUsed, byGame);
}

function anotherExample() {
  const another = repeating(
    button(say("kit.another"), () => change("seed", (+valueOf("seed") || 0) + 1), "dice"),
  );
  return element("div", {}, another, problemsOf("seed", say("kit.another")));
}

function coverAndBoard() {
  const isUsed = ["dedication", "cover.art", "board.art"].some(valueOf);
  return fold(
    say("kit.pictures"),
    isUsed,
    backdrops.cover.element,
    backdrops.board.element,
    textField("dedication", say("kit.dedication"), { placeholder: say("kit.dedication_hint") }),
  );
}

export function kitTab() {
  const game = (name) => names[`${name}.name`] ?? name;
  const part = (name) => sample(names[`part.${name.replaceAll("-", "_")}`] ?? name, { part: name });
  const theme = (name) => sample(words[`theme.${name}`] ?? name, { theme: name });
  const papers = ({ choices }) => choices.paper.map((name) => [name, name[0].toUpperCase() + name.slice(1)]);
  const chooser = (control, key, className, face, ...more) =>
    group(say(key), options(control, say(key), className, face), ...more);
  const color = colorChoice("color", say("color.label"), (state) => state.usualColor);
  const paper = menu("paper", say("kit.paper"), papers);
  paper.classList.add("inline");
  const tab = [
    textField("title", say("kit.title"), { placeholder: say("kit.title_hint") }),
    chooser("games", "kit.games", "segments", game),
    chooser("parts", "kit.parts", "gallery", part),
    chooser("theme", "kit.theme", "gallery", theme, color),
    languageMenus(),
    paper,
    counter("copies", say("kit.copies"), limits.copies),
    anotherExample(),
    coverAndBoard(),
    houseRules(),
    classList(),
    element("p.hint", {}, say("kit.rare")),
  ];
  onUpdate(showSamples);
  return tab;
}
