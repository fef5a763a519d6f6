// Choosing pictures: what the players, the class, the cover and the board share.

import { chooseFiles, element } from "./dom.js";
import { clearRemarks, remark, store, upload } from "./store.js";

const PICTURES = "image/*,.heic,.heif,.svg";
const THUMBNAIL_PIXELS = 160;

export const choosePictures = (multiple) => chooseFiles(PICTURES, multiple);

/** Resolves to each file's name in the project, or to nothing for one that was refused. */
export async function uploadPictures(files, control) {
  clearRemarks(control);
  const names = [];
  for (const file of files) names.push(await upload("picture", file, control));
  return names;
}

/** Says of each file that it was not used. */
export function leaveOut(files, control, message) {
  for (const { name } of files) remark(control, { level: "warning", place: name, message });
}

/** Shows a picture as it is in its file, an emoji, or a question mark for a file that is missing. */
export function showOriginal(holder, name) {
  const id = store.state.originals[name];
  const key = `original ${name} ${id}`;
  if (holder.dataset.shown === key) return;
  holder.dataset.shown = key;
  if (id) holder.replaceChildren(element("img", { src: `original/${id}/${THUMBNAIL_PIXELS}`, alt: "" }));
  else if (/^text:/i.test(name)) holder.replaceChildren(name.slice("text:".length));
  else holder.replaceChildren(name ? "?" : "");
}
