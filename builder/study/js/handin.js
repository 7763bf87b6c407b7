// On a homework's page: who the student is, what is still unanswered, and the file to hand in.

import { all, button, download, element } from "./dom.js";
import { fileName, filled, loadNotebook } from "./handin_file.js";
import { printAnswer, printStudent } from "./handin_print.js";
import { answerOf } from "./question_inputs.js";
import { readings } from "./question_numbers.js";
import { pageName, word } from "./site.js";
import { load, onChange, save } from "./store.js";

/**
 * @typedef {object} Part What builder/site/homework.py says of each part of a question.
 * @property {string} id
 * @property {string} cell Its cell in the notebook.
 * @property {"choice" | "several" | "number" | "written" | "code"} kind
 * @property {number | null} points
 * @property {string} title
 * @property {string} stub
 *
 * @typedef {{script: string, parts: Part[]}} Homework
 */

export function startHandIn() {
  const data = document.getElementById("homework-data")?.textContent;
  const article = document.querySelector("article");
  if (data && article) new HandIn(JSON.parse(data), article).update();
}

class HandIn {
  /** @param {Homework} homework @param {HTMLElement} article */
  constructor({ script, parts }, article) {
    this.script = script;
    this.parts = parts;
    this.graded = parts.filter((part) => part.points !== null);
    this.name = field("name");
    this.number = field("number");
    this.missing = element("div");
    this.status = element("p", { className: "handin-status", role: "status" });
    this.saved = "";
    this.opening = this.introduce();
    const heading = article.querySelector("h1");
    if (heading) heading.after(this.opening);
    else article.prepend(this.opening);
    article.append(this.panel());
    for (const type of ["input", "book:edited"]) {
      article.addEventListener(type, () => this.update());
    }
    onChange(({ kind }) => kind === "student" && this.update());
    // Fetched as soon as work begins, it is there when the network no longer is.
    const early = () => loadNotebook(script).catch(() => {});
    article.addEventListener("focusin", early, { once: true });
  }

  introduce() {
    const total = this.graded.reduce((sum, part) => sum + (part.points ?? 0), 0);
    const link = element("a", { href: "#handin-panel" }, word("handInLink"));
    const text = word("handInOpening", Number(total.toFixed(6)));
    const opening = element("p", { className: "handin-opening" }, text, link);
    if (/MicroMessenger/.test(navigator.userAgent)) {
      opening.append(element("strong", {}, word("handInWeChat")));
    }
    return opening;
  }

  panel() {
    const labels = [
      element("label", {}, word("studentName"), this.name),
      element("label", {}, word("studentNumber"), this.number),
    ];
    return element(
      "section",
      { className: "handin" },
      element("h2", { id: "handin-panel" }, word("handIn")),
      element("div", { className: "handin-fields" }, ...labels),
      this.missing,
      button(word("handInSave"), () => this.save(), "study-button handin-save"),
      this.status,
    );
  }

  /** What goes into the notebook, by cell. */
  answers() {
    const student = [
      ["student-name", this.name.value],
      ["student-number", this.number.value],
    ];
    const given = [...student, ...this.parts.map((part) => [part.cell, answerTo(part)])];
    return /** @type {Record<string, string>} */ (Object.fromEntries(given));
  }

  update() {
    const doubts = this.graded.flatMap((part) => {
      const answer = answerTo(part);
      const link = element("a", { href: `#${part.id}` }, this.titleOf(part));
      if (!answer) return [element("li", {}, link)];
      const isUnreadable = part.kind === "number" && !readings(answer).length;
      return isUnreadable ? [element("li", {}, link, word("handInNoNumber"))] : [];
    });
    const count = word(doubts.length ? "handInMissing" : "handInComplete", doubts.length);
    const now = [element("p", {}, count), element("ul", {}, ...doubts), ...this.notHandedIn()];
    // Replacing a link that is being pressed would swallow the press.
    const shown = now.map((piece) => piece.outerHTML).join("");
    if (shown !== this.missing.innerHTML) this.missing.replaceChildren(...now);
    printStudent(this.opening, this.name.value, this.number.value);
    for (const part of this.parts) printAnswer(placeOf(part), part.kind, answerTo(part));
    const isStale = this.saved && this.saved !== JSON.stringify(this.answers());
    if (isStale) this.say(word("handInStale"), true);
  }

  /** Check uses a change to a given cell, but the grader will not. */
  notHandedIn() {
    const changed = all("article .cell[data-code]").filter(
      (block) => !this.parts.some((part) => part.id === block.id),
    );
    return changed.map(({ id }) => {
      const link = element("a", { href: `#${id}` }, id.replace("cell-", ""));
      return element("p", {}, word("handInGiven"), link);
    });
  }

  /** @param {Part} part */
  titleOf(part) {
    const fellows = this.graded.filter(({ title }) => title === part.title);
    return part.title + (fellows.length > 1 ? word("handInPart", fellows.indexOf(part) + 1) : "");
  }

  async save() {
    const empty = [this.name, this.number].find((input) => !input.value.trim());
    if (empty) {
      empty.focus();
      return this.say(word("handInWho"), true);
    }
    this.say(word("handInWaiting"));
    const notebook = await loadNotebook(this.script).catch(() => undefined);
    const answers = this.answers();
    const text = notebook && filled(notebook, answers);
    if (!text) return this.say(word(notebook ? "handInChanged" : "handInFailed"), true);
    const name = fileName(pageName, this.number.value, this.name.value);
    download(name, text, "application/octet-stream"); // Safari would add .json to a JSON file
    this.saved = JSON.stringify(answers);
    this.say(word("handInSaved", name));
  }

  /** @param {string} text */
  say(text, isBad = false) {
    if (this.status.textContent !== text) this.status.textContent = text;
    this.status.classList.toggle("bad", isBad);
  }
}

/** @param {"name" | "number"} name Of its record, which serves every homework. */
function field(name) {
  const input = element("input", { type: "text", maxLength: 100, spellcheck: false });
  input.autocomplete = name === "name" ? "name" : "off";
  const restore = () => {
    const value = load("student", "", name)?.value;
    input.value = typeof value === "string" ? value : "";
  };
  input.oninput = () => save("student", "", name, { value: input.value });
  onChange(({ kind }, elsewhere) => kind === "student" && elsewhere && restore());
  restore();
  return input;
}

/** A box has the id of its first part. @param {Part} part */
function placeOf({ id, kind }) {
  if (kind === "code") return /** @type {HTMLElement} */ (document.getElementById(id));
  return all("article .answers").filter((part) => part.dataset.question === id)[0];
}

/** As the page shows it, which storage may have refused. @param {Part} part */
function answerTo(part) {
  const place = placeOf(part);
  const stored = () => load("edit", pageName, part.id.replace("cell-", ""))?.code;
  const answer = part.kind === "code" ? (place.dataset.code ?? stored()) : answerOf(place);
  return typeof answer === "string" && ![part.stub.trim(), ""].includes(answer.trim())
    ? answer
    : "";
}
