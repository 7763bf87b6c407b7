// What the build told this page.

/**
 * @typedef {object} Entry A page of the menu.
 * @property {string} name Its file name without `.md`, the same in both languages.
 * @property {string} url From the site's top.
 * @property {string} title
 * @property {string[]} [sections] The anchors of those before the exercises, if it is a chapter.
 * @property {Record<string, string>} [tasks] The version of each part that can be passed, by id.
 *
 * @typedef {Record<string, Record<string, {anchor: string, title: string}>>} Titles Those of the
 * boxes, by page and then by the id of a part.
 */

const script = /** @type {HTMLScriptElement} */ (document.getElementById("study-script"));

/** @type {{words: Record<string, string>, pages: Entry[], titles?: Titles}} */
const { words, pages, titles = {} } = /** @type {any} */ (window).bookStudy;

export { pages, titles };

/** This page's name, such as methods/svm. */
export const pageName = script.dataset.page ?? "";

/**
 * The old page and the new page of each move, and its anchors if it concerns this page.
 * @type {[string, string, string[]][]}
 */
export const moves = JSON.parse(script.dataset.moves ?? "[]");

/** The site's top. */
export const siteUrl = new URL("../..", script.src);

/** @param {unknown} name */
export const entryOf = (name) => pages.find((entry) => entry.name === name);

/**
 * The address of a page, or of a place in it. On a disk, a folder would open as a list of files.
 * @param {Entry} entry
 */
export function linkTo(entry, anchor = "") {
  const url = new URL(entry.url, siteUrl);
  if (url.protocol === "file:" && url.pathname.endsWith("/")) url.pathname += "index.html";
  url.hash = anchor;
  return url.href;
}

/**
 * A phrase of words/*.yml in the page's language, with a value for each {}.
 * @param {string} key
 * @param {...(string | number)} values
 */
export function word(key, ...values) {
  return words[key].replace(/{}/g, () => String(values.shift() ?? ""));
}
