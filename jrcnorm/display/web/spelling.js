// Keys under which spellings of a word meet, by the name matcher's tables of letters.

const APOSTROPHES = /['’‘ʼʹ`´′]/g;
const withoutAccents = (text) => text.normalize("NFKD").replace(/[\p{M}\p{Cf}]/gu, "");
const wordsOf = (text) =>
  text
    .normalize("NFC")
    .toLowerCase()
    .match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}\p{Cf}]*/gu) ?? [];

function remembered(compute) {
  const known = new Map();
  return (word) => known.get(word) ?? known.set(word, compute(word)).get(word);
}

function reader(table) {
  const letters = new Map(Object.entries(table));
  const groups = [...letters.keys()].filter((group) => group.length > 1).sort((a, b) => b.length - a.length);
  const pattern = new RegExp([...groups, "."].join("|"), "gu");
  const bare = (letter) => [...withoutAccents(letter)].map((sign) => letters.get(sign) ?? sign).join("");
  return (word) => word.replace(pattern, (read) => letters.get(read) ?? bare(read));
}

const [inLatin, inSounds, inClasses] = ["latin", "sounds", "classes"].map((name) => reader(corpus.letters[name]));

/** As it would be typed on an English keyboard: Đoković is "djokovic" or "dokovic", Фёдор also "fedor". */
const typedKeys = remembered((word) =>
  /^[a-z\d]*$/.test(word) ? [word] : [...new Set([inLatin(word), inLatin(word.replace(/đ/g, "d").replace(/ё/g, "е"))])],
);

const OTHER_CLASSES = [...Object.entries(corpus.letters.other_classes), ["ǯ", "d"], ["(?<=l)z", "ȼ"]].map(
  ([pattern, other]) => [new RegExp(pattern, "gu"), other],
);

/** As it may sound: Biden, Bajden and Байден have a key in common. */
const soundKeys = remembered((word) => {
  const readings = new Set([inSounds(word)]);
  for (const [pattern, other] of OTHER_CLASSES) {
    for (const reading of [...readings].slice(0, 16)) readings.add(reading.replace(pattern, other));
  }
  return [...new Set([...readings].map((reading) => inClasses(reading).replace(/(.)\1+/g, "$1")))];
});
