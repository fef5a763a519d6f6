// Showing the server's drawings. They are fetched and painted one at a time, the most wanted first.

import { paint, prepare } from "./drawing.js";

export const [PAGE, TILE, THUMBNAIL, SAMPLE] = [0, 1, 2, 3];
const MAX_KEPT = 48;

const drawings = new Map(); // by address, the oldest first: each a promise
const wanted = new Map(); // by the element that will hold the picture
let isLoading = false;

function keep(address, drawing) {
  drawings.delete(address);
  drawings.set(address, drawing);
  for (const oldest of [...drawings.keys()].slice(0, -MAX_KEPT)) drawings.delete(oldest);
  return drawing;
}

/** For a drawing that came unasked. */
export function remember(address, drawing) {
  keep(address, prepare(drawing).catch(() => void drawings.delete(address)));
}

/** Resolves to nothing if the server no longer has it. */
function load(address) {
  const fetched = () => fetch(address).then((response) => response.json()).then(prepare);
  return keep(address, drawings.get(address) ?? fetched().catch(() => void drawings.delete(address)));
}

/** The old picture stays until the new one is ready, so nothing flickers. */
export function show(holder, address, pixels, urgency) {
  const key = `${address} ${pixels}`;
  if (holder.dataset.shown === key) return cancel(holder);
  if (wanted.get(holder)?.key === key) return;
  const wish = { key, address, pixels, urgency };
  wanted.set(holder, wish);
  holder.classList.add("waiting");
  // The page in view does not wait for another's turn to end.
  if (urgency === PAGE) grant(holder, wish);
  else queueMicrotask(grantAll);
}

export function cancel(holder) {
  wanted.delete(holder);
  holder.classList.remove("waiting");
}

export function forget(holder) {
  cancel(holder);
  delete holder.dataset.shown;
  holder.replaceChildren();
}

async function grant(holder, wish) {
  wish.isStarted = true;
  const drawing = await load(wish.address);
  if (wanted.get(holder) !== wish) return;
  cancel(holder);
  if (!drawing) return;
  const canvas = holder.querySelector("canvas") ?? document.createElement("canvas");
  paint(canvas, drawing, wish.pixels);
  if (!canvas.parentNode) holder.replaceChildren(canvas);
  holder.dataset.shown = wish.key;
}

async function grantAll() {
  if (isLoading) return;
  isLoading = true;
  while (true) {
    // Lets the browser show what is painted, and take the next key.
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const waiting = [...wanted].filter(([, wish]) => !wish.isStarted);
    if (!waiting.length) break;
    await grant(...waiting.reduce((best, one) => one[1].urgency < best[1].urgency ? one : best));
  }
  isLoading = false;
}
