// What to check: the base forms with the lowest scores, and the merges.

const CHECKS_AT_ONCE = 50;

function doubtRow(doubt) {
  const { lang, text, lemma, score, entity, rivals } = doubt;
  const key = nameKey(doubt);
  const reading = (base) =>
    choice(el("bdi", { lang }, base), key, { lang, text, lemma: base, type: entity.type, confirmed: base === lemma });
  const readings = [...new Set([lemma, ...rivals, squeezed(text)])].map(reading);
  const choices = [...readings, choice("Not a name", key, { lang, text, block: true }, "choice aside")];
  const other = button("", () => editName(doubt, entity), { class: "choice aside" });
  other.refresh = () => {
    const made = corrections.has(key) && choices.every((each) => each.getAttribute("aria-pressed") === "false");
    other.setAttribute("aria-pressed", made);
    other.textContent = made ? corrections.get(key).lemma : "Other…";
  };
  other.refresh();
  const context = excerpt(doubt.before, text, doubt.after, lang, entity.type);
  const article = articleByNumber.get(doubt.article);
  const mark = article?.marks.find((each) => each.score === score && article.text.slice(each.start, each.end) === text);
  return el(
    "li",
    el("b.score", { title: "Score" }, score.toFixed(2)),
    el(
      "div",
      el(
        "p",
        el("b", el("bdi", { lang }, text), " → ", el("bdi", { lang }, lemma)),
        times(doubt.count),
        " ",
        typeTag(entity.type),
        " ",
        langTag(lang),
      ),
      el(
        "p.context",
        mark ? link(toArticle(article, { entity: entity.id, at: String(mark.start) }), {}, context) : context,
      ),
    ),
    el("div.choices", { role: "group", "aria-label": `The base form of ${text}` }, choices, other),
  );
}

function mergeRow({ entity, merged }) {
  return el(
    "li",
    el("b.score", { title: "Mentions" }, `×${number(merged.count)}`),
    el(
      "div",
      el(
        "p",
        el("b", el("bdi", mergedName(merged)), " → ", entityLink(entity)),
        " ",
        typeTag(entity.type),
        " ",
        Object.keys(merged.names).map(langTag),
      ),
      el("p.context", merged.reason),
    ),
    el(
      "div.choices",
      mergeChoice("The same", entity, merged, true),
      mergeChoice("Not the same", entity, merged, false),
    ),
  );
}

function checkTab() {
  const isWanted = wanted(view);
  const doubts = corpus.doubts.filter(({ entity, lang }) => isWanted(entity) && passes({ lang: view.lang }, lang));
  const merges = corpus.entities
    .filter(isWanted)
    .flatMap((entity) => entity.merged.map((merged) => ({ entity, merged })))
    .filter(({ merged }) => !view.lang || Object.hasOwn(merged.names, view.lang))
    .sort((a, b) => b.merged.count - a.merged.count);
  const ofMerges = view.check === "merges";
  const [rows, draw] = ofMerges ? [merges, mergeRow] : [doubts, doubtRow];
  const part = (check, label, count) =>
    link(
      { check },
      { id: `check-${check}`, "aria-current": (check === "merges") === ofMerges },
      label,
      " ",
      el("small", number(count)),
    );
  const [listed, all] = [corpus.doubts.length, corpus.totals.doubts];
  const advice = ofMerges
    ? "Names that were taken for one entity, the most mentioned first."
    : `Base forms that score below ${corpus.doubtfulBelow}, lowest first${listed < all ? `: ${number(listed)} of ${number(all)}` : ""}. Press the right reading; the first is the present one.`;
  const list = el("ul.checks");
  const content = el(
    "div.check",
    el(
      "div.heading",
      el(
        "nav.parts",
        { "aria-label": "What to check" },
        part("forms", "Base forms", doubts.length),
        part("merges", "Merges", merges.length),
      ),
      note(advice),
    ),
    list,
    paged(list, rows, draw, CHECKS_AT_ONCE),
    !rows.length && nothingFound(ofMerges ? "merges" : "doubtful base forms"),
  );
  return { found: `${number(rows.length)} to check`, list: () => content };
}
