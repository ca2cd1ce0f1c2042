// Words in the page's language. Django's catalogue for it has loaded by now, unless it is English.

/** @typedef {Record<string, string | number>} Values For each `%(name)s`. */

/** @type {Record<"gettext" | "ngettext" | "pgettext", (...of: (string | number)[]) => string> | undefined} */
const catalogue = Reflect.get(globalThis, "django");

/** For `Intl`. */
export const language = globalThis.document?.documentElement.lang || "en";

/** @param {string} text @param {Values} values */
const fill = (text, values) => text.replace(/%\((\w+)\)s/g, (_, name) => String(values[name]));

/** @param {string} text @param {Values} values */
export const _ = (text, values = {}) => fill(catalogue?.gettext(text) ?? text, values);

/** @param {string} context @param {string} text @param {Values} values */
export const pgettext = (context, text, values = {}) =>
  fill(catalogue?.pgettext(context, text) ?? text, values);

/** The count is `%(count)s`. @param {string} one @param {string} many @param {number} count @param {Values} values */
export const ngettext = (one, many, count, values = {}) =>
  fill(catalogue?.ngettext(one, many, count) ?? (count === 1 ? one : many), { count, ...values });

/** A place in a ranking, as in games/web/languages.py. @param {number} n */
export function ordinal(n) {
  const last = [11, 12, 13].includes(n % 100) ? 0 : n % 10;
  if (n === 1) return pgettext("place", "1st");
  if (last === 1) return pgettext("place: 21, 31 and so on", "%(n)sst", { n });
  if (last === 2) return pgettext("place", "%(n)snd", { n });
  return last === 3 ? pgettext("place", "%(n)srd", { n }) : pgettext("place", "%(n)sth", { n });
}
