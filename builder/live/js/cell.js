// One cell: its present code, the reader's edit of it, and its runs. It fires "change" and "ran".

import { button, element } from "./dom.js";
import { loadEdit, saveEdit } from "./edits.js";
import { Listing } from "./listing.js";
import * as python from "./python.js";
import { Results } from "./results.js";
import { page, word } from "./site.js";

/** @import {Status} from "./status.js" */
/** @import {CellData, Code, Request, Result} from "./types.js" */

export class Cell extends EventTarget {
  /** @type {(() => Promise<unknown>) | undefined} what to do once the present run has ended */
  #next;
  #resets = 0;
  busy = false;
  unsaved = false;

  /**
   * @param {CellData} data
   * @param {HTMLElement} block The built listing.
   * @param {Cell[]} all The page's cells, in order.
   */
  constructor(data, block, all) {
    super();
    this.data = data;
    this.block = block;
    this.all = all;
    this.code = data.code;
    this.edit = loadEdit(data.name);
    this.listing = new Listing(block, data.code);
    this.results = new Results(data.name, block.closest("details.code") ?? block);
  }

  get changed() {
    return this.code !== this.data.code;
  }

  /** The cells that show this one's results. */
  get followers() {
    return this.all.filter((cell) => this.data.drawnBy.includes(cell.data.name));
  }

  get tests() {
    return page.cells.find((cell) => cell.options.tests === this.data.name);
  }

  /** Take up the stored edit, at the start or when another tab has changed it. */
  restore() {
    this.edit = loadEdit(this.data.name);
    this.setCode(this.edit?.code ?? this.data.code);
  }

  /** @param {string} code Not stored: a knob's position lasts only as long as the page. */
  setCode(code) {
    this.code = code;
    this.listing.show(code);
    this.#notify();
  }

  /** @param {string} code */
  setEdit(code, original = this.edit?.original ?? this.data.hash) {
    this.code = code;
    this.edit = this.changed ? { code, original } : undefined;
    this.unsaved = !saveEdit(this.data.name, this.edit);
    this.#notify();
  }

  /** @param {Status} status */
  reset(status) {
    const { edit, code } = this;
    this.setEdit(this.data.code);
    this.listing.show(this.code);
    this.#next = undefined;
    for (const cell of [this, ...this.followers]) {
      cell.#resets++;
      cell.results.reset();
      cell.#notify();
    }
    if (!edit) return status.say("");
    const undo = () => {
      this.setEdit(code, edit.original);
      this.listing.show(code);
      status.say("");
    };
    status.say(word("wasReset"), "", button(word("undo"), undo));
  }

  /**
   * Run the cell, then those that show its results.
   * @param {Status} status
   * @param {{check?: boolean, quiet?: boolean}} how A quiet cell runs only as their need.
   */
  run(status, how = {}) {
    return this.#whenFree(async () => {
      const cells = [...(how.quiet ? [] : [this]), ...(how.check ? [] : this.followers)];
      const used = new Set();
      for (const cell of cells) {
        const result = await cell.#runAlone(status, how.check, () => this.run(status, how));
        if (!result) return;
        if (result.error || result.cutOff || result.failedCase) return cell.#blame(result, status);
        for (const name of result.used) used.add(name);
      }
      if (how.check) return status.say(word("passed"), "good");
      const others = this.all.filter((c) => c !== this && c.changed && used.has(c.data.name));
      const names = others.map((cell) => cell.data.name).join(", ");
      const figure = cells.map((cell) => cell.results.figure).find(Boolean);
      const far = figure && !figure.contains(status.line);
      const link = far ? [element("a", { href: `#${figure.id}` }, word("seeFigure"))] : [];
      status.say(names ? word("withChanges", names) : word("done"), "", ...link);
    });
  }

  /**
   * List the columns of the CSV file that the cell reads.
   * @param {Status} status
   * @param {() => unknown} retry
   */
  async columns(status, retry) {
    const result = await this.#ask({ ...this.#request(), columns: true }, status, retry);
    if (result?.error) {
      await this.results.show(result);
      this.#blame(result, status);
    }
    return result?.columns;
  }

  /** @param {() => Promise<unknown>} task Of those that arrive during a run, the last is done. */
  async #whenFree(task) {
    this.#next = task;
    if (this.busy) return;
    this.busy = true;
    this.#notify();
    while (this.#next) {
      const next = this.#next;
      this.#next = undefined;
      await next();
    }
    this.busy = false;
    this.#notify();
  }

  stop() {
    for (const cell of this.all) cell.#next = undefined;
    python.stop();
  }

  /**
   * @param {Status} status
   * @param {boolean | undefined} check
   * @param {() => unknown} retry
   */
  async #runAlone(status, check, retry) {
    const request = this.#request();
    if (check && this.tests) request.cells.push(codeOf(this.tests));
    const result = await this.#ask(request, status, retry);
    if (result) await this.results.show(result);
    this.#notify();
    if (result) this.dispatchEvent(new Event("ran"));
    return result;
  }

  /**
   * @param {Request} request
   * @param {Status} status
   * @param {() => unknown} retry
   */
  async #ask(request, status, retry) {
    const resets = this.#resets;
    const outcome = await python.run(request, (progress) => {
      status.report(progress);
      if (progress.kind === "running") this.results.begin();
      if (progress.kind === "lines" && resets === this.#resets) this.results.add(progress.text);
    });
    if (outcome.kind !== "result") status.fail(outcome, retry);
    else if (resets === this.#resets) return outcome.result;
    else if (status.line.dataset.tone === "busy") status.say("");
  }

  /** @returns {Request} */
  #request() {
    const cells = this.all.map(({ data, code }) => codeOf({ ...data, code }));
    const index = this.all.indexOf(this);
    const { labels, language } = page;
    return { earlier: cells.slice(0, index), cells: [cells[index]], labels, language };
  }

  /**
   * @param {Result} result
   * @param {Status} status
   */
  #blame({ error = "", cutOff, failedCase }, status) {
    const cause = error.match(/^\S.*/m)?.[0] ?? "";
    const { raises } = this.data.options;
    if (cutOff) status.say(word("cutOff"), "bad");
    else if (failedCase) status.say(word("failed", failedCase), "bad");
    else if (raises && cause.split(":")[0].endsWith(raises)) status.say(word("done"));
    else status.say(word("error", cause.slice(0, 300)), "bad");
  }

  #notify() {
    this.dispatchEvent(new Event("change"));
  }
}

/** @type {(cell: Code) => Code} */
const codeOf = ({ name, code, options }) => ({ name, code, options });
