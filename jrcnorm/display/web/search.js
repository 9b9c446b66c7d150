// Finds entities by any of their names, with the words in any order.

const [WHOLE_WORDS, BEGINNINGS, ALIKE] = [0, 1, 2];
const SHORTEST_ALIKE = 4;

/** O'Brien is found as one word or as two. */
function keysOf(names, keysOfWord) {
  const text = [...new Set(names)].join(" ");
  const words = new Set([...wordsOf(text.replace(APOSTROPHES, "")), ...wordsOf(text.replace(APOSTROPHES, " "))]);
  return ` ${[...words].flatMap(keysOfWord).join(" ")} `;
}

const searchKeys = remembered((entity) => {
  const bases = [entity.label, ...entity.forms.map(([, lemma]) => lemma)];
  return {
    typed: keysOf([...bases, ...entity.forms.map(([, , text]) => text)], typedKeys),
    sounds: keysOf(bases, soundKeys),
  };
});

/** The entities that match, each with how closely. */
function search(query) {
  const words = wordsOf(query.replace(APOSTROPHES, ""));
  const id = query.trim().toLowerCase();
  const loosely = words.join("").length >= SHORTEST_ALIKE;
  const found = new Map();
  for (const entity of corpus.entities) {
    const { typed, sounds } = searchKeys(entity);
    const closeness = (word) => {
      if (typedKeys(word).some((key) => key && typed.includes(` ${key} `))) return WHOLE_WORDS;
      if (typedKeys(word).some((key) => key && typed.includes(` ${key}`))) return BEGINNINGS;
      return loosely && soundKeys(word).some((key) => sounds.includes(` ${key} `)) ? ALIKE : Infinity;
    };
    const worst = words.length ? Math.max(...words.map(closeness)) : Infinity;
    if ([entity, ...entity.merged].some((each) => each.id.toLowerCase() === id)) found.set(entity, WHOLE_WORDS);
    else if (worst <= ALIKE) found.set(entity, worst);
  }
  return found;
}

/** A test for the entities that a view's search and type ask for. Sound-alikes count only where nothing is closer. */
function wanted({ q, type }) {
  const found = q.trim() ? search(q) : null;
  const limit = found && [...found.values()].some((closeness) => closeness < ALIKE) ? BEGINNINGS : ALIKE;
  return (entity) => (!type || entity.type === type) && (!found || found.get(entity) <= limit);
}

/** Makes the keys while the page is idle, so that the first search is as quick as the next. */
function prepareSearch(from = 0) {
  corpus.entities.slice(from, from + 200).forEach(searchKeys);
  if (from + 200 < corpus.entities.length) setTimeout(prepareSearch, 10, from + 200);
}
