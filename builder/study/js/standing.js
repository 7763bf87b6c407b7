// How far the reader has got in a chapter.

import { element } from "./dom.js";
import { word } from "./site.js";
import { load, onChange } from "./store.js";

/** @import {Entry} from "./site.js" */

/**
 * Whether a part was passed. It is undefined if untried, or if the book has changed its answer
 * or its tests.
 * @param {Entry} entry
 * @param {string} id
 * @returns {boolean | undefined}
 */
export function verdict({ name, tasks = {} }, id) {
  const cell = id.replace(/^cell-/, "");
  const record = load(cell === id ? "answer" : "check", name, cell);
  return record?.version === tasks[id] ? record.passed : undefined;
}

/** @param {Entry} entry */
export function standing(entry) {
  const { name, sections = [], tasks = {} } = entry;
  const ids = Object.keys(tasks);
  const read = sections.filter((section) => load("read", name, section)).length;
  const passed = ids.filter((id) => verdict(entry, id) === true).length;
  const failed = ids.filter((id) => verdict(entry, id) === false);
  const begun = read + passed + failed.length > 0;
  return { read, sections: sections.length, passed, tasks: ids.length, failed, begun };
}

/**
 * A sign that a screen reader, or a pointer resting on it, puts into words.
 * @param {string} className
 * @param {string} title
 */
const sign = (className, title, text = "") =>
  element("span", { className, title, role: "img", ariaLabel: title }, text);

/** A circle that fills as the sections are read. @param {{read: number, sections: number}} counts */
export function readSign({ read, sections }) {
  const whole = read === sections;
  const title = whole ? word("readAll") : word("readSome", read, sections);
  const made = sign(whole ? "study-read whole" : "study-read", title);
  made.style.setProperty("--read", `${(100 * read) / sections}%`);
  return made;
}

/** @param {{passed: number, tasks: number}} counts */
export function passedSign({ passed, tasks }) {
  const className = passed === tasks ? "study-passed whole" : "study-passed";
  return sign(className, word("passedSome", passed, tasks), `${passed}/${tasks}`);
}

/**
 * Draw now, and once after each run of changes to what it shows.
 * @param {() => void} draw
 */
export function keepDrawn(draw) {
  let timer = 0;
  onChange(({ kind }) => {
    if (kind === "place" || kind === "last") return;
    clearTimeout(timer);
    timer = setTimeout(draw, 50);
  });
  draw();
}
