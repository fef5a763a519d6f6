// Making elements. A string always becomes text, never markup.

const SVG = "http://www.w3.org/2000/svg";
const ICONS = {
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  page: "M6 3h12v18H6zM9 8h6M9 12h6M9 16h3",
  close: "M6 6l12 12M18 6L6 18",
  picture: "M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 4M16 9h.01",
  emoji: "M12 3a9 9 0 1 0 .01 0zM8 14q4 5 8 0M9 10h.01M15 10h.01",
  crop: "M7 3v14h14M3 7h14v14",
  remove: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  dice: "M4 4h16v16H4zM8.5 8.5h.01M12 12h.01M15.5 15.5h.01",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.01M4 12h.01M4 18h.01",
  pencil: "M4 20l1-5L16 4l4 4L9 19z",
};

export const byId = (id) => document.getElementById(id);

/** `spec` is a tag with its classes, such as "p.hint". */
export function element(spec, properties = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "list") made.setAttribute(name, value);
    else made[name] = value;
  }
  made.append(...children.flat().filter(Boolean));
  return made;
}

export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  const path = document.createElementNS(SVG, "path");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

export function button(label, onclick, iconName) {
  return element("button", { type: "button", onclick }, iconName && icon(iconName), label);
}

export function iconButton(label, onclick, iconName) {
  return element(
    "button.round",
    { type: "button", title: label, "aria-label": label, onclick },
    icon(iconName),
  );
}

export function group(title, ...children) {
  return element("fieldset", {}, element("legend", {}, title), ...children);
}

export function labelled(title, control) {
  return element("label.field", {}, element("span", {}, title), control);
}

/** Gives `parent` these children, and moves none that is in place: a moved one would lose the focus. */
export function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/** Returns a function that gives each key the same element every time. */
export function remembering(make) {
  const made = new Map();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key);
}

/** Resolves to the chosen files. */
export function chooseFiles(accept, multiple) {
  return new Promise((resolve) => {
    const input = element("input", { type: "file", accept, multiple });
    input.onchange = () => input.files.length && resolve([...input.files]);
    input.click();
  });
}
