// The reader's records, in localStorage. This is a stored format: see docs/reference/progress.md.

import { button, element } from "./dom.js";
import { siteUrl, word } from "./site.js";

/**
 * @typedef {Record<string, any>} Value
 * @typedef {{kind: string, page: string, name: string}} Address
 * @typedef {Address & {value: Value}} Stored
 */

const KEY = /^slm-book:([\w-]+):1:([^#]*)#([\s\S]*)$/;
const SITE = siteUrl.pathname;
/** What mere reading stores. A warning on every page would be worse than the loss. */
const UNASKED = ["place", "last", "read"];

/** What the browser refused to store. It lasts as long as the page. @type {Map<string, string>} */
const unsaved = new Map();
/** @type {((address: Address, elsewhere: boolean) => void)[]} */
const listeners = [];

/** @type {(address: Address) => string} */
export const keyOf = ({ kind, page, name }) => `slm-book:${kind}:1:${SITE}${page}#${name}`;

/** @type {(value: unknown) => value is Value} */
export const isObject = (value) => Object.prototype.toString.call(value) === "[object Object]";

/**
 * @param {string} kind
 * @param {string} page
 * @param {string} name
 * @returns {Value | undefined}
 */
export function load(kind, page, name) {
  const key = keyOf({ kind, page, name });
  try {
    const value = JSON.parse(unsaved.get(key) ?? localStorage.getItem(key) ?? "");
    return isObject(value) ? value : undefined;
  } catch {
    return undefined; // there is none, or the browser forbids storage
  }
}

/**
 * Store a record with the time, or with no value remove it. If the browser refuses, the reader is
 * told, and the result is false.
 * @param {string} kind
 * @param {string} page
 * @param {string} name
 * @param {Value} [value]
 */
export function save(kind, page, name, value) {
  const key = keyOf({ kind, page, name });
  const text = value ? JSON.stringify({ ...value, time: Date.now() }) : "";
  try {
    write(key, text);
    unsaved.delete(key);
  } catch (error) {
    if (!unsaved.has(key) && !UNASKED.includes(kind)) warn(error);
    unsaved.set(key, text);
  }
  for (const listener of listeners) listener({ kind, page, name }, false);
  return !unsaved.has(key);
}

/**
 * Store or remove these records as they are: all of them, or if the browser refuses, none.
 * @param {(Address & {value?: Value})[]} records
 * @throws {Error} with a message for the reader
 */
export function saveAll(records) {
  /** @type {[string, string][]} */
  const before = [];
  try {
    for (const record of records) {
      const key = keyOf(record);
      const old = localStorage.getItem(key) ?? "";
      write(key, record.value ? JSON.stringify(record.value) : "");
      before.push([key, old]);
    }
  } catch (error) {
    for (const [key, old] of before.reverse()) write(key, old);
    throw new Error(word(isFull(error) ? "noRoom" : "noStorage"));
  }
  for (const record of records) unsaved.delete(keyOf(record));
  for (const record of records) for (const listener of listeners) listener(record, false);
}

/** Tell the reader now if the browser would refuse to store their work. */
export function checkStorage() {
  try {
    write("slm-book:trial", " ".repeat(1000));
    write("slm-book:trial", "");
  } catch (error) {
    warn(error);
  }
}

/**
 * This site's records: all, those of a kind, or those of a kind on a page.
 * @param {string} [kind]
 * @param {string} [page]
 * @returns {Stored[]}
 */
export function list(kind, page) {
  const keys = [...new Set([...storedKeys(), ...unsaved.keys()])].sort();
  // Another copy of the book may lie in a folder of this one. Its `last` record gives it away.
  const below = keys.flatMap((key) => /^slm-book:last:1:(.*\/)#$/.exec(key)?.[1] ?? []);
  const copies = below.filter((path) => path.length > SITE.length);
  return keys.flatMap((key) => {
    const at = addressOf(key);
    if (at && copies.some((path) => (SITE + at.page).startsWith(path))) return [];
    if (!at || at.kind !== (kind ?? at.kind) || at.page !== (page ?? at.page)) return [];
    const value = load(at.kind, at.page, at.name);
    return value ? [{ ...at, value }] : [];
  });
}

/** @param {(typeof listeners)[0]} listener Told of each change, by this tab or `elsewhere`. */
export function onChange(listener) {
  listeners.push(listener);
}

/** @type {(key: string, text: string) => void} */
const write = (key, text) =>
  text ? localStorage.setItem(key, text) : localStorage.removeItem(key);

function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** @param {string | null} key */
function addressOf(key) {
  const [, kind, path, name] = KEY.exec(key ?? "") ?? [];
  return path?.startsWith(SITE) ? { kind, page: path.slice(SITE.length), name } : undefined;
}

/** @param {unknown} error */
const isFull = (error) => /** @type {Error} */ (error).name === "QuotaExceededError";

/** @param {unknown} error */
function warn(error) {
  if (document.querySelector(".study-notice[role=alert]")) return;
  const text = element("span", {}, word(isFull(error) ? "storageFull" : "storageForbidden"));
  const notice = element("div", { className: "study-notice", role: "alert" }, text);
  notice.append(button(word("dismiss"), () => notice.remove()));
  document.body.append(notice);
}

addEventListener("storage", ({ key }) => {
  const address = addressOf(key);
  if (address) for (const listener of listeners) listener(address, true);
});

// A page that Back brings out of the browser's cache has missed these events, and would write its
// old text over the new.
const snapshot = () => new Map(storedKeys().map((key) => [key, localStorage.getItem(key)]));
let left = new Map();
addEventListener("pagehide", () => {
  left = snapshot();
});
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  const now = snapshot();
  for (const key of new Set([...left.keys(), ...now.keys()])) {
    if (left.get(key) !== now.get(key)) dispatchEvent(new StorageEvent("storage", { key }));
  }
});
