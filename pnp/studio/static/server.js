// Asking the server. Addresses are relative, so that each carries the page's token.

import { openTab } from "./tab.js";

export const { words, names, limits, folder, command } = await (await fetch("setup")).json();
export const tab = await openTab(command);

/** Resolves to the answer, or to {problem} or {failed}. It rejects if the server is gone. */
export async function ask(path, body) {
  const options = { headers: { "x-tab": tab.name } };
  if (body !== undefined) {
    options.method = "POST";
    options.body = body instanceof Blob ? body : JSON.stringify(body);
  }
  const response = await fetch(path, options);
  if (response.status === 403) throw new Error("Another studio has this address now.");
  if (response.headers.get("content-type") === "application/json") return response.json();
  return response.ok ? { response } : { failed: true };
}

/** One of the studio's own messages. */
export function say(key, facts = {}) {
  const local = (fact) =>
    typeof fact === "number" ? fact.toLocaleString(document.documentElement.lang) : `\u2068${fact}\u2069`;
  return words[key].replace(/\{(\w+)\}/g, (_, name) => local(facts[name] ?? limits[name]));
}
