// Who and what is in the corpus: the ranking, and the overview beside it.

const ROWS_AT_ONCE = 100;
const alphabetically = new Intl.Collator("en").compare;
const COLUMNS = new Map([
  ["label", { title: "Entity", compare: (a, b) => alphabetically(a.entity.label, b.entity.label) }],
  ["type", { title: "Type", compare: (a, b) => alphabetically(a.entity.type, b.entity.type) }],
  ["mentions", { title: "Mentions", numeric: true, compare: (a, b) => a.mentions - b.mentions }],
  ["articles", { title: "Articles", numeric: true, compare: (a, b) => a.articles - b.articles }],
  ["langs", { title: "Languages", numeric: true, compare: (a, b) => a.langs.size - b.langs.size }],
]);

function entityRows() {
  const found = view.q.trim() ? search(view.q) : null;
  const { compare } = COLUMNS.get(view.sort.replace("-", "")) ?? COLUMNS.get("mentions");
  const direction = view.sort.startsWith("-") ? -1 : 1;
  return (found ? [...found.keys()] : corpus.entities)
    .filter((entity) => !view.type || entity.type === view.type)
    .map((entity) => ({ entity, alike: found?.get(entity) === ALIKE, ...sum(entity.cells, view) }))
    .filter((row) => row.mentions)
    .sort((a, b) => a.alike - b.alike || direction * compare(a, b) || b.mentions - a.mentions);
}

function columnHeading(key) {
  const { title, numeric } = COLUMNS.get(key);
  const [first, second] = numeric ? [`-${key}`, key] : [key, `-${key}`];
  const order = { [key]: "ascending", [`-${key}`]: "descending" }[view.sort];
  const sort = button(title, () => go({ sort: view.sort === first ? second : first }), { id: `sort-${key}` });
  return el(`th.${key}${numeric ? ".number" : ""}`, { scope: "col", "aria-sort": order }, sort);
}

/** A click anywhere in a row follows its link. */
const rowClick = (event) => event.target.closest("a") || event.currentTarget.querySelector("a").click();

function entityTable(rows, open) {
  const manyLangs = LANGS.size > 1;
  const row = ({ entity, alike, mentions, articles, langs }, at) => [
    alike && !rows[at - 1]?.alike && el("tr.divider", el("td", { colspan: 4 }, "Similar spellings")),
    el(
      "tr",
      { "data-key": entity.id, "data-type": entity.type, onclick: rowClick },
      el(
        "td.label",
        link(toEntity(entity), { class: "row", title: entity.label }, el("bdi", entity.label)),
        wikidataLink(entity, { tabindex: -1 }),
      ),
      el("td.type", typeTag(entity.type)),
      el("td.number", number(mentions)),
      el("td.number.articles", number(articles)),
      manyLangs && el("td.number.langs", { title: [...langs].map((lang) => LANGS.get(lang)).join(", ") }, langs.size),
      hasTimeline && el("td.trend", sparkline(entity.cells)),
    ),
  ];
  const headings = [...COLUMNS.keys()].filter((key) => key !== "langs" || manyLangs).map(columnHeading);
  const body = el("tbody");
  const [listed, all] = [corpus.entities.length, corpus.totals.entities];
  return [
    !view.q && hasTimeline && el("div.on-phone", timeline(cellsOfType())),
    el(
      "table",
      { "aria-label": "Entities" },
      el("thead", el("tr", headings, hasTimeline && el("th.trend", { scope: "col" }, "Over time"))),
      body,
    ),
    paged(body, rows, row, rowsToReach(rows.findIndex(({ entity }) => entity === open)), ROWS_AT_ONCE),
    !rows.length && nothingFound("entities"),
    listed < all && note(`The page lists ${number(listed)} of ${number(all)} entities. jrcnorm link writes them all.`),
  ];
}

/** A list is drawn as far as its open row, unless that is far down. */
const rowsToReach = (at) => ROWS_AT_ONCE + (at > 0 && at < 10 * ROWS_AT_ONCE ? at : 0);

function nothingFound(what) {
  const filtered = view.q || view.type || view.lang || view.period;
  return el(
    "p.empty",
    `No ${what}. `,
    filtered && link({ q: "", type: "", lang: "", period: "" }, {}, "Clear the search and filters"),
  );
}

const cellsOfType = () =>
  view.type ? corpus.entities.filter(({ type }) => type === view.type).flatMap(({ cells }) => cells) : corpus.cells;

function overview(rows) {
  const byType = grouped(
    [...rows].sort((a, b) => b.mentions - a.mentions),
    (row) => row.entity.type,
  );
  const leaders = ([type, { many }]) => {
    const top = byType
      .get(type)
      ?.slice(0, 5)
      .map(({ entity, mentions }) => ({ label: entityLink(entity), count: mentions, type }));
    return (
      top && el("section", el("div.heading", el("h3", many, " ", typeTag(type)), el("small", "Mentions")), bars(top))
    );
  };
  const langs = [...LANGS]
    .map(([lang, name]) => ({
      label: link({ lang }, {}, name),
      count: sum(
        corpus.cells.filter(([own]) => own === lang),
        { period: view.period },
      ).articles,
    }))
    .sort((a, b) => b.count - a.count);
  return el(
    "div.overview",
    el("h2", "In this corpus"),
    note("Choose an entity for its forms, its mentions in context and who it is mentioned with."),
    sampleNote(),
    timeline(cellsOfType()),
    el(
      "div.grid",
      [...TYPES].map(leaders),
      langs.length > 0 && el("section", el("div.heading", el("h3", "Languages"), el("small", "Articles")), bars(langs)),
    ),
  );
}

function entitiesTab() {
  const rows = entityRows();
  const chosen = () => entityById.get(view.entity);
  const open = () => chosen() ?? (view.q.trim() ? rows[0]?.entity : undefined);
  return {
    found: counted(rows.length, "entity", "entities"),
    list: () => entityTable(rows, open()),
    detail: () => (open() ? entityDetail(open()) : !view.q.trim() && overview(rows)),
    openKey: () => open()?.id,
    isChosen: () => Boolean(chosen()),
  };
}
