// @ts-check
// Sentences in the page's language. In English there is no catalogue to load, and each is its own code.
// A call among the values of another is not found for translation, so give it a name first.

/** @typedef {Record<string, unknown>} Values */
/**
 * @typedef {object} Catalogue Django's.
 * @property {(code: string) => string} gettext
 * @property {(context: string, code: string) => string} pgettext
 * @property {(one: string, many: string, count: number) => string} ngettext
 */

const page = /** @type {{ django?: Catalogue }} */ (globalThis);

/** @type {(sentence: string, values: Values) => string} */
const filled = (sentence, values) => sentence.replace(/%\((\w+)\)s|%%/g, (_, name) => (name ? `${values[name]}` : "%"));

/** @type {(code: string, values?: Values) => string} */
export const phrase = (code, values = {}) => filled(page.django?.gettext(code) ?? code, values);

/**
 * For English that has two meanings. It is found for translation by the same name as Python's.
 * @type {(context: string, code: string, values?: Values) => string}
 */
export const phrase_in = (context, code, values = {}) => filled(page.django?.pgettext(context, code) ?? code, values);

/**
 * The number is `%(count)s`.
 * @type {(one: string, many: string, count: number, values?: Values) => string}
 */
export const counted = (one, many, count, values) =>
  filled(page.django?.ngettext(one, many, count) ?? (count === 1 ? one : many), { count, ...values });

/**
 * In the browser's own dialect of the page's language, if it has one, which knows whether clocks there run to 24.
 * @type {(moment: Date) => string}
 */
export function timeOf(moment) {
  const { lang } = document.documentElement;
  return moment.toLocaleTimeString(navigator.languages.find((each) => each.startsWith(lang)) ?? lang, {
    timeStyle: "short",
  });
}
