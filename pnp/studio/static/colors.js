// A colour: the theme's own, a few that print well, or any.

import { bound, fill } from "./controls.js";
import { element } from "./dom.js";
import { say } from "./server.js";
import { change } from "./store.js";

const COLORS = { orange: "#c2540a", green: "#2e7d32", blue: "#1f56b5", purple: "#6b3fa0", pink: "#c2256e" };
const UNKNOWN = "#565c66";

/** `usualIn` gives the theme's colour for a state. */
export function colorChoice(control, label, usualIn) {
  const swatches = Object.entries({ theme: "", ...COLORS }).map(([name, value]) => {
    const title = say(`color.${name}`);
    const onchange = () => change(control, value);
    return element("input.swatch", {
      type: "radio",
      name: control,
      value,
      title,
      "aria-label": title,
      onchange,
    });
  });
  const title = say("color.other");
  const any = element("input.swatch", { type: "color", title, "aria-label": title });
  any.oninput = () => change(control, any.value, { typing: true });

  const row = element("div.swatches", { role: "group", "aria-label": say("color.label") }, swatches, any);
  return bound(control, label, row, (value, state) => {
    const usual = usualIn(state) || UNKNOWN;
    for (const swatch of swatches) {
      swatch.style.setProperty("--color", swatch.value || usual);
      swatch.checked = swatch.value === value;
    }
    fill(any, /^#[\da-f]{6}$/.test(value) ? value : usual);
    any.classList.toggle("chosen", !swatches.some((swatch) => swatch.checked));
  });
}
