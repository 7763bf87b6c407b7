// Questions that need no Python: keep the reader's answers, and check those that carry no points.

import { all, button, element } from "./dom.js";
import { addInputs, hasChoices, inputsOf, read, write } from "./question_inputs.js";
import { judge, readings } from "./question_numbers.js";
import { printKeysLast } from "./question_print.js";
import { pageName, word } from "./site.js";
import { load, onChange, save } from "./store.js";

/** Every other outcome is a message, and no mark. @type {Record<string, boolean | undefined>} */
const VERDICTS = { answerRight: true, answerWrong: false, oneMore: false };

export function startQuestions() {
  const parts = all("article .answers[data-question]");
  for (const part of parts) new Part(part).restore();
  if (parts.length) printKeysLast(parts);
}

/**
 * Its record has the `value` in the inputs. The last verdict is `passed`, given on the value
 * `checked` when the question had that `version`.
 */
class Part {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.name = root.dataset.question ?? "";
    this.kind = root.dataset.kind;
    this.version = root.dataset.version; // which only a part that the page checks has
    this.status = element("span", { className: "status", role: "status" });
    this.reasons = all(".why", root);
    this.isOpen = false;
    this.reveal = button("", () => this.toggle(), "study-button reveal-key");
    this.ownMark = element("p", { className: "actions", hidden: true });
    addInputs(root);
    this.addActions();
    root.addEventListener("input", ({ target }) => {
      if (inputsOf(root).some((input) => input === target)) this.edit();
    });
    onChange(({ kind, page, name }, elsewhere) => {
      if (elsewhere && kind === "answer" && page === pageName && name === this.name) this.restore();
    });
  }

  addActions() {
    const actions = element("p", { className: "actions" }, this.status);
    const folded = this.root.querySelector(".answer-key");
    this.root.insertBefore(actions, folded);
    if (!this.version) return;
    const key = element("div", { className: "answer-key", ariaLive: "polite" }, ...this.reasons);
    folded?.replaceWith(key);
    actions.prepend(this.reveal);
    if (this.kind === "written") {
      const marks = [true, false].map((passed) =>
        button(word(passed ? "hadThat" : "retryLater"), () => this.mark(passed)),
      );
      this.ownMark.append(...marks);
      this.root.append(this.ownMark);
      return;
    }
    actions.prepend(button(word("checkAnswer"), () => this.check(), "study-button check-answer"));
    for (const input of inputsOf(this.root)) {
      input.addEventListener("keydown", (e) => e.key === "Enter" && !e.isComposing && this.check());
    }
  }

  get record() {
    return load("answer", pageName, this.name) ?? {};
  }

  /** @param {object} changes */
  store(changes) {
    // A draft has a version too, by which moves.js finds its exercise.
    /** @type {Record<string, unknown>} */
    const { text: _, written: __, ...kept } = { version: this.version, ...this.record };
    const written = this.kind === "written" ? { written: true } : {};
    save("answer", pageName, this.name, { ...kept, ...read(this.root), ...written, ...changes });
  }

  restore() {
    const { value, text, checked, passed, version } = this.record;
    const stored = typeof value === "string" ? value : "";
    write(this.root, text !== undefined && !hasChoices(this.root) ? "" : stored);
    const isLost = read(this.root).value !== stored;
    const wasChecked = Boolean(this.version) && checked === stored;
    if (isLost || (stored && wasChecked && version !== this.version))
      this.say(word("changedSince"));
    else if (wasChecked && this.kind === "written") this.sayOwnMark(passed === true);
    else if (wasChecked && stored) this.sayVerdict();
    else if (this.version) this.say("");
    else this.sayReading();
    this.root.dispatchEvent(new Event("input", { bubbles: true }));
  }

  edit() {
    this.store({});
    // A message that waited for the field to lose the focus would move what is being tapped.
    const { value } = read(this.root);
    const isUnfinished = !readings(value).length && readings(`${value}1`).length;
    if (this.version || isUnfinished) this.say("");
    else this.sayReading();
  }

  check() {
    const passed = this.sayVerdict();
    if (passed !== undefined) this.keepVerdict(passed);
  }

  /** @param {boolean} passed */
  mark(passed) {
    this.keepVerdict(passed);
    this.sayOwnMark(passed);
  }

  /** @param {boolean} passed */
  keepVerdict(passed) {
    this.store({ passed, checked: read(this.root).value, version: this.version });
  }

  /** To look the answer up before passing puts a question among those to retry. */
  toggle() {
    this.isOpen = !this.isOpen;
    const { passed, version } = this.record;
    if (this.isOpen && this.kind !== "written" && !(passed && version === this.version)) {
      this.store({ passed: false, checked: undefined, version: this.version });
    }
    this.showReasons();
  }

  /** Return whether the answer is right, unless it cannot be marked. */
  sayVerdict() {
    const { value } = read(this.root);
    const [outcome, ...values] = hasChoices(this.root)
      ? this.judgeChoices()
      : this.judgeNumber(value);
    const passed = VERDICTS[outcome];
    this.say(word(outcome, ...values), passed);
    return passed;
  }

  judgeChoices() {
    const inputs = inputsOf(this.root);
    const isRight = (/** @type {Element} */ input) => Boolean(input.closest(".choice.right"));
    if (!inputs.some((input) => input.checked)) return ["chooseFirst"];
    if (inputs.some((input) => input.checked && !isRight(input))) return ["answerWrong"];
    return [inputs.every((input) => input.checked || !isRight(input)) ? "answerRight" : "oneMore"];
  }

  /** @param {string} typed */
  judgeNumber(typed) {
    const found = readings(typed).map(String);
    if (found.length !== 1) return [found.length ? "twoReadings" : "notANumber", ...found];
    const { answer, tolerance, percent } = this.root.dataset;
    const key = { answer: Number(answer), tolerance: Number(tolerance), percent: Boolean(percent) };
    return [judge(typed, key)];
  }

  /** Where nothing is checked, a student still needs to know how a number will be read. */
  sayReading() {
    const { value } = read(this.root);
    const found = readings(value).map((number) => String(Number(number.toPrecision(12))));
    if (this.kind !== "number" || !value.trim() || String(found) === value.trim()) this.say("");
    else this.say(word(["notANumber", "readAs"][found.length] ?? "twoReadings", ...found));
  }

  /** @param {boolean} passed */
  sayOwnMark(passed) {
    this.say(word(passed ? "markedRight" : "markedToRetry"), passed);
  }

  /** @param {string} text @param {boolean} [passed] */
  say(text, passed) {
    this.status.textContent = text;
    this.root.dataset.verdict = passed === undefined ? "" : passed ? "right" : "wrong";
    if (this.version) this.showReasons();
  }

  /** Those of the choices that were checked, that of a right number, or on request all. */
  showReasons() {
    const { verdict } = this.root.dataset;
    const inputs = inputsOf(this.root);
    this.reasons.forEach((reason, index) => {
      const isEarned = hasChoices(this.root)
        ? verdict && inputs[index].checked
        : verdict === "right" && this.kind === "number";
      reason.hidden = !(this.isOpen || isEarned);
    });
    const more = verdict === "right" && hasChoices(this.root) ? "explainAll" : "showAnswer";
    this.reveal.textContent = word(this.isOpen ? "hideAnswer" : more);
    this.reveal.setAttribute("aria-expanded", String(this.isOpen));
    this.reveal.hidden = !this.isOpen && this.reasons.every((reason) => !reason.hidden);
    this.ownMark.hidden = !this.isOpen;
  }
}
