// The Players tab: each one's name, colour and pictures.

import { choosePictures, leaveOut, showOriginal, uploadPictures } from "./art.js";
import { colorChoice } from "./colors.js";
import { menu, options, textField } from "./controls.js";
import { Cropper } from "./cropper.js";
import { arrange, button, element, group, iconButton, labelled, remembering } from "./dom.js";
import { takesDrops } from "./drops.js";
import { pickEmoji } from "./emoji.js";
import { cancel, show, TILE } from "./pictures.js";
import { problemsOf } from "./problems.js";
import { limits, say } from "./server.js";
import { act, isSaving, onUpdate, store, update, valueOf } from "./store.js";

const THUMBNAIL_PIXELS = 96;
const AT_THE_END = limits.designs;

class Player {
  #at = 0; // which of the player's pictures is in hand
  #design = remembering((at) => this.#designButton(at));

  constructor(side) {
    const title = say("player.title", { mark: side.toUpperCase() }).replaceAll(/[\u2068\u2069]/g, "");
    const label = (key) => `${title}, ${say(key)}`;
    this.side = side;
    this.control = `tiles.${side}.art`;
    this.cropper = new Cropper(title, (focus, zoom) => this.#crop({ focus, zoom }, true));
    this.automatic = iconButton(say("player.automatic"), () => this.#crop({}, false), "crop");
    this.remove = iconButton(say("player.remove"), () => this.#put(this.#at, []), "remove");
    this.add = iconButton(say("player.add"), () => this.#choose(AT_THE_END), "plus");
    this.zoom = element("div.crop", {}, labelled(say("player.zoom"), this.cropper.slider), this.automatic);
    this.hint = element("p.hint");
    this.designs = element("div.designs");
    const grammars = ["", ...store.state.choices.grammar].map((one) => [one, say(`grammar.${one || "any"}`)]);
    this.grammar = menu(
      `tiles.${side}.grammar`,
      say("grammar.label"),
      () => grammars,
      label("grammar.label"),
    );
    this.teamHint = element("p.hint.below", {}, say("grammar.team", { choice: say("grammar.plural") }));
    this.grammar.append(this.teamHint);
    const putEmoji = (emoji) => this.#put(this.#at, [`text:${emoji}`]);
    const details = element(
      "div.details",
      {},
      element("h2", {}, title),
      textField(`tiles.${side}.name`, say("player.name"), {}, label("player.name")),
      colorChoice(`tiles.${side}.color`, label("color.label"), ({ players }) => players[side]?.usualColor),
      element(
        "div.row",
        {},
        button(say("player.picture"), () => this.#choose(this.#at), "picture"),
        button(say("player.emoji"), () => pickEmoji(putEmoji), "emoji"),
      ),
    );
    this.card = element(
      "section.player",
      { "aria-label": title },
      element("div.preview", {}, this.cropper.tile, this.hint),
      details,
      this.zoom,
      this.designs,
      problemsOf(this.control, label("player.picture")),
      this.grammar,
    );
    takesDrops(this.card, (files) => this.take(files, this.#at));
    takesDrops(this.add, (files) => this.take(files, AT_THE_END));
    onUpdate((state) => this.#update(state));
  }

  /** The player's pictures, as pnp.toml names them. */
  get names() {
    return valueOf(this.control);
  }

  #designButton(at) {
    const onclick = () => {
      this.#at = at;
      update();
    };
    const label = say("player.design", { number: at + 1 });
    const design = element("button.design", { "aria-label": label, onclick });
    return takesDrops(design, (files) => this.take(files, at));
  }

  /** The tile with one of the pictures, if the last kit that worked had that picture. */
  #tile(at) {
    const { names = [], tiles = [] } = store.state.players[this.side] ?? {};
    if (!this.names.length) return names.length ? undefined : tiles[0];
    return tiles[names[at] === this.names[at] ? at : names.indexOf(this.names[at])];
  }

  #update(state) {
    const count = this.names.length;
    if (!isSaving(this.control)) this.#at = Math.min(this.#at, Math.max(0, count - 1));
    const tile = this.#tile(this.#at);
    const isAhead = isSaving(this.control) || state.behind;
    if (tile || !isAhead) this.cropper.update(tile, state.originals[this.names[this.#at]], isAhead);
    this.card.dataset.shape = valueOf("tiles.shape");
    this.zoom.hidden = !tile?.crop;
    this.automatic.ariaDisabled = Boolean(tile?.crop?.automatic);
    const dragHint = this.cropper.canMove ? "player.drag" : "player.whole";
    this.hint.textContent = say(tile?.crop ? dragHint : "player.drop");
    const designs = this.names.map((name, at) => this.#shownDesign(name, at));
    this.add.hidden = count >= limits.designs;
    this.designs.hidden = !count;
    arrange(this.designs, [...designs, this.add, this.remove]);
    this.grammar.hidden = !valueOf(`tiles.${this.side}.name`) && !valueOf(`tiles.${this.side}.grammar`);
    this.teamHint.hidden = Boolean(valueOf(`tiles.${this.side}.grammar`));
  }

  #shownDesign(name, at) {
    const design = this.#design(at);
    const tile = this.#tile(at);
    design.ariaPressed = at === this.#at;
    design.title = name;
    if (tile) {
      show(design, `page/${tile.face}`, THUMBNAIL_PIXELS, TILE);
    } else {
      cancel(design);
      showOriginal(design, name);
    }
    return design;
  }

  #crop(framing, typing) {
    act(this.control, { type: "Crop", at: this.#at, ...framing }, { typing });
  }

  #put(at, files, keepRemarks = false) {
    this.#at = Math.min(at, this.names.length);
    act(this.control, { type: "Replace", at, files }, { keepRemarks });
  }

  async #choose(at) {
    this.take(await choosePictures(true), at);
  }

  /** The first file replaces the picture `at`, if there is one, and the others follow it. */
  async take(files, at) {
    const room = limits.designs - this.names.length + Number(at < this.names.length);
    const names = (await uploadPictures(files.slice(0, room), this.control)).filter(Boolean);
    leaveOut(files.slice(room), this.control, "problem.too_many");
    if (names.length) this.#put(at, names, true);
  }
}

export const players = { X: new Player("x"), O: new Player("o") };

export function playersTab() {
  const shape = (name) => [element(`span.shape.${name}`), say(`shape.${name}`)];
  const known = (name) => ["square", "round"].includes(name) ? shape(name) : name;
  const title = say("shape.label");
  return [
    players.X.card,
    players.O.card,
    group(title, options("tiles.shape", title, "segments", known, ["square", "round"])),
  ];
}
