// The data that contents.py wrote, its indexes, and the words for its codes.

const corpus = JSON.parse(byId("data").textContent);
const entityByRank = new Map(corpus.entities.map((entity) => [entity.rank, entity]));
const entityById = new Map(corpus.entities.map((entity) => [entity.id, entity]));
const articleByNumber = new Map(corpus.articles.map((article) => [article.number, article]));

for (const entity of corpus.entities) entity.marks = [];
for (const doubt of corpus.doubts) doubt.entity = entityByRank.get(doubt.entity);
for (const article of corpus.articles) {
  article.marks = article.marks.map(([start, end, rank, score, lemma]) => {
    const mark = { article, start, end, entity: entityByRank.get(rank), score, lemma };
    mark.entity.marks.push(mark);
    return mark;
  });
}

const TYPES = new Map([
  ["PER", { one: "person", many: "People", help: "A person, or a people" }],
  [
    "ORG",
    { one: "organisation", many: "Organisations", help: "An organisation: a company, party, institution or club" },
  ],
  ["LOC", { one: "place", many: "Places", help: "A location: a country, town, region or facility" }],
  ["PRO", { one: "product", many: "Products", help: "A product: also a newspaper, a work or a law" }],
  ["EVT", { one: "event", many: "Events", help: "An event" }],
]);
const typeTag = (type) => type && el("abbr.tag", { "data-type": type, title: TYPES.get(type)?.help }, type);

function displayName(type, code) {
  try {
    return new Intl.DisplayNames("en", { type }).of(code);
  } catch {
    return code; // A user's own model may have any code.
  }
}

const LANGS = new Map(
  [...new Set(corpus.cells.map(([lang]) => lang))].map((lang) => [lang, displayName("language", lang) || "Not stated"]),
);
const langTag = (lang) => lang && el("abbr.lang", { title: LANGS.get(lang) }, lang);

const dateFormat = new Intl.DateTimeFormat("en-GB", {
  timeZone: "UTC",
  year: "numeric",
  month: corpus.unit === "year" ? undefined : "short",
  day: ["day", "week"].includes(corpus.unit) ? "numeric" : undefined,
});
const periodStart = (period) => dateFormat.format(new Date(corpus.periods[period]));
const periodName = (period) => (corpus.unit === "week" ? "Week of " : "") + periodStart(period);

const passes = (filter, lang, period) =>
  (!filter.lang || lang === filter.lang) && (!filter.period || corpus.periods[period] === filter.period);

/** Sums the [language, period, mentions, articles] rows that pass a filter. */
function sum(cells, filter = {}) {
  const total = { mentions: 0, articles: 0, langs: new Set() };
  for (const [lang, period, mentions, articles] of cells) {
    if (!passes(filter, lang, period)) continue;
    total.mentions += mentions;
    total.articles += articles;
    total.langs.add(lang);
  }
  return total;
}

function mentionsByPeriod(cells, lang) {
  const counts = corpus.periods.map(() => 0);
  for (const [own, period, mentions] of cells) if (period >= 0 && passes({ lang }, own)) counts[period] += mentions;
  return counts;
}

const squeezed = (text) => text.replace(/\s+/g, " ");

function headline(article) {
  const line = article.title || article.text.trimStart().split("\n", 1)[0];
  return line.length > 140 ? line.slice(0, 140).replace(/\s+\S*$/, "") + "…" : line;
}

function sampleNote() {
  const [kept, all] = [corpus.articles.length, corpus.totals.articles];
  if (corpus.sampled)
    return note(`Counts cover all ${number(all)} articles. Texts are a random sample of ${number(kept)}.`);
  return !kept && all > 0 && note("The input had no texts, only names. JSON Lines and Parquet output keep the texts.");
}
