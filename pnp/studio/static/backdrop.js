// The one picture of the cover, or of the boards, and its crop.

import { choosePictures, leaveOut, showOriginal, uploadPictures } from "./art.js";
import { bound } from "./controls.js";
import { Cropper } from "./cropper.js";
import { button, element, iconButton, labelled } from "./dom.js";
import { takesDrops } from "./drops.js";
import { pickEmoji } from "./emoji.js";
import { problemsOf } from "./problems.js";
import { say } from "./server.js";
import { act, change, isSaving, onUpdate, valueOf } from "./store.js";

function cropping(part, title) {
  const control = `${part}.crop`;
  const save = (framing, typing) => act(control, { type: "Crop", at: 0, ...framing }, { typing });
  const cropper = new Cropper(title, (focus, zoom) => save({ focus, zoom }, true));
  const automatic = iconButton(say("player.automatic"), () => save({}, false), "crop");
  const hint = element("p.hint");
  const zoom = element("div.crop", {}, labelled(say("player.zoom"), cropper.slider), automatic);
  const whole = element("div.cropping", {}, cropper.tile, element("div", {}, hint, zoom));
  onUpdate((state) => {
    const shown = state.backdrops[part];
    whole.hidden = !shown || shown.name !== valueOf(`${part}.art`);
    if (whole.hidden) return;
    cropper.tile.style.aspectRatio = shown.aspect;
    cropper.update(shown, state.originals[shown.name], isSaving(control) || state.behind);
    automatic.ariaDisabled = shown.crop.automatic;
    hint.textContent = say(cropper.canMove ? "player.drag" : "player.whole");
  });
  return [whole, problemsOf(control, title)];
}

/** `take` is for files that are dropped on the part's page. */
export function backdrop(part, title) {
  const control = `${part}.art`;

  async function take([file, ...others]) {
    const [name] = await uploadPictures(file ? [file] : [], control);
    leaveOut(others, control, "problem.too_many");
    if (name) change(control, name, { keepRemarks: true });
  }

  const picture = element("span.original");
  const remove = iconButton(say("player.remove"), () => change(control, ""), "remove");
  const buttons = element(
    "div.row",
    {},
    button(say("player.picture"), async () => take(await choosePictures(false)), "picture"),
    button(say("player.emoji"), () => pickEmoji((emoji) => change(control, `text:${emoji}`)), "emoji"),
    remove,
  );
  const choice = element(
    "div.backdrop",
    {},
    picture,
    element("div.field", {}, element("span", {}, title), buttons),
  );
  const parts = element("div", { role: "group", "aria-label": title }, choice, cropping(part, title));
  const whole = bound(control, title, takesDrops(parts, take), (name) => {
    showOriginal(picture, name);
    remove.hidden = !name;
  });
  return { element: whole, take };
}
