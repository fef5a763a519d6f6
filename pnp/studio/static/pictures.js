// Loading the server's renderings. It draws one at a time, so the most wanted goes first.

export const [PAGE, TILE, THUMBNAIL, SAMPLE] = [0, 1, 2, 3];

const wanted = new Map(); // by the element that will hold the picture
const shown = new WeakMap();
let isLoading = false;

/** The old picture stays until the new one is ready, so nothing flickers. */
export function show(holder, address, urgency, alt = "") {
  if (shown.get(holder) === address) wanted.delete(holder);
  else if (wanted.get(holder)?.address !== address) wanted.set(holder, { address, urgency, alt });
  holder.classList.toggle("waiting", wanted.has(holder));
  queueMicrotask(loadAll);
}

export function cancel(holder) {
  wanted.delete(holder);
  holder.classList.remove("waiting");
}

export function forget(holder) {
  cancel(holder);
  shown.delete(holder);
  holder.replaceChildren();
}

async function loadAll() {
  if (isLoading) return;
  isLoading = true;
  while (wanted.size) {
    const [holder, wish] = [...wanted].reduce((best, one) => one[1].urgency < best[1].urgency ? one : best);
    const image = Object.assign(new Image(), { src: wish.address, alt: wish.alt, draggable: false });
    const isLoaded = await image.decode().then(() => true, () => false);
    if (wanted.get(holder) === wish) wanted.delete(holder);
    else if (!wanted.has(holder)) continue;
    if (isLoaded) holder.replaceChildren(image);
    shown.set(holder, isLoaded ? wish.address : "");
    holder.classList.toggle("waiting", wanted.has(holder));
  }
  isLoading = false;
}
