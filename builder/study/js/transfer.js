// All records as one file. This is a stored format: see docs/reference/progress.md.

import { Changes } from "./merge.js";
import { followed } from "./moves.js";
import { word } from "./site.js";
import { isObject, list, saveAll } from "./store.js";

const FORMAT = "slm-book-progress";
const VERSION = 1;
const MEGABYTES = 20; // more than a browser's storage can fill
const RECORDS = 20_000;

/**
 * @param {any} record
 * @returns {boolean}
 */
export function isSound(record) {
  if (!isObject(record)) return false;
  const { kind, page, name, value } = record;
  if (![kind, page, name].every((part) => typeof part === "string")) return false;
  if (!/^[\w-]+$/.test(kind) || page.includes("#") || !isObject(value)) return false;
  if (kind === "other") return value.kind !== "other" && isSound({ ...value, page });
  return kind !== "edit" || typeof value.code === "string";
}

export function exportText() {
  const records = list().filter(isSound);
  return `${JSON.stringify({ format: FORMAT, version: VERSION, records }, null, 1)}\n`;
}

/**
 * Merge a file into the store, whole or not at all.
 * @param {Blob} file
 * @throws {Error} with a message for the reader
 */
export async function importFile(file) {
  if (file.size > MEGABYTES * 1e6) throw new Error(word("fileHuge", MEGABYTES, RECORDS));
  const records = parse(await file.arrayBuffer());
  const changes = new Changes().merge(records.map(followed));
  saveAll([...changes.records.values()]);
  return changes;
}

/** @param {ArrayBuffer} bytes */
function parse(bytes) {
  let data;
  try {
    data = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    throw new Error(word("fileUnreadable"));
  }
  if (data?.format !== FORMAT)
    throw new Error(word(data?.nbformat ? "fileNotebook" : "fileForeign"));
  const { version, records } = data;
  if (Number.isInteger(version) && version > VERSION) throw new Error(word("fileNewer", version));
  if (version !== VERSION || !Array.isArray(records)) throw new Error(word("fileUnreadable"));
  if (records.length > RECORDS) throw new Error(word("fileHuge", MEGABYTES, RECORDS));
  const bad = records.findIndex((record) => !isSound(record));
  if (bad >= 0) throw new Error(word("fileDamaged", bad + 1));
  return records;
}
