// Finding a text by what it prints, and an emoji by what people call it.

const BLANK = "\0"; // stands for a placeholder
const MAX_SOUGHT = 80; // characters

/** A text without what a keyboard makes hard to match: case, accents, curly quotes and special spaces. */
export function plain(text) {
  return text.normalize("NFKD").toLowerCase()
    .replaceAll(/[\u0300-\u036f*\u00ad\u200b-\u200f\u2060-\u2069]/g, "")
    .replaceAll(/[‘’‚ʼ`´]/g, "'").replaceAll(/[“”„]|«\s*|\s*»/g, '"').replaceAll(/[‐-―]/g, "-")
    .replaceAll(/\s+/g, " ").trim().normalize("NFC");
}

/** Whether `text` can print `sought`, where each {placeholder} may print anything. Most must be its own words. */
export function canPrint(text, sought) {
  sought = plain(sought).slice(0, MAX_SOUGHT);
  text = plain(text);
  if (text.includes(sought)) return true;
  const pattern = text.replaceAll(/\{[^{}]*\}/g, BLANK);
  if (!pattern.includes(BLANK)) return false;
  // own[n]: of the ways to print the first n characters sought, ending here, the most that are the text's own.
  let own = [0, ...Array(sought.length).fill(-Infinity)];
  for (const character of pattern.split("")) {
    const next = [0];
    for (let n = 1; n <= sought.length; n++) {
      if (character === BLANK) next[n] = Math.max(own[n - 1], own[n], next[n - 1]);
      else next[n] = character === sought[n - 1] ? own[n - 1] + 1 : -Infinity;
    }
    own = next;
    if (own[sought.length] > sought.length / 2 && own[sought.length] >= 4) return true;
  }
  return false;
}

/** How well one sought word fits an emoji: 0 for not at all, and most for its very name. */
function fit(word, { text, names, words }) {
  const forms = [word, word.replace(/s$/, ""), word.replace(/es$/, ""), word.replace(/ies$/, "y")];
  const wordsOfNames = names.flatMap((name) => name.split(/[ -]/));
  if (word.replace("\ufe0f", "") === text.replace("\ufe0f", "")) return 4;
  if (forms.some((form) => names.includes(form) || words.includes(form))) return 3;
  if (forms.some((form) => wordsOfNames.includes(form))) return 2;
  return [...wordsOfNames, ...names, ...words].some((own) => own.startsWith(word)) ? 1 : 0;
}

/** The emoji that fit every word sought, the best first. */
export function findEmoji(all, sought) {
  const words = sought.toLowerCase().split(/\s+/).filter(Boolean);
  const scored = all.map((emoji) => ({ emoji, fits: words.map((word) => fit(word, emoji)) }));
  const total = ({ fits }) => fits.reduce((sum, one) => sum + one, 0);
  const found = scored.filter(({ fits }) => fits.every(Boolean));
  return found.sort((one, other) => total(other) - total(one)).map(({ emoji }) => emoji);
}
