// Show what a run gave in place of the built output and figure. All of it is text or an image.

import { element, setReplaced } from "./dom.js";
import { word } from "./site.js";

/** @import {Figure, Result} from "./types.js" */

export class Results {
  #lines = "";
  #frame = -1;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  shown = false;

  /**
   * @param {string} name The cell's.
   * @param {Element} after What its output follows.
   */
  constructor(name, after) {
    this.builtOutput = document.querySelector(`[data-output="${name}"]`);
    /** @type {HTMLImageElement | null} */
    this.builtImage = document.querySelector(`img[data-figure="${name}"]`);
    this.figure = this.builtImage?.closest("figure");
    this.builtSlider = this.figure?.querySelector(".slider");
    this.output = element("div", { className: "live-only live-output" });
    this.output.dataset.liveOutput = name;
    this.picture = element("span", { className: "live-only live-picture" });
    (this.builtOutput ?? after).after(this.output);
    (this.builtImage ?? this.output).after(this.picture);
  }

  begin() {
    this.#lines = "";
  }

  /** @param {string} lines Printed by a run that is still going. */
  add(lines) {
    this.#lines += lines;
    // A quick run ends first, so that the page changes once.
    this.#timer ??= setTimeout(() => this.#showLines(), 400);
  }

  #showLines() {
    this.#timer = undefined;
    if (this.#lines) this.#setOutput(printed(this.#lines));
  }

  /** @param {Result} result */
  async show({ text, table, comparison, error, figures }) {
    this.begin();
    const picture = await this.#pictureOf(figures);
    const parts = table ? [tableOf(table)] : printed(text);
    if (comparison) parts.push(...printed(comparison, "live-comparison"));
    if (error) parts.push(...printed(error, "live-traceback"));
    this.#setOutput(parts);
    // After an error the last figure stays, faded, so that the knobs beneath it do not jump.
    this.figure?.classList.toggle("live-stale", Boolean(error));
    if (!error || !this.figure) this.#setPicture(picture, true);
  }

  reset() {
    this.begin();
    this.#setOutput([]);
    this.#setPicture([], false);
    this.figure?.classList.remove("live-stale");
    setReplaced(this.builtOutput, false);
    this.shown = false;
  }

  /** @param {HTMLElement[]} parts */
  #setOutput(parts) {
    this.output.replaceChildren(...parts);
    for (const part of parts) {
      const scrolls = part.scrollHeight > part.clientHeight || part.scrollWidth > part.clientWidth;
      if (scrolls) part.tabIndex = 0;
    }
    setReplaced(this.builtOutput, true);
    this.shown = true;
  }

  /**
   * @param {HTMLElement[]} parts
   * @param {boolean} replaced
   */
  #setPicture(parts, replaced) {
    this.picture.replaceChildren(...parts);
    setReplaced(this.builtImage, replaced);
    setReplaced(this.builtSlider, replaced);
  }

  /** @param {Figure[]} figures */
  async #pictureOf(figures) {
    if (!figures.length) return [];
    const image = element("img", {
      className: "plot",
      alt: this.builtImage?.alt ?? word("figure"),
    });
    const readout = element("span");
    const built = this.builtSlider?.querySelector("input");
    const start = this.#frame < 0 ? (built?.value ?? "0") : `${this.#frame}`;
    const input = element("input", { type: "range", max: `${figures.length - 1}`, value: start });
    const showFrame = () => {
      const { svg, label, width, height } = figures[input.valueAsNumber];
      Object.assign(image, { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, width, height });
      readout.textContent = input.ariaValueText = label || `${input.valueAsNumber + 1}`;
    };
    input.oninput = () => {
      this.#frame = input.valueAsNumber;
      showFrame();
    };
    showFrame();
    await image.decode().catch(() => {}); // so that it does not blink
    if (figures.length === 1) return [image];
    const name = built?.parentElement?.textContent?.trim() || word("frame");
    const label = element("label", {}, `${name} `, input);
    return [image, element("span", { className: "slider" }, label, " ", readout)];
  }
}

/**
 * @param {string} text
 * @returns {HTMLElement[]}
 */
function printed(text, className = "") {
  // A progress bar redraws its line after each carriage return; the last state stays.
  const lines = text.split(/\r?\n/).map((line) => line.slice(line.lastIndexOf("\r") + 1));
  const kept = lines.join("\n").trimEnd();
  return kept ? [element("div", { className: `live-text ${className}` }, kept)] : [];
}

/** @param {string[][]} table */
function tableOf([header, ...rows]) {
  /** @param {number} column */
  const isNumeric = (column) => rows.every((row) => /^[-−+]?(\.?\d|inf|nan|$)/.test(row[column]));
  const classes = header.map((_, column) => (isNumeric(column) ? "live-number" : ""));
  /** @type {(entries: string[], tag: "th" | "td") => HTMLElement} */
  const row = (entries, tag) =>
    element(
      "tr",
      {},
      ...entries.map((text, i) => element(text ? tag : "td", { className: classes[i] }, text)),
    );
  const head = element("thead", {}, row(header, "th"));
  const body = element("tbody", {}, ...rows.map((entries) => row(entries, "td")));
  return element("div", { className: "output table live-table" }, element("table", {}, head, body));
}
