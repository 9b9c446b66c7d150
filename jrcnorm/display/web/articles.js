// The articles: their list, and one of them with its names marked.

const MARKS_AT_ONCE = 2000;

/** Marks nest as their spans do. One that would cross the end of another is cut there. */
function markedText(article, count, isLit) {
  const { text } = article;
  const marks = article.marks.slice(0, count);
  const open = [{ element: el("p.text", { lang: article.lang }), end: article.marks[count]?.start ?? text.length }];
  let done = 0;
  const write = (end) => {
    if (end > done) open.at(-1).element.append(text.slice(done, end));
    done = Math.max(done, end);
  };
  const advance = (position) => {
    for (; open.length > 1 && open.at(-1).end <= position; open.pop()) write(open.at(-1).end);
    write(position);
  };
  for (const { start, end, entity, score, lemma } of marks) {
    advance(start);
    // The style sheet draws the base form, so a copied article is the original text.
    const element = el("mark", { "data-type": entity.type, "data-lemma": lemma || null });
    element.classList.toggle("dim", !isLit(entity));
    element.classList.toggle("doubtful", score < corpus.doubtfulBelow);
    element.classList.toggle("target", String(start) === view.at);
    const title = `${entity.label}, ${TYPES.get(entity.type)?.one ?? "no type"}. Score ${score.toFixed(2)}`;
    // A link cannot hold another, so a click on an inner name opens the outer one.
    open.at(-1).element.append(open.length > 1 ? element : link(toEntity(entity), { title }, element));
    open.push({ element, end: Math.min(end, open.at(-1).end) });
  }
  advance(open[0].end);
  return open[0].element;
}

function articleDetail(article, isWanted) {
  const entity = entityById.get(view.entity);
  const isLit = entity && !view.type ? (other) => other === entity : isWanted;
  const holder = el("div");
  const draw = (count) =>
    fill(
      holder,
      markedText(article, count, isLit),
      count < article.marks.length && button("Show more", () => draw(2 * count), { class: "more" }),
    );
  draw(MARKS_AT_ONCE + article.marks.findIndex(({ start }) => String(start) === view.at) + 1);
  const facts = [
    article.lang && LANGS.get(article.lang),
    article.date,
    article.id,
    /^https?:\/\//i.test(article.url) && outside(article.url, "Source"),
  ];
  return el(
    "article",
    corpus.articles.length > 1 && backLink("Articles"),
    article.title && el("h2", { lang: article.lang }, article.title),
    el(
      "p.facts",
      present(facts).map((fact) => el("span", fact)),
    ),
    entity &&
      !view.type &&
      note("Lit: ", entityLink(entity), " · ", link({ entity: "", at: "" }, {}, "Light all names")),
    holder,
    article.cut && note("The rest of this text is not in the page. Its names are counted."),
  );
}

function articleList(rows, open) {
  const list = el("ul.articles");
  const row = ({ article, count }) =>
    el(
      "li",
      { "data-key": article.number, onclick: rowClick },
      link(toArticle(article, { entity: "" }), { class: "row", lang: article.lang }, headline(article)),
      el("small", langTag(article.lang), present([article.date, counted(count, "mention"), article.id]).join(" · ")),
    );
  const more = paged(list, rows, row, rowsToReach(rows.findIndex(({ article }) => article === open)), ROWS_AT_ONCE);
  return [sampleNote(), list, more, !rows.length && nothingFound("articles")];
}

function articlesTab() {
  const isWanted = wanted(view);
  const query = view.q.trim();
  const rows = corpus.articles
    .filter((article) => passes(view, article.lang, article.period))
    .map((article) => ({ article, count: article.marks.filter((mark) => isWanted(mark.entity)).length }))
    .filter(({ article, count }) => count || article.id === query || !(query || view.type));
  if (query) rows.sort((a, b) => b.count - a.count);
  const alone = corpus.articles.length === 1 ? corpus.articles[0] : undefined;
  const chosen = () => articleByNumber.get(view.article - 1) ?? alone;
  const open = () => chosen() ?? rows[0]?.article;
  return {
    found: counted(rows.length, "article"),
    list: alone ? null : () => articleList(rows, open()),
    detail: () => open() && articleDetail(open(), isWanted),
    openKey: () => String(open()?.number),
    isChosen: () => Boolean(chosen()),
  };
}
