// The pages, large, and their thumbnails. Only those in view are drawn.

import { changedPage, samePage } from "./changed_page.js";
import { arrange, byId, element, remembering } from "./dom.js";
import { cancel, forget, PAGE, show, THUMBNAIL } from "./pictures.js";
import { say } from "./server.js";
import { onUpdate, store } from "./store.js";

const MARGIN = 24; // pixels
const READING_SCALE = 1.2; // pixels to a point
const ZOOM_STEP = 1.3;
const [MIN_ZOOM, MAX_ZOOM] = [0.4, 4];
const MAX_PIXELS = 16_000_000; // in one page's canvas
const THUMBNAIL_PIXELS = 160;

const view = byId("pages");
const strip = byId("thumbnails");
const inView = new Set();
const pageListeners = [];
let pages = [];
let settled = []; // the pages when they last had all followed a change
let current = 0;
let scale = 1;
let whole = 1; // the scale at which a whole page fits
let zoom; // 1 fits a whole page; until the user zooms, the pages are of a size to read
let scrolledTo; // where the viewer itself last put the scroll

const watcher = (root, rootMargin, leave) =>
  new IntersectionObserver((changes) => {
    for (const { target, isIntersecting } of changes) {
      if (isIntersecting) inView.add(target);
      else if (inView.delete(target)) leave(target);
    }
    draw();
  }, { root, rootMargin });
const sheetWatcher = watcher(view, "50%", forget);
const stripWatcher = watcher(strip, "100px", cancel);

const sheet = remembering((at) => {
  const holder = element("div.sheet", { "data-page": at, role: "img" });
  sheetWatcher.observe(holder);
  return holder;
});

const thumbnail = remembering((at) => {
  const holder = element("span.sheet", { "data-page": at });
  stripWatcher.observe(holder);
  const number = (at + 1).toLocaleString(document.documentElement.lang);
  return element("button", { tabIndex: -1, onclick: () => goToPage(at) }, holder, number);
});

export const currentPage = () => current;
export const partOf = (holder) => pages[holder.dataset.page].part;
export const onPage = (listener) => pageListeners.push(listener);

const pageName = (at) => say("pages.number", { page: at + 1, pages: pages.length });

function draw() {
  const holders = new Set(pages.length ? [sheet(current), ...inView] : []);
  for (const holder of holders) {
    const at = Number(holder.dataset.page);
    if (!pages[at]) continue;
    const { id, width, height } = pages[at];
    if (holder.parentNode === view) {
      const pixels = Math.min(width * scale * devicePixelRatio, Math.sqrt(MAX_PIXELS * width / height));
      show(holder, `page/${id}`, Math.max(1, Math.round(pixels)), at === current ? PAGE : THUMBNAIL);
    } else if (!store.state.behind) {
      show(holder, `page/${id}`, THUMBNAIL_PIXELS, THUMBNAIL);
    }
  }
}

function setCurrent(at) {
  const hadFocus = strip.contains(document.activeElement);
  Object.assign(thumbnail(current), { ariaCurrent: null, tabIndex: -1 });
  Object.assign(thumbnail(at), { ariaCurrent: "page", tabIndex: 0 });
  byId("page-number").textContent = pages.length ? pageName(at) : "";
  if (hadFocus) thumbnail(at).focus();
  if (at !== current) thumbnail(at).scrollIntoView({ block: "nearest", inline: "nearest" });
  current = store.page = at;
  draw();
  pageListeners.forEach((listener) => listener());
}

/** `share` is how much of the page lies above the view. */
export function goToPage(at, share) {
  const { offsetTop, offsetHeight } = sheet(at);
  // Tiles lie in the middle of their sheet.
  const start = pages[at]?.part === "tiles" ? (offsetHeight - view.clientHeight) / 2 : -MARGIN;
  view.scrollTop = offsetTop + (share === undefined ? start : share * offsetHeight);
  scrolledTo = view.scrollTop;
  setCurrent(at);
}

function shareAbove() {
  const { offsetTop, offsetHeight } = sheet(current);
  return offsetHeight ? (view.scrollTop - offsetTop) / offsetHeight : undefined;
}

function layOut() {
  const largest = (side) => pages.reduce((most, page) => Math.max(most, page[side]), 1);
  const wide = (view.clientWidth - 2 * MARGIN) / largest("width");
  whole = Math.min(wide, Math.max(view.clientHeight - 2 * MARGIN, MARGIN) / largest("height"));
  scale = zoom ? zoom * whole : Math.max(whole, Math.min(wide, READING_SCALE));
  view.style.setProperty("--scale", `${scale}px`);
}

function zoomTo(wanted) {
  const half = () => view.clientHeight / 2 / sheet(current).offsetHeight;
  const middle = shareAbove() + half();
  zoom = Math.min(Math.max(wanted, MIN_ZOOM), MAX_ZOOM);
  layOut();
  view.scrollLeft = (view.scrollWidth - view.clientWidth) / (document.dir === "rtl" ? -2 : 2);
  goToPage(current, zoom === 1 ? undefined : middle - half());
}

function followScroll() {
  if (view.scrollTop === scrolledTo) return;
  scrolledTo = undefined;
  const middle = view.scrollTop + view.clientHeight / 2;
  const at = Math.max(0, pages.findLastIndex((_, number) => sheet(number).offsetTop <= middle));
  if (at !== current) setCurrent(at);
}

function takePages(state) {
  if (state.pages === pages) return;
  const same = samePage(pages, state.pages, current);
  pages = state.pages;
  // Only the page in view has followed the change so far, so nothing moves yet.
  if (state.behind && settled.length === pages.length) return draw();
  const before = settled;
  const share = shareAbove();
  settled = pages;
  pages.forEach(({ width, height, title }, at) => {
    for (const holder of [sheet(at), thumbnail(at).firstChild]) {
      holder.style.setProperty("--width", width);
      holder.style.setProperty("--height", height);
    }
    thumbnail(at).title = title;
    sheet(at).ariaLabel = `${pageName(at)}: ${title}`;
  });
  arrange(view, pages.map((_, at) => sheet(at)));
  arrange(strip, pages.map((_, at) => thumbnail(at)));
  layOut();
  // The Words tab has already turned to the page of the text in hand.
  const stays = !before.length || store.cause.startsWith("words.");
  const at = stays ? same : changedPage(before, pages, same, store.cause);
  store.cause = "";
  goToPage(at, at === same ? share : undefined);
}

function turnByKey(event) {
  const forward = document.dir === "rtl" ? -1 : 1;
  const steps = {
    ArrowDown: 1,
    ArrowUp: -1,
    ArrowRight: forward,
    ArrowLeft: -forward,
    Home: -Infinity,
    End: Infinity,
  };
  if (!steps[event.key]) return;
  event.preventDefault();
  goToPage(Math.min(Math.max(current + steps[event.key], 0), pages.length - 1));
}

export function startViewer() {
  view.onscroll = followScroll;
  strip.onkeydown = turnByKey;
  byId("zoom-in").onclick = () => zoomTo(scale / whole * ZOOM_STEP);
  byId("zoom-out").onclick = () => zoomTo(scale / whole / ZOOM_STEP);
  byId("zoom-whole").onclick = () => zoomTo(1);
  new ResizeObserver(() => {
    const share = shareAbove();
    layOut();
    goToPage(current, zoom === 1 ? undefined : share);
  }).observe(view);
  onUpdate(takePages);
}
