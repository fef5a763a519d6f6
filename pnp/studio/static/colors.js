// A player's colour: the theme's own, a few that print well, or any.

import { element } from "./dom.js";
import { problemsOf } from "./problems.js";
import { say } from "./server.js";
import { change, isSaving, onUpdate } from "./store.js";

const COLORS = { orange: "#c2540a", green: "#2e7d32", blue: "#1f56b5", purple: "#6b3fa0", pink: "#c2256e" };

export function colorChoice(side) {
  const control = `tiles.${side}.color`;
  const swatches = Object.entries({ theme: "", ...COLORS }).map(([name, value]) => {
    const title = say(`color.${name}`);
    const onchange = () => change(control, value || null);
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
  any.oninput = () => change(control, any.value, { merge: "picking" });

  onUpdate(({ values, players }) => {
    const usual = players[side]?.usualColor ?? "#565c66";
    for (const swatch of swatches) swatch.style.setProperty("--color", swatch.value || usual);
    if (isSaving(control)) return;
    for (const swatch of swatches) swatch.checked = swatch.value === (values[control] ?? "");
    any.value = values[control] ?? usual;
    any.classList.toggle("chosen", !swatches.some((swatch) => swatch.checked));
  });
  const row = element("div.swatches", { role: "group", "aria-label": say("color.label") }, swatches, any);
  return element("div", {}, row, problemsOf(control));
}
