// Which page to show after a change.

// Where a control's effect is best seen, when it touches several parts.
const BEST_SEEN = [
  [/^tiles\.\w\.(name|grammar)$/, ["walkthrough", "score-pad", "pocket"]],
  [/^(tiles\.|players$|class\.)/, ["tiles", "pocket", "tournament"]],
  [/^seed$/, ["walkthrough", "puzzles"]],
  [/^cover\./, ["cover"]],
  [/^board\./, ["board"]],
  [/^(rules|preset)\./, ["rules", "reference", "pocket"]],
];

/** The page that stands where `before[at]` stood in its part. */
export function samePage(before, after, at) {
  const section = before[at]?.section;
  const within = before.slice(0, at).filter((page) => page.section === section).length;
  const own = after.flatMap((page, number) => page.section === section ? [number] : []);
  return own[Math.min(within, own.length - 1)] ?? Math.max(0, Math.min(at, after.length - 1));
}

/** `at` is the page in view, among those `after` the change. It stays if it shows the change. */
export function changedPage(before, after, at, control) {
  const ids = new Set(before.map((page) => page.id));
  const sections = new Set(before.map((page) => page.section));
  const changed = after.flatMap((page, number) => ids.has(page.id) ? [] : [number]);
  const added = changed.find((number) => !sections.has(after[number].section));
  if (control === "parts" || control === "games") return added ?? at;
  const parts = BEST_SEEN.find(([pattern]) => pattern.test(control))?.[1];
  const best = changed.filter((number) => parts?.includes(after[number].part));
  const candidates = best.length ? best : changed;
  return candidates.includes(at) ? at : candidates[0] ?? at;
}
