/** An Indic letter with those joined to it by a virama, and its signs. */
const SYLLABLE =
  /^(?=\P{ASCII})(?:\p{L}\p{M}?[\u094d\u09cd\u0a4d\u0acd\u0b4d\u0c4d\u0ccd\u0d4d]\p{Cf}?)*\P{M}\p{M}*/u;

/**
 * Two characters for each name, and no two names the same. Where names begin alike, the second
 * is one that tells them apart. One Indic syllable is as wide as two, so it stands alone if it can.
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
