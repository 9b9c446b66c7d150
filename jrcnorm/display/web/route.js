// The view, which lives in the address's hash.

const DEFAULTS = {
  tab: corpus.totals.articles === 1 && corpus.articles.length ? "articles" : "entities",
  q: "",
  type: "",
  lang: "",
  period: "",
  sort: "-mentions",
  entity: "",
  article: "",
  at: "",
  check: "forms",
};
// A notebook's frame has no address or history of its own.
const hasAddress = location.protocol !== "about:";

function viewOf(hash) {
  const given = new URLSearchParams(hash.slice(1));
  return Object.fromEntries(Object.entries(DEFAULTS).map(([key, value]) => [key, given.get(key) ?? value]));
}

let view = viewOf(location.hash);

function hashOf(changes) {
  const differing = Object.entries({ ...view, ...changes }).filter(([key, value]) => value !== DEFAULTS[key]);
  return `#${new URLSearchParams(differing)}`;
}

function go(changes, { replace = false } = {}) {
  const hash = hashOf(changes);
  if (hasAddress && hash !== hashOf({})) history[replace ? "replaceState" : "pushState"](null, "", hash);
  view = viewOf(hash);
  dispatchEvent(new CustomEvent("view", { detail: { returned: false } }));
}

addEventListener("popstate", () => {
  view = viewOf(location.hash);
  dispatchEvent(new CustomEvent("view", { detail: { returned: true } }));
});

function link(changes, attributes, ...children) {
  const onclick = (event) => {
    if (hasAddress && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
    event.preventDefault();
    go(changes);
  };
  return el("a", { href: hashOf(changes), onclick, ...attributes }, children);
}

const NOTHING_OPEN = { entity: "", article: "", at: "" };
const toEntity = (entity) => ({ ...NOTHING_OPEN, tab: "entities", entity: entity.id });
const toArticle = (article, changes) => ({ tab: "articles", article: String(article.number + 1), at: "", ...changes });
const entityLink = (entity) => link(toEntity(entity), {}, el("bdi", entity.label));
const backLink = (label) => link(NOTHING_OPEN, { class: "back" }, `← ${label}`);
