// Asking the server. Addresses are relative, so that each carries the page's token.

/** Resolves to the answer, or to {problem}, {conflict} or {failed}. It rejects if the server is gone. */
export async function ask(path, body) {
  const isFile = body instanceof Blob;
  const options = body === undefined ? {} : { method: "POST", body: isFile ? body : JSON.stringify(body) };
  const response = await fetch(path, options);
  if (response.status === 403) throw new Error("Another studio has this address now.");
  if (response.headers.get("content-type") === "application/json") return response.json();
  return response.ok ? { response } : { failed: true };
}

export const { words, names, limits } = await ask("setup");

/** One of the studio's own messages. */
export function say(key, facts = {}) {
  const local = (fact) =>
    typeof fact === "number" ? fact.toLocaleString(document.documentElement.lang) : fact;
  return words[key].replace(/\{(\w+)\}/g, (_, name) => local(facts[name]));
}
