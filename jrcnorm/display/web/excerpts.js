// Mentions in their context.

const CONTEXT = 90;
const PARAGRAPH_END = /\n\s*\n/;

/** Cuts the context at a paragraph's end, or else between words. */
function excerpt(before, name, after, lang, type) {
  let [left, right] = [before.split(PARAGRAPH_END).at(-1), after.split(PARAGRAPH_END)[0]];
  if (left.length > CONTEXT) left = "…" + left.slice(-CONTEXT).replace(/^\S*\s/, "");
  if (right.length > CONTEXT) right = right.slice(0, CONTEXT).replace(/\s\S*$/, "") + "…";
  return el("span.excerpt", { lang }, squeezed(left), el("mark", { "data-type": type }, name), squeezed(right));
}

function markExcerpt({ article, start, end, entity }) {
  const { text, lang } = article;
  const [before, after] = [text.slice(Math.max(0, start - 2 * CONTEXT), start), text.slice(end, end + 2 * CONTEXT)];
  const source = el("small", article.date || article.id);
  const target = toArticle(article, { entity: entity.id, at: String(start) });
  return el("li", link(target, {}, excerpt(before, text.slice(start, end), after, lang, entity.type), " ", source));
}

/** Every article's first mention comes before any article's second, so that a few excerpts show a range. */
function acrossArticles(marks) {
  const turns = [...grouped(marks, (mark) => mark.article).values()].flatMap((own) =>
    own.map((mark, turn) => [turn, mark]),
  );
  return turns.sort((a, b) => a[0] - b[0]).map(([, mark]) => mark);
}

function excerptsByLanguage(entity) {
  const marks = entity.marks.filter(({ article }) => passes(view, article.lang, article.period));
  const groups = [...grouped(marks, (mark) => mark.article.lang)].sort((a, b) => b[1].length - a[1].length);
  const group = ([lang, own]) => {
    const list = el("ul.excerpts");
    const more = paged(list, acrossArticles(own), markExcerpt, groups.length > 1 ? 3 : 10, 20);
    return el("div.by-language", el("h4", LANGS.get(lang)), el("div", list, more));
  };
  return el("section", el("h3", "In context"), sampleNote(), groups.map(group), !marks.length && note("No excerpts."));
}
