/**
 * The data that pass between the build, the page, the worker and Python.
 *
 * @typedef {object} Page What builder/live/page.py writes into a page.
 * @property {string} name The same in both languages.
 * @property {string} language
 * @property {CellData[]} cells
 * @property {{archive: string, unpacking: string} | null} files Those beside the page that it reads.
 * @property {Record<string, string> | null} labels The phrases of a translated page.
 * @property {Record<string, string>} words
 *
 * @typedef {{name: string, code: string, options: Record<string, string>}} Code
 * @typedef {Code & {hash: string, prelude: string, usesFiles: boolean, knobs: Knob[],
 *   drawnBy: string[]}} CellData
 *
 * @typedef {object} Knob
 * @property {string} name
 * @property {"slider" | "number" | "choice" | "button" | "file" | "column" | "columns"} kind
 * @property {string} label
 * @property {string[]} offer Python source: each position, or a number's limits.
 * @property {string[]} captions What the reader sees of each.
 *
 * @typedef {object} Request
 * @property {Code[]} earlier
 * @property {Code[]} cells The cell to run, and its tests if it is to be checked.
 * @property {Record<string, string> | null} labels
 * @property {string} language
 * @property {boolean} [columns] Only read the cell's CSV file, and list its columns.
 *
 * @typedef {{svg: string, label: string, width: number, height: number}} Figure
 * @typedef {{name: string, numeric: boolean}} Column
 *
 * @typedef {object} Result
 * @property {string} text
 * @property {Figure[]} figures
 * @property {string[]} used The earlier cells that it needed.
 * @property {string[][]} [table] The header, then the rows.
 * @property {string} [error] A traceback.
 * @property {string} [missing] The package whose absence was the error.
 * @property {string} [failedCase]
 * @property {string} [comparison] That case's input, what came back and what was expected.
 * @property {boolean} [cutOff]
 * @property {Column[]} [columns]
 *
 * @typedef {{request: Request, files: Map<string, Blob>, runtime: string, archive?: string}} Job
 *
 * @typedef {{kind: "waiting"} | {kind: "running"} | {kind: "lines", text: string}
 *   | {kind: "loading", what: string, bytes: number}} Progress
 * @typedef {{kind: "stopped"} | {kind: "unavailable"}
 *   | {kind: "downloadFailed" | "crashed", detail: string}} Failure
 * @typedef {{kind: "result", result: Result} | Failure} Outcome
 */
export {};
