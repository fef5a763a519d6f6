// The class list: a file from the school, or names typed in.

import { openForm } from "./dialog.js";
import { button, chooseFiles, element, group, icon, iconButton, labelled } from "./dom.js";
import { problemsOf } from "./problems.js";
import { limits, say } from "./server.js";
import { change, onUpdate, upload } from "./store.js";

const CONTROL = "players";

async function use(file) {
  const name = file && await upload("class-list", file, CONTROL);
  if (name) change(CONTROL, name);
}

export function takeClassList(file) {
  const isList = limits.classLists.some((ending) => file.name.toLowerCase().endsWith(ending));
  if (isList) use(file);
  return isList;
}

function typeNames() {
  const names = element("textarea", { rows: 12, dir: "auto", required: true });
  const submit = () => void use(new File([`${names.value.trim()}\n`], "class.txt"));
  openForm(say("class.type"), say("class.use"), submit, labelled(say("class.lines"), names));
}

export function classList() {
  const name = element("bdi");
  const remove = iconButton(say("player.remove"), () => change(CONTROL, null), "remove");
  const chosen = element("div.file", {}, icon("list"), name, remove);
  const choose = async () => use((await chooseFiles(limits.classLists.join(), false))[0]);
  onUpdate(({ values }) => {
    name.textContent = values[CONTROL];
    chosen.hidden = !values[CONTROL];
  });
  return group(
    say("class.title"),
    element("p.hint", {}, say("class.about")),
    chosen,
    element(
      "div.row",
      {},
      button(say("class.choose"), choose, "list"),
      button(say("class.type"), typeNames, "pencil"),
    ),
    problemsOf(CONTROL),
  );
}
