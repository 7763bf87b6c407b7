// Reads [tex, displayed] pairs as JSON, and writes the HTML of each.
const katex = require("katex");
const formulas = JSON.parse(require("fs").readFileSync(0, "utf8"));
const typeset = ([tex, displayMode]) =>
  katex.renderToString(tex, { displayMode, throwOnError: false });
process.stdout.write(JSON.stringify(formulas.map(typeset)));
