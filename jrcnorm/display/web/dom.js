// Builds elements. A string always becomes a text node, so no text is ever read as markup.

const byId = (id) => document.getElementById(id);
const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** el("td.number", {title: "…", onclick() {…}}, children…); the attributes may be left out. */
function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (name === "style") Object.assign(element.style, value);
    else if (value != null) element.setAttribute(name, value);
  }
  return fill(element, children);
}

function fill(element, ...children) {
  element.replaceChildren();
  for (const child of present(children)) element.append(child);
  return element;
}

const number = new Intl.NumberFormat("en").format;
const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;
const times = (count) => count > 1 && el("small", ` ×${number(count)}`);
const note = (...children) => el("p.note", children);
const button = (label, onclick, attributes) => el("button", { type: "button", onclick, ...attributes }, label);
const outside = (href, label, attributes) =>
  el("a.outside", { href, target: "_blank", rel: "noopener noreferrer", ...attributes }, label);

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

/** Draws the first items into `holder`, and returns the button that draws more. */
function paged(holder, items, draw, first, step = first) {
  let drawn = 0;
  const more = button("", () => extend(step)?.querySelector("a, button")?.focus(), { class: "more" });
  function extend(count) {
    const added = present(items.slice(drawn, drawn + count).map((item, at) => draw(item, drawn + at)));
    holder.append(...added);
    drawn += count;
    more.hidden = drawn >= items.length;
    more.textContent = `${number(items.length - drawn)} more…`;
    return added[0];
  }
  extend(first);
  return more;
}

/** Private windows and notebooks may have no storage. */
const storage = {
  read(key) {
    try {
      return JSON.parse(localStorage.getItem(`jrcnorm ${key}`));
    } catch {
      return null;
    }
  },
  write(key, value) {
    try {
      localStorage.setItem(`jrcnorm ${key}`, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  },
};
