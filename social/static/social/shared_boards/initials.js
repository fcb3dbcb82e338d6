/** An Indic letter with those joined to it by a virama, and its signs. */
const SYLLABLE =
  /^(?=\P{ASCII})(?:\p{L}\p{M}?[\u094d\u09cd\u0a4d\u0acd\u0b4d\u0c4d\u0ccd\u0d4d]\p{Cf}?)*\P{M}\p{M}*/u;

/**
 * Gives each name two characters that no other name has. Where names begin alike, the second
 * character is one that tells them apart. An Indic syllable is two wide, so it is used alone if it
 * can be.
 * @param {string[]} names an earlier one has the first pick
 * @returns {Map<string, string>}
 */
export function initialsOf(names) {
  const initials = new Map();
  const taken = new Set();
  for (const name of new Set(names)) {
    const syllable = name.match(SYLLABLE)?.[0];
    const [first, ...rest] = syllable ? [syllable, ""] : name.replaceAll(" ", "");
    const alike = names.filter((other) => other !== name && other.startsWith(name.slice(0, 2)));
    const telling = rest.filter((letter, at) => alike.every((other) => other[at + 1] !== letter));
    const seconds = [...telling, ...rest, ..."23456789", initials.size + 10];
    const second = seconds.find((each) => !taken.has(`${first}${each}`.toLowerCase()));
    taken.add(`${first}${second}`.toLowerCase());
    initials.set(name, `${first}${second}`);
  }
  return initials;
}
