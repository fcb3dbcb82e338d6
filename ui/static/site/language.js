// The page's language. The server embeds the translations that the page's scripts use.

/** @typedef {Record<string, string | number>} Values for `%(name)s`; numbers are formatted */

export const language = globalThis.document?.documentElement.lang ?? "en-gb";

const holders = globalThis.document?.querySelectorAll("[data-messages]") ?? [];
/** @type {Record<string, string | string[]>} */
const messages = Object.assign({}, ...[...holders].map((each) => JSON.parse(each.innerHTML)));

/** The catalogue's plural rule: the index of the form for each count from 0 to 199. */
const pluralForms = holders[0]?.getAttribute("data-plural-forms") ?? "";

/** @param {number} count */
const pluralForm = (count) => Number(pluralForms[count < 200 ? count : 100 + (count % 100)]);

/** @type {(value: number, options?: Intl.NumberFormatOptions) => string} */
export const number = (value, options) => value.toLocaleString(language, options);

/** @param {string[]} items joined as "a, b and c" */
export const listOf = (items) => new Intl.ListFormat(language).format(items);

/** @type {(text: string, values: Values) => string} */
const fill = (text, values) =>
  text.replace(/%\((\w+)\)s/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? number(value) : value;
  });

/**
 * @param {string} message
 * @param {Values} values
 */
export function gettext(message, values = {}) {
  return fill([messages[message] ?? message].flat()[0], values);
}

/**
 * The context distinguishes two messages that have the same English text.
 * @param {string} context
 * @param {string} message
 * @param {Values} values
 */
export function pgettext(context, message, values = {}) {
  return fill([messages[`${context}\x04${message}`] ?? message].flat()[0], values);
}

/**
 * Picks the plural form for `count`, which also fills `%(count)s`.
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Values} values
 */
export function ngettext(one, many, count, values = {}) {
  const form = messages[one]?.[pluralForm(count)];
  return fill(form ?? (count === 1 ? one : many), { count, ...values });
}
