// One entity: its forms, its mentions in context, and who it is mentioned with.

const FORMS_AT_FIRST = 4;

const wikidataLink = ({ wikidata }, attributes) =>
  wikidata &&
  outside(`https://www.wikidata.org/wiki/${encodeURIComponent(wikidata)}`, wikidata, {
    title: "Open in Wikidata",
    ...attributes,
  });

function entityFacts(entity) {
  const facts = present([
    entity.type && el("span", typeTag(entity.type), " ", TYPES.get(entity.type)?.one),
    entity.country && displayName("region", entity.country),
    entity.wikidata ? el("span", "Wikidata ", wikidataLink(entity)) : el("code", { title: "Its id" }, entity.id),
    entity.geonames && outside(`https://www.geonames.org/${encodeURIComponent(entity.geonames)}`, "GeoNames"),
  ]);
  return el(
    "p.facts",
    facts.map((fact) => el("span", fact)),
  );
}

function formButton(entity, [lang, lemma, text, count]) {
  const element = button([el("bdi", { lang }, text), times(count)], () => editName({ lang, text, lemma }, entity), {
    class: "form",
    title: `Base form: ${lemma}`,
  });
  element.refresh = () =>
    element.classList.toggle(
      "corrected",
      correctedNames().some(([key]) => key === nameKey({ lang, text })),
    );
  element.refresh();
  return el("li", element);
}

function formsByLanguage(entity) {
  const forms = grouped(entity.forms, ([lang]) => lang);
  const langs = Object.keys(entity.names).filter((lang) => passes({ lang: view.lang }, lang));
  const totals = new Map(langs.map((lang) => [lang, sum(entity.cells.filter(([own]) => own === lang)).mentions]));
  const row = (lang) => {
    const list = el("ul.forms");
    const more = paged(list, forms.get(lang) ?? [], (form) => formButton(entity, form), FORMS_AT_FIRST, 50);
    const name = el("b", el("bdi", { lang }, entity.names[lang]), times(totals.get(lang)));
    return el("div.by-language", el("h4", LANGS.get(lang)), el("div.named", name, el("div", list, more)));
  };
  langs.sort((a, b) => totals.get(b) - totals.get(a));
  return el(
    "section",
    el("div.heading", el("h3", "Usual name, and forms as written"), el("small", "Press a form to correct it")),
    langs.map(row),
  );
}

function companions(entity) {
  const rows = entity.companions.map(([rank, count]) => {
    const other = entityByRank.get(rank);
    return { label: entityLink(other), count, type: other.type };
  });
  const heading = el("div.heading", el("h3", "Mentioned with"), el("small", "Articles in common, in the whole corpus"));
  return rows.length > 0 && el("section", heading, bars(rows));
}

const mergedName = (merged) => [...new Set(Object.values(merged.names))].slice(0, 3).join(", ");

function mergeChoice(label, entity, merged, must) {
  const pair = { first: entity.id, second: merged.id, must, labels: [entity.label, mergedName(merged)] };
  return choice(label, pairKey(pair), pair);
}

function mergesInto(entity) {
  const list = el("ul.lines");
  const row = (merged) =>
    el(
      "li",
      el("span", el("bdi", mergedName(merged)), times(merged.count), el("small.reason", merged.reason)),
      mergeChoice("Not the same", entity, merged, false),
    );
  return (
    entity.merged.length > 0 && el("section", el("h3", "Merged into it"), list, paged(list, entity.merged, row, 8, 50))
  );
}

function entityDetail(entity) {
  const { mentions, articles } = sum(entity.cells, view);
  const within = present([
    view.lang && LANGS.get(view.lang),
    view.period && periodName(Math.max(0, corpus.periods.indexOf(view.period))),
  ]);
  const inArticles = link({ ...NOTHING_OPEN, tab: "articles", q: entity.id }, {}, counted(articles, "article"));
  return el(
    "div.entity",
    { "data-type": entity.type },
    backLink("Entities"),
    el(
      "div.heading",
      el("h2", el("bdi", entity.label)),
      button("Same as…", () => mergeWith(entity)),
    ),
    entityFacts(entity),
    el("p.counts", `${counted(mentions, "mention")} in `, inArticles, within.length > 0 && ` (${within.join(", ")})`),
    // Someone who searched came for the mentions.
    view.q
      ? [excerptsByLanguage(entity), timeline(entity.cells), formsByLanguage(entity), companions(entity)]
      : [timeline(entity.cells), formsByLanguage(entity), companions(entity), excerptsByLanguage(entity)],
    mergesInto(entity),
  );
}
