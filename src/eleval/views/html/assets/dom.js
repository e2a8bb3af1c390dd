// Elements from values. Strings become text nodes, so no data is ever read as markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value || value === 0) element.setAttribute(name, value === true ? "" : value);
  }
  for (const child of children.flat(Number.POSITIVE_INFINITY)) {
    if (child) element.append(child);
  }
  return element;
}

/** `tag` may carry classes, as in "td.number". */
export function h(tag, attributes, ...children) {
  const [name, ...classes] = tag.split(".").filter(Boolean);
  const element = document.createElement(name);
  if (classes.length) element.className = classes.join(" ");
  return filled(element, attributes, children);
}

export function svg(name, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
}

const grouping = new Intl.NumberFormat("en");

export function counted(count) {
  return grouping.format(count);
}

export function plural(count, noun) {
  return `${counted(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function section(title, about, ...content) {
  return h("section", null, h("h2", null, title), about && h("p.about", null, about), content);
}

/** A wide table scrolls by itself, and the page does not. */
export function table(kind, label, head, rows) {
  const parts = [h("thead", null, h("tr", null, head)), h("tbody", null, rows)];
  const attributes = { tabindex: 0, role: "region", "aria-label": label };
  return h("div.scroll", attributes, h(`table.${kind}`, null, parts));
}
