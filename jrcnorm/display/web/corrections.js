// The reader's corrections, kept in the browser and saved as the files that `--names` and `--corrections` read.

const STORE = `corrections ${byId("data").dataset.digest}`;
const nameKey = ({ lang, text }) => JSON.stringify(["name", lang, squeezed(text)]);
const pairKey = ({ first, second }) => JSON.stringify(["pair", ...[first, second].sort()]);

// Those that the page was made with are included, so that a saved file can replace the last one.
const givenPairs = corpus.corrections.map(([first, second, must]) => {
  const pair = { first, second, must, labels: [first, second].map((id) => entityById.get(id)?.label ?? id) };
  return [pairKey(pair), pair];
});
let corrections = new Map(storage.read(STORE) ?? givenPairs);
let correctionsStored = true;

function setCorrection(key, correction) {
  // Another tab may have added to them.
  if (correctionsStored) corrections = new Map(storage.read(STORE) ?? corrections);
  if (correction) corrections.set(key, correction);
  else corrections.delete(key);
  correctionsStored = storage.write(STORE, [...corrections]);
  dispatchEvent(new Event("corrected"));
}

/** {lang, text, lemma, type}, with `block` for what is no name. */
const correctName = (name) => setCorrection(nameKey(name), name);
/** {first, second, must, labels} */
const correctPair = (pair) => setCorrection(pairKey(pair), pair);
/** A reading that was only confirmed needs no row: listing a name changes how others are read. */
const correctedNames = () => [...corrections].filter(([, each]) => "text" in each && !each.confirmed);
const correctedPairs = () => [...corrections].filter(([, each]) => "first" in each);

/** A button that makes a correction, shows whether it is made, and takes it back. */
function choice(label, key, correction, classes = "choice") {
  const isMade = () => JSON.stringify(corrections.get(key)) === JSON.stringify(correction);
  const element = button(label, () => setCorrection(key, isMade() ? null : correction), { class: classes });
  element.refresh = () => element.setAttribute("aria-pressed", isMade());
  element.refresh();
  return element;
}

function nameRows() {
  const names = correctedNames().map(([, name]) => name);
  // The form as written is pinned. So is the base form, which mends the name's other cases.
  const pins = names.map(({ lang, text, lemma, type, block }) =>
    block ? [text, "", lang, "", "yes"] : [text, type, lang, lemma, ""],
  );
  const pinned = new Set(names.map(nameKey));
  const bases = names
    .filter(({ lang, lemma, block }) => !block && !pinned.has(nameKey({ lang, text: lemma })))
    .map(({ lang, lemma, type }) => [lemma, type, lang, lemma, ""]);
  const distinct = new Map([...pins, ...bases].map((row) => [JSON.stringify(row), row]));
  return [["name", "type", "lang", "lemma", "block"], ...distinct.values()];
}

function pairRows() {
  const rows = correctedPairs().map(([, pair]) => [
    pair.first,
    pair.second,
    pair.must ? "must" : "never",
    ...pair.labels,
  ]);
  return [["first", "second", "merge", "first_label", "second_label"], ...rows];
}

/** An apostrophe keeps a spreadsheet from taking the cell for a formula. jrcnorm reads past it. */
const csvCell = (text) =>
  `"${squeezed(text)
    .trim()
    .replace(/^[=+\-@＝＋－＠]/, "'$&")
    .replaceAll('"', '""')}"`;

function download(name, rows) {
  const lines = rows.map((row) => row.map(csvCell).join(",") + "\r\n");
  const href = URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/csv" }));
  el("a", { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
}

function correctionsFile(title, file, entries, rows, command, describe) {
  const row = ([key, each]) =>
    el(
      "li",
      el("span", describe(each)),
      button("Undo", () => setCorrection(key, null)),
    );
  return el(
    "section",
    el(
      "div.heading",
      el("h3", title),
      entries.length > 0 && button(`Save ${file}`, () => download(file, rows()), { class: "primary" }),
    ),
    entries.length ? [el("ul.lines", entries.map(row)), el("pre", command)] : note("None yet."),
  );
}

function correctionsTab() {
  const describeName = ({ lang, text, lemma, type, block }) => [
    langTag(lang),
    el("bdi", text),
    block ? " is not a name" : [" → ", el("b", el("bdi", lemma)), " ", typeTag(type)],
  ];
  const describePair = ({ must, labels }) => [el("b", labels[0]), must ? " is " : " is not ", el("b", labels[1])];
  const content = el(
    "div.prose",
    el("h2", "Your corrections"),
    el(
      "p",
      "Make them under To check, or on an entity's forms. They change no count here: save them, and run jrcnorm again. ",
      hasAddress && correctionsStored
        ? "Until then this browser keeps them."
        : el("b", "Unless saved, they are lost when the page closes."),
    ),
    correctionsFile(
      "Base forms and false names",
      "names.csv",
      correctedNames(),
      nameRows,
      "jrcnorm find news.jsonl --names names.csv -o found.jsonl",
      describeName,
    ),
    correctionsFile(
      "Merges",
      "merges.csv",
      correctedPairs(),
      pairRows,
      "jrcnorm report found.jsonl --corrections merges.csv -o report.html\njrcnorm link found.jsonl --corrections merges.csv -o entities.csv",
      describePair,
    ),
  );
  return { list: () => content };
}
