// Records and old links follow what the author has moved to another page or number.

import { Changes } from "./merge.js";
import { entryOf, linkTo, moves, pageName } from "./site.js";
import { keyOf, list, saveAll } from "./store.js";

/** @import {Stored} from "./store.js" */

/** @type {(page: string, anchor: string) => string | undefined} */
const newPage = (page, anchor) =>
  moves.find(([old, , anchors]) => old === page && anchors.includes(anchor))?.[1];

/**
 * An exercise's number changes when it moves, or when one above it does, so its answer goes to the
 * part that has its version. Failing that, the number counts only if the whole page was renamed.
 * @param {Stored} record
 */
function newExercise({ page, name, value }) {
  const heirs = moves.filter(([old]) => old === page).map(([, heir]) => heir);
  const alike = [page, ...heirs].flatMap((each) =>
    Object.entries(entryOf(each)?.tasks ?? {})
      .filter(([id, version]) => id.startsWith("exercise-") && version === value.version)
      .map(([id]) => ({ page: each, name: id })),
  );
  if (alike.length === 1) return alike[0];
  return { page: heirs.length === 1 && !entryOf(page) ? heirs[0] : page, name };
}

/** A record at its present address. @param {Stored} record */
export function followed(record) {
  const { kind, page, name } = record;
  if (kind === "answer" && name.startsWith("exercise-"))
    return { ...record, ...newExercise(record) };
  const anchor = ["edit", "check"].includes(kind) ? `cell-${name}` : name;
  return { ...record, page: newPage(page, anchor) ?? page };
}

export function moveRecords() {
  const changes = new Changes();
  const moving = list().filter((record) => keyOf(followed(record)) !== keyOf(record));
  for (const record of moving) changes.set(record); // first, since one may take another's place
  changes.merge(moving.map(followed));
  try {
    saveAll([...changes.records.values()]);
  } catch {
    // The storage is full. They stay where they were, and are shown there as work without a place.
  }
}

export function followLink() {
  const anchor = location.hash.slice(1);
  const entry = entryOf(newPage(pageName, anchor));
  if (entry) location.replace(linkTo(entry, anchor));
}
