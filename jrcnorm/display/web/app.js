// The frame of the page: tabs, filters and keys, and drawing what the view asks for.

function helpTab() {
  const help = byId("help").content.cloneNode(true);
  const terms = (pairs) => pairs.map(([term, meaning]) => [el("dt", term), el("dd", meaning)]);
  fill(help.querySelector("[data-of=types]"), terms([...TYPES].map(([type, words]) => [typeTag(type), words.help])));
  fill(help.querySelector("[data-of=langs]"), terms([...LANGS].filter(([lang]) => lang)));
  return { list: () => help };
}

// A tab gives its `list` and its `detail` pane, how much it `found`, and which row is open.
const TABS = new Map([
  ["entities", ["Entities", entitiesTab]],
  ["articles", ["Articles", articlesTab]],
  ["check", ["To check", checkTab]],
  ["corrections", ["Corrections", correctionsTab]],
  ["help", ["Help", helpTab]],
]);
const [listPane, detailPane, searchBox] = ["list", "detail", "search"].map(byId);
const isShown = (element) => element.offsetParent !== null;
const scrolled = new Map();
let tab, listDrawnFor;

function drawTabs() {
  const count = correctedNames().length + correctedPairs().length;
  const tabLink = ([name, [title]]) =>
    link(
      { ...NOTHING_OPEN, tab: name },
      { id: `tab-${name}`, "aria-current": name === view.tab ? "page" : null },
      title,
      name === "corrections" && count > 0 && el("span.badge", count),
    );
  fill(byId("tabs"), [...TABS].map(tabLink));
}

function drawFilters() {
  byId("filters").hidden = !tab.found;
  if (searchBox.value !== view.q) searchBox.value = view.q;
  for (const each of byId("types").children) each.setAttribute("aria-pressed", each.dataset.type === view.type);
  byId("lang").value = view.lang;
  byId("period").value = view.period;
  byId("period").hidden = !hasTimeline || view.tab === "check";
  byId("found").textContent = tab.found ?? "";
}

/** The list is left as it is, with its scroll and focus, when only the open row changes. */
function draw(returned) {
  const focused = document.activeElement;
  if (!TABS.has(view.tab)) view.tab = DEFAULTS.tab;
  const listKey = hashOf(NOTHING_OPEN);
  const isNewList = listKey !== listDrawnFor;
  if (isNewList) {
    tab = TABS.get(view.tab)[1]();
    fill(listPane, tab.list?.());
    listDrawnFor = listKey;
  }
  fill(detailPane, tab.detail?.());
  document.body.dataset.panes = !tab.detail ? "list" : !tab.list ? "detail" : tab.isChosen() ? "chosen" : "both";
  drawTabs();
  drawFilters();
  for (const row of listPane.querySelectorAll("[data-key]"))
    row.setAttribute("aria-current", row.dataset.key === tab.openKey());

  listPane.scrollTop = ((!isNewList || returned) && scrolled.get(`list${listKey}`)) || 0;
  listPane.querySelector("[data-key][aria-current=true]")?.scrollIntoView({ block: "nearest" });
  detailPane.scrollTop = (returned && scrolled.get(`detail${hashOf({})}`)) || 0;
  if (isNewList) scrolled.set(`list${listKey}`, listPane.scrollTop);
  const target = detailPane.querySelector(".target") ?? (view.q && detailPane.querySelector(".text mark:not(.dim)"));
  if (target && !detailPane.scrollTop) detailPane.scrollTop = target.offsetTop - detailPane.clientHeight / 3;
  if (focused !== document.body && !isShown(focused)) refocus(focused.id);
}

/** Keeps the keyboard's place when what had the focus is drawn again or goes away. */
function refocus(id) {
  const inDetail = isShown(detailPane) && tab.isChosen();
  const place = inDetail ? (detailPane.querySelector("a:has(> .target)") ?? detailPane) : listPane;
  ((id && byId(id) && isShown(byId(id)) && byId(id)) || place).focus({ preventScroll: true });
}

function onKey(event) {
  const { key, target } = event;
  if (dialog.open || event.ctrlKey || event.metaKey || event.altKey) return;
  const rows = [...listPane.querySelectorAll("a.row")];
  const openRow = listPane.querySelector("[aria-current=true] a.row") ?? rows[0];
  const at = rows.indexOf(target);
  if (key === "/" && target !== searchBox) (searchBox.select(), searchBox.focus());
  else if (target === searchBox && key === "ArrowDown") openRow?.focus();
  else if (target === searchBox && key === "Enter") (rows[0]?.focus(), rows[0]?.click());
  else if (at >= 0 && key === "ArrowDown") (rows[at + 1] ?? listPane.querySelector(".more")).focus();
  else if (at >= 0 && key === "ArrowUp") (rows[at - 1] ?? searchBox).focus();
  else if (at >= 0 && key === "ArrowRight") (target.click(), detailPane.focus());
  else if (detailPane.contains(target) && key === "ArrowLeft" && !event.shiftKey) {
    if (!isShown(listPane)) go(NOTHING_OPEN);
    openRow?.focus();
  } else return;
  event.preventDefault();
}

function setUpFilters() {
  const types = new Set(corpus.entities.map((entity) => entity.type));
  const typeButton = ([type, { many, help }]) =>
    button(many, () => go({ type: view.type === type ? "" : type, entity: "" }), {
      "data-type": type,
      title: `${type}: ${help}`,
    });
  fill(byId("types"), [...TYPES].filter(([type]) => types.has(type)).map(typeButton));
  const options = (all, pairs) => [["", all], ...pairs].map(([value, name]) => el("option", { value }, name));
  fill(
    byId("lang"),
    options(
      "All languages",
      [...LANGS].filter(([lang]) => lang).sort((a, b) => alphabetically(a[1], b[1])),
    ),
  );
  fill(
    byId("period"),
    options(
      "All dates",
      corpus.periods.map((start, period) => [start, periodName(period)]),
    ),
  );
  byId("lang").hidden = LANGS.size < 2;
  for (const name of ["lang", "period"]) byId(name).onchange = (event) => go({ [name]: event.target.value });
  // A search is one step in the history, not one a letter.
  searchBox.oninput = () =>
    go({ ...NOTHING_OPEN, q: searchBox.value }, { replace: view.q && !view.entity && !view.article });
}

function setUpTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const systemTheme = () => (system.matches ? "dark" : "light");
  system.onchange = () => (dataset.theme = storage.read("theme") ?? systemTheme());
  system.onchange();
  byId("theme").onclick = () => {
    dataset.theme = dataset.theme === "dark" ? "light" : "dark";
    storage.write("theme", dataset.theme === systemTheme() ? null : dataset.theme);
  };
}

function onCorrected() {
  drawTabs();
  for (const each of document.querySelectorAll(".choice, .form")) each.refresh();
  if (view.tab !== "corrections") return;
  listDrawnFor = null;
  draw(true);
}

byId("totals").textContent = [
  counted(corpus.totals.articles, "article"),
  counted(sum(corpus.cells).mentions, "mention"),
  counted(corpus.totals.entities, "entity", "entities"),
].join(" · ");
setUpTheme();
setUpFilters();
listPane.onscroll = () => isShown(listPane) && scrolled.set(`list${listDrawnFor}`, listPane.scrollTop);
detailPane.onscroll = () => scrolled.set(`detail${hashOf({})}`, detailPane.scrollTop);
addEventListener("keydown", onKey);
addEventListener("view", (event) => draw(event.detail.returned));
addEventListener("corrected", onCorrected);
draw(false);
setTimeout(prepareSearch, 200);
