// The two forms in which a correction is made.

const dialog = document.querySelector("dialog");

function openDialog(title, onsubmit, ...content) {
  const submit = (event) => {
    event.preventDefault();
    onsubmit();
  };
  const close = button("×", () => dialog.close(), { class: "quiet", "aria-label": "Close" });
  fill(
    dialog,
    el("form", { onsubmit: submit }, el("div.heading", el("h2", { id: "dialog-title" }, title), close), content),
  );
  dialog.showModal();
  dialog.querySelector("input").select();
  dialog.querySelector("input").focus();
}

const closing = (action) => () => {
  dialog.close();
  action();
};

function editName({ lang, text, lemma }, entity) {
  const now = { lemma, type: entity.type, ...corrections.get(nameKey({ lang, text })) };
  const input = el("input", {
    value: now.lemma,
    lang,
    required: "",
    pattern: ".*[\\p{L}\\p{N}].*",
    maxlength: 300,
    spellcheck: false,
  });
  const type = el(
    "select",
    [...TYPES].map(([code, { one }]) => el("option", { value: code }, `${code}, ${one}`)),
  );
  type.value = now.type;
  const apart = { first: entity.id, second: lemma, must: false, labels: [entity.label, lemma] };
  // The entity's own name cannot be parted from it.
  const canPart = lemma !== entity.forms[0][1] && lemma !== Object.values(entity.names)[0];
  openDialog(
    ["Correct “", el("bdi", text), "”"],
    closing(() => correctName({ lang, text, lemma: squeezed(input.value).trim(), type: type.value })),
    el("label", "Base form", input),
    el("label", "Type", type),
    el(
      "div.choices",
      el("button.primary", "Apply"),
      button(
        "Not a name",
        closing(() => correctName({ lang, text, block: true })),
      ),
      canPart &&
        button(
          `Not ${entity.label}`,
          closing(() => correctPair(apart)),
        ),
    ),
  );
}

function mergeWith(entity) {
  const list = el("ul.lines");
  const row = (other) => {
    const pair = { first: entity.id, second: other.id, must: true, labels: [entity.label, other.label] };
    const label = [typeTag(other.type), " ", other.label, times(sum(other.cells).mentions)];
    return el(
      "li",
      button(
        label,
        closing(() => correctPair(pair)),
        { class: "quiet" },
      ),
    );
  };
  const suggest = () => {
    const found = [...search(input.value)].filter(([other]) => other !== entity).sort((a, b) => a[1] - b[1]);
    fill(
      list,
      found.slice(0, 8).map(([other]) => row(other)),
      !found.length && el("li.note", "No other entity has such a name."),
    );
  };
  const input = el("input", { type: "search", value: entity.label.split(" ").at(-1), oninput: suggest });
  suggest();
  openDialog(
    `${entity.label} is the same as…`,
    () => list.querySelector("button")?.focus(),
    el("label", "Name or id", input),
    list,
  );
}
