/**
 * Each letter with its vowel sign and other marks, which cannot stand alone.
 * @param {string} name
 * @returns {string[]}
 */
const lettersOf = (name) => name.match(/[^\p{M}\p{Cf} ]\p{M}*/gu) ?? [];

/**
 * Two letters for each name, and no two names the same. Where names begin alike, the second
 * is one that tells them apart.
 * @param {string[]} names an earlier one has the first pick
 * @returns {Map<string, string>}
 */
export function initialsOf(names) {
  const initials = new Map();
  const taken = new Set();
  for (const name of new Set(names)) {
    const [first, ...rest] = lettersOf(name);
    const alike = names
      .filter((other) => other !== name)
      .map(lettersOf)
      .filter((other) => other[0] === first && other[1] === rest[0]);
    const telling = rest.filter((letter, at) => alike.every((other) => other[at + 1] !== letter));
    const seconds = [...telling, ...rest, ..."23456789", initials.size + 10];
    const second = seconds.find((each) => !taken.has(`${first}${each}`.toLowerCase()));
    taken.add(`${first}${second}`.toLowerCase());
    initials.set(name, `${first}${second}`);
  }
  return initials;
}
