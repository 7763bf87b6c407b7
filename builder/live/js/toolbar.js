// The buttons beneath a cell's code.

import { button, copyText, element } from "./dom.js";
import { asset, page, runtime, word } from "./site.js";
import { Status } from "./status.js";

/** @param {import("./cell.js").Cell} cell */
export function addToolbar(cell) {
  const { name, hash, prelude, usesFiles } = cell.data;
  const status = new Status();
  const start = () => cell.run(status);
  const run = button("", () => (cell.busy ? cell.stop() : start()), "live-main");
  const check = button(word("check"), () => cell.run(status, { check: true }), "live-main");
  const edit = button(word("edit"), openEditor);
  const copy = Object.assign(button(word("copy"), copyScript), { title: word("copyTitle") });
  const reset = button(word("reset"), () => {
    cell.reset(status);
    run.focus();
  });
  const mark = element("span", { className: "live-mark" });
  const properties = { className: "live-only live-bar", role: "group" };
  const buttons = [run, ...(cell.tests ? [check] : []), edit, copy, reset];
  const label = word("cell", name);
  cell.block.append(
    element("div", { ...properties, ariaLabel: label }, ...buttons, status.line, mark),
  );

  async function openEditor() {
    if (!runtime) return status.fail({ kind: "unavailable" }, openEditor);
    status.say(word("loadingEditor"), "busy");
    const onEdit = (/** @type {string} */ code) => {
      cell.setEdit(code);
      if (!cell.busy && status.line.dataset.tone !== "bad") status.say("");
    };
    try {
      await cell.listing.edit(() => ({ code: cell.code, label, onEdit, onRun: start }));
      edit.hidden = true;
      status.say("");
    } catch {
      status.fail({ kind: "downloadFailed", detail: "editor.js" }, openEditor);
    }
  }

  function copyScript() {
    const files = usesFiles ? page.files : null;
    const unpacking = files ? `${files.unpacking.replace("ADDRESS", asset(files.archive))}\n` : "";
    // The line that names further packages stays the first.
    const script = `${prelude}${cell.code.trimEnd()}\n`;
    copyText(script.replace(/^(# Also needs:.*\n)?/, (first) => first + unpacking)).then(
      () => status.say(word("copied")),
      () => status.say(word("notCopied"), "bad"),
    );
  }

  function update() {
    const notes = {
      changed: cell.changed && !("stub" in cell.data.options),
      outdated: cell.changed && cell.edit && cell.edit.original !== hash,
      unsaved: cell.changed && cell.unsaved,
    };
    const keys = Object.entries(notes).flatMap(([key, holds]) => (holds ? [word(key)] : []));
    mark.textContent = keys.join(" ");
    run.textContent = word(cell.busy ? "stop" : "run");
    reset.hidden = !cell.changed && !cell.results.shown;
    cell.block.classList.toggle("live-changed", cell.changed);
  }

  cell.addEventListener("change", update);
  if (cell.edit && cell.edit.code !== cell.data.code) status.say(word("notRun"));
}
