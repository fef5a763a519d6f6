// A tile whose picture can be dragged and zoomed. The browser moves it alone, and saves on letting go.
// Boxes are [x, y, width, height], in shares of the tile's width and height.
// The cover's and the board's pictures are tiles that have no face or frame, and need not be square.

import { element } from "./dom.js";
import { forget, show, TILE } from "./pictures.js";
import { say } from "./server.js";

const PIXELS = 480;
const ORIGINAL_PIXELS = 1400;
const MAX_ZOOM = 6;
const NEARLY = 0.99;
const KEY_STEP = 0.03;
const ZOOM_STEP = 1.1;
const ZOOM_TOWARDS = 0.25; // of the way down the tile, since heads are near the top
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Cropper {
  #save;
  #crop;
  #whole;
  #pointer;
  #original = element("img", { alt: "", draggable: false });
  #ghost = element("img.ghost", { alt: "", draggable: false });
  #face = element("div.face");
  #frame = element("div.frame");

  /** `save` is given the focus and the zoom. */
  constructor(label, save) {
    this.#save = save;
    const live = element("div.live", {}, this.#original, this.#frame);
    this.tile = element("div.tile", { dir: "ltr" }, this.#ghost, this.#face, live);
    this.label = label;
    this.slider = element("input", { type: "range", min: 1, max: MAX_ZOOM, step: 0.05 });
    this.slider.oninput = () => this.#zoomTo(this.slider.valueAsNumber);
    this.slider.onchange = () => this.#finish();
    this.tile.onpointerdown = (event) => this.#grab(event);
    this.tile.onpointermove = (event) => this.#drag(event);
    this.tile.onlostpointercapture = () => this.#drop();
    this.tile.onkeydown = (event) => this.#press(event);
  }

  /** There is no `tile` for a picture that has an error. While `isAhead`, the user's crop is newer than it. */
  update(tile, original, isAhead) {
    const crop = this.#crop = tile?.crop;
    this.tile.tabIndex = crop ? 0 : -1;
    this.tile.role = crop ? "application" : "img";
    this.tile.ariaLabel = crop ? `${this.label}. ${say("player.keys")}` : this.label;
    if (tile?.face) show(this.#face, `page/${tile.face}`, PIXELS, TILE);
    else forget(this.#face);
    if (crop) {
      if (tile.frame) show(this.#frame, `page/${tile.frame}`, PIXELS, TILE);
      const address = `original/${original}/${ORIGINAL_PIXELS}`;
      if (this.#original.getAttribute("src") !== address) this.#original.src = this.#ghost.src = address;
    }
    const isInHand = this.#pointer || this.slider.matches(":active");
    const isMoved = this.tile.classList.contains("moved");
    if (!(isMoved && (isAhead || isInHand))) {
      this.tile.classList.remove("moved");
      if (crop) this.#place(crop.whole);
    }
    this.tile.classList.toggle("movable", this.canMove);
  }

  /** A picture that shows whole, as a logo does, has no hidden part to drag into view. */
  get canMove() {
    return Boolean(this.#crop) && this.#whole[2] >= NEARLY * this.#leastWidth();
  }

  /** The picture's width when it just fills the window. */
  #leastWidth() {
    const [, , width, height] = this.#crop.window;
    return Math.max(width, height * this.#whole[2] / this.#whole[3]);
  }

  #zoom() {
    return Math.max(1, this.#whole[2] / this.#leastWidth());
  }

  #focus() {
    const [x, y, width, height] = this.#whole;
    const [left, top, across, down] = this.#crop.window;
    return [clamp((left + across / 2 - x) / width, 0, 1), clamp((top + down / 2 - y) / height, 0, 1)];
  }

  #place(whole) {
    this.#whole = whole;
    const [left, top, width, height] = whole.map((share) => `${100 * share}%`);
    for (const image of [this.#original, this.#ghost]) {
      Object.assign(image.style, { left, top, width, height });
    }
    this.slider.value = this.#zoom();
  }

  /** Puts `focus` in the middle, as far as the picture still fills the window. */
  #move([focusX, focusY], zoom) {
    const [left, top, across, down] = this.#crop.window;
    const width = this.#leastWidth() * zoom;
    const height = width * this.#whole[3] / this.#whole[2];
    const x = clamp(left + across / 2 - focusX * width, left + across - width, left);
    const y = clamp(top + down / 2 - focusY * height, top + down - height, top);
    this.tile.classList.add("moved");
    this.#place([x, y, width, height]);
  }

  #shift(right, down) {
    const [focusX, focusY] = this.#focus();
    this.#move([focusX - right / this.#whole[2], focusY - down / this.#whole[3]], this.#zoom());
  }

  #zoomTo(zoom) {
    const [across, down] = this.#focus();
    const wanted = clamp(zoom, 1, MAX_ZOOM);
    const aboveMiddle = (0.5 - ZOOM_TOWARDS) * this.#crop.window[3] / this.#whole[3];
    this.#move([across, down - aboveMiddle * (1 - this.#zoom() / wanted)], wanted);
  }

  #finish() {
    this.#save(this.#focus(), this.#zoom());
  }

  #grab(event) {
    if (!this.canMove || event.button) return;
    this.tile.setPointerCapture(event.pointerId);
    this.#pointer = { x: event.clientX, y: event.clientY, hasMoved: false };
  }

  #drag({ clientX: x, clientY: y }) {
    if (!this.#pointer || (x === this.#pointer.x && y === this.#pointer.y)) return;
    const { clientWidth, clientHeight } = this.tile;
    this.#shift((x - this.#pointer.x) / clientWidth, (y - this.#pointer.y) / clientHeight);
    this.#pointer = { x, y, hasMoved: true };
  }

  #drop() {
    const hasMoved = this.#pointer?.hasMoved;
    this.#pointer = undefined;
    if (hasMoved) this.#finish();
  }

  #press(event) {
    const factor = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP }[event.key];
    if (!this.#crop || event.ctrlKey || event.metaKey || !(factor || ARROWS[event.key])) return;
    event.preventDefault();
    if (!this.canMove && !(factor > 1)) return;
    if (factor) this.#zoomTo(this.#zoom() * factor);
    else this.#shift(...ARROWS[event.key].map((way) => way * KEY_STEP));
    this.#finish();
  }
}
