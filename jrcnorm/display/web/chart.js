// Mentions over time, and shares of a whole.

const hasTimeline = corpus.periods.length > 1;
const percent = (part, whole) => `${whole ? (100 * part) / whole : 0}%`;

function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return fill(element, children);
}

function sparkline(cells) {
  const counts = mentionsByPeriod(cells, view.lang);
  const most = Math.max(1, ...counts);
  const bars = counts.map((count, at) => (count ? `M${at} 16h.8v${-Math.max(1.5, (16 * count) / most)}h-.8z` : ""));
  const box = { class: "spark", viewBox: `0 0 ${counts.length} 16`, preserveAspectRatio: "none", "aria-hidden": true };
  return svg("svg", box, svg("path", { d: bars.join("") }));
}

/** A click on a bar chooses its period. The keyboard has the menu of periods for that. */
function timeline(cells) {
  if (!hasTimeline) return null;
  const counts = mentionsByPeriod(cells, view.lang);
  const most = Math.max(...counts);
  const peak = `Peak: ${number(most)}, ${periodName(counts.indexOf(most)).replace("Week", "week")}`;
  const undated = sum(
    cells.filter(([, period]) => period < 0),
    { lang: view.lang },
  ).mentions;
  const bar = (count, period) => {
    const chosen = view.period === corpus.periods[period];
    return el(
      view.period && !chosen ? "span.faint" : "span",
      {
        title: `${periodName(period)}: ${counted(count, "mention")}`,
        onclick: () => go({ period: chosen ? "" : corpus.periods[period] }),
      },
      count > 0 && el("i", { style: { height: percent(count, most) } }),
    );
  };
  return el(
    "section",
    el("div.heading", el("h3", `Mentions by ${corpus.unit}`), most > 0 && el("small", peak)),
    el("div.timeline", { role: "img", "aria-label": `Mentions by ${corpus.unit}. ${peak}` }, counts.map(bar)),
    el("div.axis", el("small", periodStart(0)), el("small", periodStart(counts.length - 1))),
    undated > 0 && note(`Not drawn: ${counted(undated, "mention")} with no date, or one far from the others.`),
  );
}

/** Rows of {label, count, type}, each over a bar of its size. */
function bars(rows) {
  const most = Math.max(...rows.map((row) => row.count));
  const bar = ({ label, count, type }) =>
    el(
      "li",
      { "data-type": type },
      el("i", { style: { width: percent(count, most) } }),
      label,
      el("span.number", number(count)),
    );
  return el("ul.bars", rows.map(bar));
}
