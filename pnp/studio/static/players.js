// The Players tab: each one's name, colour and pictures.

import { colorChoice } from "./colors.js";
import { options, textField } from "./controls.js";
import { Cropper } from "./cropper.js";
import { arrange, button, chooseFiles, element, group, iconButton, labelled, remembering } from "./dom.js";
import { pickEmoji } from "./emoji.js";
import { show, TILE } from "./pictures.js";
import { problemsOf } from "./problems.js";
import { limits, say } from "./server.js";
import { change, isSaving, onUpdate, store, update, upload } from "./store.js";

const PICTURES = "image/*,.heic,.heif,.svg";
const THUMBNAIL_PIXELS = 96;

class Player {
  #at = 0; // which of the player's pictures is in hand

  constructor(side) {
    const title = say("player.title", { mark: side.toUpperCase() });
    const control = `tiles.${side}.art`;
    const crop = (framing, merge) => change(control, { type: "Crop", at: this.#at, ...framing }, { merge });
    Object.assign(this, { side, control });
    this.cropper = new Cropper(title, (focus, zoom) => crop({ focus, zoom }, `crop ${this.#at}`));
    this.automatic = iconButton(say("player.automatic"), () => crop({}), "crop");
    this.remove = iconButton(say("player.remove"), () => this.#put(this.#at, []), "remove");
    this.add = iconButton(say("player.add"), () => this.#choose(this.#count()), "plus");
    this.zoom = element("div.crop", {}, labelled(say("player.zoom"), this.cropper.slider), this.automatic);
    this.hint = element("p.hint");
    this.designs = element("div.designs");
    this.design = remembering((at) => this.#designButton(at));
    const sources = element(
      "div.row",
      {},
      button(say("player.picture"), () => this.#choose(this.#at), "picture"),
      button(
        say("player.emoji"),
        () => pickEmoji((emoji) => this.#put(this.#at, [`text:${emoji}`])),
        "emoji",
      ),
    );
    this.card = element(
      "section.player",
      { "aria-label": title },
      element("div.preview", {}, this.cropper.tile, this.hint),
      element(
        "div.details",
        {},
        element("h2", {}, title),
        textField(`tiles.${side}.name`, say("player.name")),
        colorChoice(side),
        sources,
      ),
      this.zoom,
      this.designs,
      problemsOf(control),
    );
    onUpdate((state) => this.#update(state));
  }

  #count() {
    const player = store.state.players[this.side];
    return player?.hasArt ? player.tiles.length : 0;
  }

  #designButton(at) {
    const onclick = () => {
      this.#at = at;
      update();
    };
    return element("button.design", { "aria-label": say("player.design", { number: at + 1 }), onclick });
  }

  #update({ players, values }) {
    const [player, count] = [players[this.side], this.#count()];
    if (!isSaving(this.control)) this.#at = Math.min(this.#at, Math.max(0, count - 1));
    const tile = player?.tiles[this.#at];
    if (tile) this.cropper.update(tile, isSaving(this.control));
    this.card.dataset.shape = values["tiles.shape"];
    this.zoom.hidden = !tile?.crop;
    this.automatic.ariaDisabled = Boolean(tile?.crop?.automatic);
    this.hint.textContent = say(tile?.crop ? "player.drag" : "player.drop");
    const designs = Array.from({ length: count }, (_, at) => this.design(at));
    designs.forEach((design, at) => {
      design.ariaPressed = at === this.#at;
      show(design, `tile/${player.tiles[at].face}/${THUMBNAIL_PIXELS}`, TILE);
    });
    this.add.hidden = count >= limits.designs;
    this.designs.hidden = !count;
    arrange(this.designs, [...designs, this.add, this.remove]);
  }

  #put(at, files) {
    this.#at = at;
    change(this.control, { type: "Replace", at, files }, {
      keepsRemark: files.length > 0 && !files[0].startsWith("text:"),
    });
  }

  async #choose(at) {
    this.take(await chooseFiles(PICTURES, true), at);
  }

  async take(files, at = this.#at) {
    store.remarks.delete(this.control);
    const names = [];
    for (const file of files) names.push(await upload("picture", file, this.control));
    if (names.some(Boolean)) this.#put(at, names.filter(Boolean));
  }
}

/** A picture that is dropped or pasted elsewhere goes to a player who has none. */
function takeFiles(players, takeOther) {
  const owner = (node) => players.find((player) => player.card.contains(node));
  const needy = () => players.find(({ side }) => !store.state.players[side]?.hasArt) ?? players[0];
  const highlight = (chosen) => players.forEach((one) => one.card.classList.toggle("target", one === chosen));

  function take(event, files, player) {
    highlight();
    if (!files.length) return;
    event.preventDefault();
    if (!takeOther(files[0])) (player ?? needy()).take([...files]);
  }

  document.ondragover = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    highlight(owner(event.target) ?? needy());
  };
  document.ondragleave = () => highlight();
  document.ondrop = (event) => take(event, event.dataTransfer.files, owner(event.target));
  document.onpaste = (event) => {
    // A spreadsheet's cells are copied both as text and as a picture.
    if (event.target.matches?.("input, textarea") && event.clipboardData.types.includes("text/plain")) return;
    take(
      event,
      event.clipboardData.files,
      owner(document.querySelector(".player:hover") ?? document.activeElement),
    );
  };
}

/** `takeOther` is offered each dropped file first, and says whether it took it. */
export function playersTab(takeOther) {
  const players = ["x", "o"].map((side) => new Player(side));
  const shape = (name) => [element(`span.shape.${name}`), say(`shape.${name}`)];
  takeFiles(players, takeOther);
  return [
    ...players.map((player) => player.card),
    group(say("shape.label"), options("tiles.shape", "segments", shape, ["square", "round"])),
  ];
}
