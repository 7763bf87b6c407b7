// The page reference/progress: what to retry, each chapter's standing, and the file.

import { button, download, element } from "./dom.js";
import { CONTINUE } from "./reading.js";
import { linkTo, pages, word } from "./site.js";
import { keepDrawn, passedSign, readSign, standing } from "./standing.js";
import { checkStorage } from "./store.js";
import { exportText, importFile } from "./transfer.js";
import { partLink, versions } from "./versions.js";

export function startProgress() {
  const [retry, chapters, file, aside] = ["retry", "chapters", "file", "versions"].map((name) =>
    document.getElementById(`progress-${name}`),
  );
  if (!(retry && chapters && file && aside)) return;
  checkStorage();
  file.replaceChildren(...fileControls());
  keepDrawn(() => {
    retry.replaceChildren(...toRetry());
    chapters.replaceChildren(chapterTable());
    const cards = versions();
    aside.replaceChildren(...(cards.length ? cards : [nothing("versionsNone")]));
  });
}

/** @param {string} key */
const nothing = (key) => element("p", { className: "study-nothing" }, word(key));

function toRetry() {
  const lists = pages.flatMap((entry) => {
    const items = standing(entry).failed.map((id) => element("li", {}, partLink(entry.name, id)));
    const title = element("p", {}, element("strong", {}, entry.title));
    return items.length ? [title, element("ul", {}, ...items)] : [];
  });
  return lists.length ? lists : [nothing("retryNone")];
}

function chapterTable() {
  const rows = pages.flatMap((entry) => {
    const counts = standing(entry);
    const link = element("a", { href: linkTo(entry) + CONTINUE }, entry.title);
    const cells = [link, readSign(counts), counts.tasks ? passedSign(counts) : ""];
    return counts.begun ? [element("tr", {}, ...cells.map((cell) => element("td", {}, cell)))] : [];
  });
  if (!rows.length) return nothing("chaptersNone");
  const heads = ["headChapter", "headRead", "headPassed"].map((key) =>
    element("th", {}, word(key)),
  );
  const head = element("thead", {}, element("tr", {}, ...heads));
  return element("table", { className: "study-table" }, head, element("tbody", {}, ...rows));
}

function fileControls() {
  const status = element("p", { className: "study-status", role: "status" });

  /** @param {Blob} file */
  const take = async (file) => {
    try {
      const { records, setAside } = await importFile(file);
      const link = element("a", { href: "#other-versions" }, word("importedVersions", setAside));
      status.replaceChildren(word(records.size ? "imported" : "importedNothing"), " ");
      if (setAside) status.append(link);
      status.dataset.tone = "good";
    } catch (error) {
      status.replaceChildren(word("notImported", /** @type {Error} */ (error).message));
      status.dataset.tone = "bad";
    }
  };
  const give = () => {
    const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
    download(`slm-book-progress-${local.toISOString().slice(0, 10)}.json`, exportText());
  };

  const picker = element("input", { type: "file", hidden: true });
  picker.onchange = async () => {
    status.replaceChildren();
    for (const file of picker.files ?? []) await take(file);
    picker.value = ""; // so that the same file can be picked again
  };
  const buttons = [
    button(word("exportFile"), give),
    button(word("importFile"), () => picker.click()),
  ];

  // WeChat's browser saves no files.
  const area = element("textarea", { rows: 4, spellcheck: false, ariaLabel: word("asTextLabel") });
  const copy = () => {
    area.value = exportText();
    area.focus();
    area.setSelectionRange(0, area.value.length);
    status.replaceChildren(word(document.execCommand("copy") ? "textCopied" : "textSelected"));
    status.dataset.tone = "good";
  };
  const paste = button(word("importText"), () => take(new Blob([area.value])));
  const asText = element(
    "details",
    { className: "note" },
    element("summary", {}, word("asText")),
    element("p", {}, area),
    element("p", { className: "study-buttons" }, button(word("exportText"), copy), paste),
  );
  return [element("p", { className: "study-buttons" }, ...buttons, picker), status, asText];
}
