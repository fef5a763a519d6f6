// Painting a page from the vectors that pnp/output/vectors.py writes, as a PDF viewer would paint its PDF.

const MAX_OUTLINES = 5000;
const MAX_BITMAPS = 40;
const SHORTEST_DASH = 0.1; // points

const outlines = new Map(); // by their path data
const bitmaps = new Map(); // by id, the oldest first
const tilesOn = new WeakMap(); // by canvas

const css = (color) => `rgb(${color.map((channel) => Math.round(255 * channel)).join(" ")})`;

function outlineOf(data) {
  if (outlines.size > MAX_OUTLINES) outlines.clear();
  if (!outlines.has(data)) outlines.set(data, new Path2D(data));
  return outlines.get(data);
}

function pathOf(steps) {
  const path = new Path2D();
  for (const [letter, ...numbers] of steps) {
    if (letter === "M") path.moveTo(...numbers);
    else if (letter === "L") path.lineTo(...numbers);
    else if (letter === "C") path.bezierCurveTo(...numbers);
    else path.closePath();
  }
  return path;
}

async function fetched(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error("The page has changed since.");
  return response;
}

const bytesAt = async (address) => new Uint8Array(await (await fetched(address)).arrayBuffer());

async function loadBitmap({ bitmap, pixels: [width, height], jpeg, alpha }) {
  let image;
  if (jpeg) {
    const photo = await createImageBitmap(await (await fetched(`bitmap/${bitmap}/color`)).blob());
    if (!alpha) return photo;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(photo, 0, 0);
    image = context.getImageData(0, 0, width, height);
  } else {
    const rows = await bytesAt(`bitmap/${bitmap}/color`);
    image = new ImageData(width, height);
    image.data.fill(255);
    for (let at = 0; at < rows.length; at++) image.data[at + Math.floor(at / 3)] = rows[at];
  }
  if (alpha) (await bytesAt(`bitmap/${bitmap}/alpha`)).forEach((level, at) => image.data[4 * at + 3] = level);
  return createImageBitmap(image);
}

function picturesIn(items) {
  return items.flatMap((item) => item.items ? picturesIn(item.items) : item.bitmap ? [item] : []);
}

/** Fetches the bitmaps that a drawing needs, after which it can be painted at any size. */
export async function prepare(drawing) {
  await Promise.all(
    picturesIn([...drawing.items, ...drawing.reused]).map(async (picture) => {
      if (!bitmaps.has(picture.bitmap)) bitmaps.set(picture.bitmap, loadBitmap(picture));
      try {
        picture.image = await bitmaps.get(picture.bitmap);
      } catch (failure) {
        bitmaps.delete(picture.bitmap);
        throw failure;
      }
    }),
  );
  for (const id of [...bitmaps.keys()].slice(0, -MAX_BITMAPS)) bitmaps.delete(id);
  return drawing;
}

class Painter {
  tiles = [];

  constructor(context, drawing) {
    this.context = context;
    this.reused = drawing.reused;
    this.outlines = drawing.outlines.map(outlineOf);
  }

  paint(items) {
    for (const item of items) {
      if (item.path) this.#shape(item);
      else if (item.glyphs) this.#text(item);
      else if (item.image) this.context.drawImage(item.image, ...item.box);
      else this.#group(item.items ? item : this.reused[item.reused]);
    }
  }

  #group(group) {
    const { context } = this;
    context.save();
    context.transform(...group.matrix);
    if (group.clip.length) context.clip(group.clipPath ??= pathOf(group.clip));
    if (group.tile) {
      const [player, design, size] = group.tile;
      this.tiles.push({ player, design, size, fromCanvas: context.getTransform().inverse() });
    }
    this.paint(group.items);
    context.restore();
  }

  #text({ glyphs, color, size, x, y }) {
    const { context } = this;
    context.save();
    context.fillStyle = css(color);
    context.transform(size, 0, 0, size, x, y);
    const { a, b, c, d, e, f } = context.getTransform();
    for (let at = 0; at < glyphs.length; at += 3) {
      const right = glyphs[at + 1];
      const down = glyphs[at + 2];
      context.setTransform(a, b, c, d, e + a * right + c * down, f + b * right + d * down);
      context.fill(this.outlines[glyphs[at]]);
    }
    context.restore();
  }

  #shape(shape) {
    const { context } = this;
    const path = shape.path2d ??= pathOf(shape.path);
    context.globalAlpha = Math.min(Math.max(shape.opacity, 0), 1);
    if (shape.fill) {
      context.fillStyle = css(shape.fill);
      context.fill(path, shape.even_odd ? "evenodd" : "nonzero");
    }
    if (shape.stroke) {
      context.strokeStyle = css(shape.stroke);
      context.lineWidth = Math.max(shape.line, 0.01);
      context.lineCap = shape.round ? "round" : "butt";
      context.lineJoin = shape.round ? "round" : "miter";
      context.setLineDash(shape.dash ? [Math.max(shape.dash, SHORTEST_DASH)] : []);
      context.stroke(path);
    }
    context.globalAlpha = 1;
  }
}

/** Paints a prepared drawing, so many pixels wide. */
export function paint(canvas, drawing, pixels) {
  const scale = pixels / drawing.width;
  const height = Math.round(drawing.height * scale);
  const context = canvas.getContext("2d");
  if (canvas.width === pixels && canvas.height === height) context.reset();
  else Object.assign(canvas, { width: pixels, height });
  context.scale(scale, canvas.height / drawing.height);
  context.imageSmoothingQuality = "high";
  const painter = new Painter(context, drawing);
  painter.paint(drawing.items);
  tilesOn.set(canvas, painter.tiles);
}

/** The {player, design} of the tile at a point of the window, if there is one. */
export function tileAt(canvas, clientX, clientY) {
  const box = canvas.getBoundingClientRect();
  const scale = canvas.width / box.width;
  const point = { x: (clientX - box.x) * scale, y: (clientY - box.y) * scale };
  return tilesOn.get(canvas).findLast(({ size, fromCanvas }) => {
    const { x, y } = fromCanvas.transformPoint(point);
    return x >= 0 && x <= size && y >= 0 && y <= size;
  });
}
