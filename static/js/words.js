// @ts-check
// Sentences in the page's language. In English there is no catalogue to load, and each is its own code.

/** @typedef {Record<string, unknown>} Values */
/** @typedef {{ gettext(code: string): string, ngettext(one: string, many: string, count: number): string }} Catalogue */

const page = /** @type {{ django?: Catalogue }} */ (globalThis);

/** @type {(sentence: string, values: Values) => string} */
const filled = (sentence, values) => sentence.replace(/%\((\w+)\)s/g, (_, name) => `${values[name]}`);

/** @type {(code: string, values?: Values) => string} */
export const phrase = (code, values = {}) => filled(page.django?.gettext(code) ?? code, values);

/**
 * The number is `%(count)s`.
 * @type {(one: string, many: string, count: number, values?: Values) => string}
 */
export const counted = (one, many, count, values) =>
  filled(page.django?.ngettext(one, many, count) ?? (count === 1 ? one : many), { count, ...values });
