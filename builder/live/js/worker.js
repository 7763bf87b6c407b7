// Start Pyodide, load the packages that each job turns out to need, and hand it to runner.py.

import { watchDownloads } from "./downloads.js";

/** @import {Job, Outcome, Progress, Result} from "./types.js" */

const FILES = "/files"; // the page's own, and those that the reader picked
const loading = { what: "", bytes: 0, shownAt: 0 };
/** @type {ReturnType<typeof start> | undefined} */
let started;

/** @param {Progress | Outcome} message */
const post = (message) => postMessage(message);

/** @param {string} name */
const beside = (name) => new URL(name + location.search, location.href).href;

/** @param {string} what */
function announce(what) {
  Object.assign(loading, { what, bytes: 0 });
  post({ kind: "loading", what, bytes: 0 });
}

watchDownloads(
  (bytes) => {
    loading.bytes += bytes;
    if (performance.now() - loading.shownAt < 200) return;
    loading.shownAt = performance.now();
    post({ kind: "loading", what: loading.what, bytes: loading.bytes });
  },
  (file) => post({ kind: "downloadFailed", detail: file }),
);

/** @param {string} name A script that is imported, and so not seen by `watchDownloads`. */
function load(name) {
  return import(name).catch((error) => {
    post({ kind: "downloadFailed", detail: name.replace(/.*\//, "") });
    throw error;
  });
}

/** @param {string} name */
const download = (name) => fetch(beside(name)).then((response) => response.arrayBuffer());

/** @param {Job} job */
async function start({ runtime, archive }) {
  announce("Python");
  const indexURL = new URL(`${runtime}/`, location.href).href;
  const lockFileURL = beside(`${runtime}/pyodide-lock.json`);
  const [library, own] = [download("python.zip"), archive && download(archive)];
  const lock = fetch(lockFileURL).then((response) => response.json());
  /** @type {[typeof import("pyodide"), unknown]} */
  const [{ loadPyodide }] = await Promise.all([
    load(`${indexURL}pyodide.mjs`),
    load(`${indexURL}pyodide.asm.js`),
  ]);
  const pyodide = await loadPyodide({ indexURL, lockFileURL, packages: ["numpy"] });
  pyodide.unpackArchive(await library, "zip", { extractDir: "/book" });
  if (own) pyodide.unpackArchive(await own, "zip", { extractDir: FILES });
  const runner = pyodide.runPython(`
    import pathlib, sys
    sys.path.insert(0, "/book")
    from builder.live.runner import Runner
    pathlib.Path("${FILES}").mkdir(exist_ok=True)
    sys.path.insert(0, "${FILES}")
    Runner(pathlib.Path("${FILES}"))`);
  /** @type {Map<string, string>} the package of each module that is yet to be loaded */
  const absent = new Map();
  for (const [name, { imports }] of Object.entries((await lock).packages)) {
    for (const module of name === "numpy" ? [] : imports) absent.set(module, name);
  }
  return { pyodide, runner, absent };
}

/** @param {Job} job */
async function work(job) {
  const { request, files } = job;
  started ??= start(job);
  const { pyodide, runner, absent } = await started;
  for (const [name, blob] of files) {
    pyodide.FS.writeFile(`${FILES}/${name}`, new Uint8Array(await blob.arrayBuffer()));
  }
  const json = JSON.stringify(request);
  /** @type {string[]} */
  let modules = JSON.parse(runner.imports(json));
  // The library imports a package only when it is needed, so a run may stop for one more.
  for (;;) {
    const packages = [...new Set(modules.flatMap((module) => absent.get(module) ?? []))];
    for (const module of modules) absent.delete(module);
    const wanted = packages.filter((name) => !(name in pyodide.loadedPackages));
    if (wanted.length) {
      announce(wanted.join(", "));
      const errorCallback = (/** @type {string} */ detail) => post({ kind: "crashed", detail });
      await pyodide.loadPackage(wanted, { messageCallback() {}, errorCallback });
    }
    post({ kind: "running" });
    const onLines = (/** @type {string} */ text) => post({ kind: "lines", text });
    /** @type {Result} */
    const result = JSON.parse(runner.run(json, onLines));
    if (!result.missing || !absent.has(result.missing)) return post({ kind: "result", result });
    modules = [result.missing];
  }
}

self.onmessage = ({ data }) =>
  work(data).catch((error) => post({ kind: "crashed", detail: String(error).slice(-200) }));
