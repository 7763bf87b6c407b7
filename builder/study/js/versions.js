// Work that no page shows: versions that an import set aside, and work on what this copy lacks.

import { button, element } from "./dom.js";
import { Changes, workIn } from "./merge.js";
import { entryOf, linkTo, titles, word } from "./site.js";
import { list, load, save, saveAll } from "./store.js";
import { isSound } from "./transfer.js";

/** @import {Stored, Value} from "./store.js" */

/** @type {(page: string, id: string) => string | undefined} */
function titleOf(page, id) {
  const title = titles[page]?.[id]?.title;
  return typeof title === "string" ? title : undefined;
}

/**
 * A link to a question or a cell, under the title of its box.
 * @param {string} page
 * @param {string} id
 */
export function partLink(page, id) {
  const [entry, title] = [entryOf(page), titleOf(page, id)];
  if (!entry || !title) {
    const name = id.replace(/^cell-/, "");
    return entry ? element("a", { href: linkTo(entry, id) }, name) : name;
  }
  const pieces = title.split(/(\\\(.+?\\\))/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    const formula = element("span", { className: "arithmatex" }, piece);
    Reflect.get(window, "typeset")(formula);
    return formula;
  });
  const { anchor } = titles[page][id];
  const parts = Object.keys(titles[page]).filter((other) => titles[page][other].anchor === anchor);
  if (parts.length > 1) pieces.push(word("whichPart", parts.indexOf(id) + 1));
  return element("a", { href: linkTo(entry, anchor) }, ...pieces);
}

export function versions() {
  const records = list().filter(isSound);
  const others = records.filter(({ kind }) => kind === "other").map(otherVersion);
  const strays = records.filter(isStray).map((record) => {
    const text = version(word("versionStray"), record.kind, record.value);
    return card(record, text, element("p", {}, discard(record)));
  });
  return [...others, ...strays];
}

/** An edit of a cell that is gone shows at the foot of its page. @param {Stored} record */
function isStray({ kind, page, name, value }) {
  if (kind === "edit") return !entryOf(page);
  // A page in Chinese alone is in the English menu, but its questions are not listed here.
  const isGone = !entryOf(page) || (page in titles && !titleOf(page, name));
  return kind === "answer" && value.written && value.value && isGone;
}

/** @param {Stored} other */
function otherVersion(other) {
  const { kind, name, value } = other.value;
  const record = { kind, page: other.page, name, value };
  const inUse = load(kind, other.page, name);
  const problem = element("span", { className: "study-status" });
  const use = () => {
    const changes = new Changes().use({ ...record, value: { ...value, time: Date.now() } });
    changes.set(other);
    try {
      saveAll([...changes.records.values()]);
    } catch (error) {
      problem.textContent = /** @type {Error} */ (error).message;
    }
  };
  const buttons = [button(word("versionUse"), use), discard(other), problem];
  return card(
    record,
    inUse ? version(word("versionInUse"), kind, inUse) : "",
    version(word("versionOther"), kind, value),
    element("p", { className: "study-buttons" }, ...buttons),
  );
}

/** @param {Stored} record */
const discard = ({ kind, page, name }) =>
  button(word("versionDiscard"), () => confirm(word("versionSure")) && save(kind, page, name));

/**
 * @param {Stored} record
 * @param {...(Node | string)} children
 */
function card({ kind, page, name }, ...children) {
  const title =
    kind === "student"
      ? [word("versionStudent")]
      : [
          entryOf(page)?.title ?? page,
          " · ",
          partLink(page, kind === "edit" ? `cell-${name}` : name),
        ];
  const heading = element("p", {}, element("strong", {}, ...title));
  return element("div", { className: "study-versions" }, heading, ...children);
}

/**
 * @param {string} label
 * @param {string} kind
 * @param {Value} value
 */
function version(label, kind, value) {
  const date = new Date(Number(value.time));
  const style = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
  const when = date.getTime() ? date.toLocaleString(document.documentElement.lang, style) : "";
  const text = typeof value.text === "string" ? value.text : workIn(kind, value);
  const className = kind === "edit" ? "study-work study-code" : "study-work";
  return element(
    "div",
    {},
    element("small", {}, when ? `${label} · ${when}` : label),
    element("div", { className, tabIndex: 0 }, text),
  );
}
