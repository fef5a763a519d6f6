// The class as a table: the pairs as they will print, and the rows of the file that were left out.

import { choosePictures, leaveOut, showOriginal, uploadPictures } from "./art.js";
import { bound, fill, fillMenu, fold, isBeingTyped, menu } from "./controls.js";
import { openForm } from "./dialog.js";
import { arrange, button, chooseFiles, element, icon, iconButton, labelled, remembering } from "./dom.js";
import { takesDrops } from "./drops.js";
import { problemsOf } from "./problems.js";
import { plain } from "./search.js";
import { limits, say, tab } from "./server.js";
import { act, change, clearRemarks, onUpdate, stateOf, store, upload, valueOf } from "./store.js";

const [FILE, PUPILS, ROWS] = ["players", "class.names", "class.rows"];

let pupils = []; // as the table shows them: a name that is being retyped may be blank

const isList = ({ name }) => limits.classLists.some((ending) => name.toLowerCase().endsWith(ending));

async function useList(file) {
  clearRemarks(FILE);
  const name = await upload("class-list", file, FILE);
  if (name) change(FILE, name, { keepRemarks: true });
}

function setPupil(at, fields, options) {
  pupils = [...pupils];
  pupils[at] = { name: "", ...pupils[at], ...fields };
  change(PUPILS, pupils, options);
}

function removePupil(at) {
  const isFromFile = !store.state.class.isOwn && stateOf(PUPILS) === "saved" && pupils[at].row;
  if (isFromFile) act(ROWS, { row: pupils[at].row, keep: false });
  else change(PUPILS, pupils.toSpliced(at, 1));
}

async function setPhoto(at, [file, ...others]) {
  const { name } = pupils[at];
  const [picture] = await uploadPictures(file ? [file] : [], PUPILS);
  leaveOut(others, PUPILS, "problem.too_many");
  // The table may have changed while the photo was on its way.
  const now = pupils.findIndex((pupil, number) =>
    pupil.name === name && (number === at || pupils[at]?.name !== name)
  );
  if (picture && now >= 0) setPupil(now, { picture }, { keepRemarks: true });
  else if (picture) leaveOut([file], PUPILS, "class.no_match");
}

/** The pupil whose name is in the file's name. Of "Mia" and "Mia L.", the longer name wins. */
function pupilFor(file) {
  const wordsOf = (text) => ` ${plain(text).replaceAll(/[^\p{L}\p{M}]+/gu, " ").trim()} `;
  const stem = wordsOf(file.name.replace(/\.\w+$/, ""));
  const fitting = pupils.filter(({ name }) => name.trim() && stem.includes(wordsOf(name)));
  fitting.sort((one, other) => other.name.length - one.name.length);
  return fitting[0]?.name.length === fitting[1]?.name.length ? undefined : fitting[0].name;
}

async function addPhotos(files) {
  const byPupil = new Map(files.map((file) => [pupilFor(file), file]));
  byPupil.delete(undefined);
  const used = [...byPupil.values()];
  const pictures = await uploadPictures(used, PUPILS);
  leaveOut(files.filter((file) => !used.includes(file)), PUPILS, "class.no_match");
  if (!pictures.some(Boolean)) return;
  const names = [...byPupil.keys()];
  const withPhoto = (pupil) => ({ ...pupil, picture: pictures[names.indexOf(pupil.name)] ?? pupil.picture });
  change(PUPILS, pupils.map(withPhoto), { keepRemarks: true });
}

/** One list, or else photos that are named for the pupils. */
async function takeFiles(files) {
  if (!files.some(isList) && pupils.length) return addPhotos(files);
  const list = files.find(isList) ?? files[0];
  await useList(list);
  leaveOut(files.filter((file) => file !== list), FILE, "problem.too_many");
}

function typeNames() {
  const value = pupils.map(({ name }) => name).join("\n");
  const field = element("textarea", { rows: 12, dir: "auto", value });
  const submit = () => {
    const names = field.value.split("\n").map((line) => line.trim()).filter(Boolean);
    // A pupil who is still there keeps their photo and colour.
    change(PUPILS, names.map((name) => pupils.find((pupil) => pupil.name === name) ?? { name }));
  };
  openForm(say("class.type"), say("class.use"), submit, labelled(say("class.lines"), field));
}

/** The row after the last pupil is for adding one. */
const row = remembering((at) => {
  const input = element("input", { type: "text", dir: "auto", autocomplete: "off" });
  input.oninput = () => setPupil(at, { name: input.value }, { typing: true });
  input.onkeydown = ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing) row(at + 1).input.focus();
  };
  const choose = async () => setPhoto(at, await choosePictures(false));
  const picture = element("span.original");
  const photo = element("button.photo", { type: "button", onclick: choose }, icon("picture"), picture);
  const noPhoto = iconButton("", () => setPupil(at, { picture: "" }), "close");
  const remove = iconButton("", () => removePupil(at), "remove");
  const whole = element("div.pupil", {}, photo, input, noPhoto, remove);
  takesDrops(whole, (files) => pupils[at] && !files.some(isList) ? setPhoto(at, files) : takeFiles(files));
  return { whole, input, photo, picture, noPhoto, remove };
});

function shownRow(at) {
  const { whole, input, photo, picture, noPhoto, remove } = row(at);
  const pupil = pupils[at];
  const name = (control, label) =>
    control.ariaLabel = control.title = pupil ? `${label}: ${pupil.name}` : label;
  fill(input, pupil?.name ?? "");
  input.placeholder = pupil ? "" : say("class.add");
  input.ariaLabel = pupil ? say("player.name") : say("class.add");
  showOriginal(picture, pupil?.picture ?? "");
  name(photo, say("player.picture"));
  name(noPhoto, say("class.no_photo"));
  name(remove, say("player.remove"));
  photo.disabled = remove.hidden = !pupil;
  noPhoto.hidden = !pupil?.picture;
  return whole;
}

function table() {
  const list = element("ol.pairs");
  const pair = remembering((at) => element("li", { "aria-label": say("class.pair", { number: at + 1 }) }));
  return bound(PUPILS, say("class.title"), list, (value) => {
    if (!isBeingTyped(PUPILS, list) || !document.activeElement.matches("input")) pupils = value;
    const pairs = [];
    for (let first = 0; first <= pupils.length; first += 2) {
      const two = [first, first + 1].filter((at) => at <= pupils.length);
      arrange(pair(first / 2), two.map(shownRow));
      pairs.push(pair(first / 2));
    }
    arrange(list, pairs);
  });
}

function sheetMenu() {
  const sheets = (state) => (state.class.sheets ?? []).map((name) => [name, name]);
  const control = menu("class.sheet", say("class.sheet"), sheets);
  onUpdate((state) => control.hidden = sheets(state).length < 2);
  return control;
}

function columnMenus() {
  const selects = [element("select"), element("select")];
  for (const select of selects) {
    select.onchange = () =>
      change("class.column", [...new Set(selects.map((one) => one.value))].filter(Boolean));
  }
  const parts = [labelled(say("class.column"), selects[0]), labelled(say("class.last_names"), selects[1])];
  const control = bound(
    "class.column",
    say("class.column"),
    element("div.pair", {}, parts),
    (letters, state) => {
      const { columns = [], isOwn } = state.class;
      const options = columns.map((
        { letter, heading, example },
      ) => [letter, `${letter}: ${heading || example}`]);
      control.hidden = Boolean(isOwn) || columns.length < 2;
      fillMenu(selects[0], options, letters[0] ?? "");
      fillMenu(selects[1], [["", say("kit.none")], ...options], letters[1] ?? "");
    },
  );
  return control;
}

function leftOut() {
  const list = element("ul.left-out");
  const whole = element("div.field", {}, element("span", {}, say("class.left_out")), list);
  // The studio's own list has only the pupils, so the browser keeps these when it replaces the school's file.
  let ofSchoolFile = tab.leftOut.load();
  const takeIn = (row, text) => {
    if (store.state.class.isOwn && ofSchoolFile.length) {
      ofSchoolFile = ofSchoolFile.filter((one) => one.row !== row);
      setPupil(pupils.length, { name: text });
    } else act(ROWS, { row, keep: true });
  };
  const item = ({ row, text, reason }) => {
    const why = say(`left_out.${reason}`);
    const keep = iconButton(`${say("class.add")}: ${text}`, () => takeIn(row, text), "plus");
    return element(
      "li",
      {},
      element("span.hint", {}, say("class.row", { number: row })),
      element("span", {}, element("bdi", {}, text), " ", element("span.hint", {}, `(${why})`)),
      keep,
    );
  };
  let shown;
  onUpdate((state) => {
    const ofThisFile = state.class.leftOut ?? [];
    if (!state.class.isOwn && state.readable) ofSchoolFile = ofThisFile;
    const rows = ofSchoolFile.length ? ofSchoolFile : ofThisFile;
    whole.hidden = !rows.length;
    if (shown === JSON.stringify(rows)) return;
    shown = JSON.stringify(rows);
    list.replaceChildren(...rows.map(item));
    tab.leftOut.store(ofSchoolFile);
  });
  return element("div", {}, whole, problemsOf(ROWS, say("class.title")));
}

function chosenFile() {
  const name = element("bdi");
  const remove = iconButton(say("player.remove"), () => change(FILE, ""), "remove");
  const chosen = element("div.file", {}, icon("list"), name, remove);
  const choose = async () => takeFiles(await chooseFiles(limits.classLists.join(), false));
  const buttons = element(
    "div.row",
    {},
    button(say("class.choose"), choose, "list"),
    button(say("class.type"), typeNames, "pencil"),
  );
  return bound(FILE, say("class.title"), [buttons, chosen], (value) => {
    name.textContent = value;
    chosen.hidden = !value;
  });
}

export function classList() {
  const photos = element(
    "div.photos",
    {},
    button(say("class.photos"), async () => addPhotos(await choosePictures(true)), "picture"),
    element("p.hint", {}, say("class.photo_names")),
  );
  onUpdate(() => photos.hidden = !valueOf(PUPILS).length);
  const about = element("p.hint");
  onUpdate(() => {
    const hasPictures = ["x", "o"].some((side) => valueOf(`tiles.${side}.art`).length);
    about.textContent = hasPictures ? say("class.about_pictures") : say("class.about");
  });
  const parts = [about, chosenFile(), sheetMenu(), columnMenus(), table(), leftOut(), photos];
  const whole = fold(say("class.title"), Boolean(valueOf(FILE)), ...parts);
  return takesDrops(whole, (files) => {
    whole.open = true;
    takeFiles(files);
  });
}
