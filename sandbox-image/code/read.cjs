// Reads a package from each line, and prints its blocks as JSON. Runs in a sandbox, and runs none of that code.
// Usage: node --expose-internals read.cjs < {"version": "1.2.3", "files": [{"path", "text", "language"}]}
const { spawnSync } = require("node:child_process");
const { bindNames } = require("./scopes.cjs");
const { blocksOf, worthKeeping, describe } = require("./blocks.cjs");

/** @typedef {import("./tree.cjs").Node} Node */
/** @typedef {{path: string, text: string, language: string}} Source */

// The copy that Node itself uses knows the syntax that this Node runs.
const acorn = require(["internal", "deps/acorn/acorn/dist/acorn"].join("/"));

/** @param {Source} source @returns {Node} */
function parseJavaScript({ path, text, language }) {
  const plain =
    language === "typescript" ? /** @type {any} */ (require("node:module")).stripTypeScriptTypes(text) : text;
  const parse = (/** @type {string} */ sourceType) =>
    acorn.parse(plain, { ecmaVersion: "latest", sourceType, allowReturnOutsideFunction: true, allowHashBang: true });
  // Node tries CommonJS first too. The two read `<!--` differently, so the order matters.
  if (path.endsWith(".mjs") || /^(import|export)\s*[{*\w]/m.test(plain)) {
    try {
      return parse("module");
    } catch (error) {
      if (path.endsWith(".mjs")) throw error;
    }
  }
  try {
    return parse("script");
  } catch {
    return parse("module");
  }
}

/** One line of JSON for each: a tree, or why there is none. @param {Source[]} sources @returns {Map<Source, string>} */
function lowerPython(sources) {
  if (!sources.length) return new Map();
  const python = spawnSync("python3", ["-I", "-S", `${__dirname}/lower.py`], {
    input: JSON.stringify(sources.map((source) => source.text)),
    maxBuffer: 500 << 20,
    encoding: "utf8",
  });
  const lines = python.stdout.split("\n");
  return new Map(sources.map((source, index) => [source, lines[index] || '"the parser ran out of memory"']));
}

/** @param {unknown} error */
const overflowed = (error) => error instanceof RangeError || /stack space/.test(String(error));

/** @param {unknown} error */
const reason = (error) =>
  overflowed(error) ? "it is nested too deeply" : String(error instanceof Error ? error.message : error).slice(0, 200);

/** @param {{version: string, files: Source[]}} request */
function read({ version, files: sources }) {
  /** @type {import("./tree.cjs").Package} */
  const all = { files: new Map(), methods: new Map() };
  /** @type {Record<string, string>} */
  const problems = Object.create(null);
  const lowered = lowerPython(sources.filter((source) => source.language === "python"));
  for (const source of sources) {
    try {
      const python = source.language === "python";
      const tree = python ? JSON.parse(lowered.get(source) ?? "") : parseJavaScript(source);
      if (typeof tree === "string") throw new Error(tree);
      const file = {
        path: source.path,
        text: source.text,
        python,
        tree,
        calls: [],
        exports: new Map(),
        fields: new Map(),
        package: all,
      };
      bindNames(file);
      all.files.set(source.path, file);
    } catch (error) {
      // A file that only looked like code need not parse.
      const isText =
        /^(data|document|script)$/.test(source.language) && error instanceof SyntaxError && !overflowed(error);
      if (!isText) problems[source.path] = reason(error);
    }
  }
  const cut = [...all.files.values()].flatMap((file) => {
    try {
      return [{ path: file.path, ...blocksOf(file) }];
    } catch (error) {
      problems[file.path] = reason(error);
      return [];
    }
  });
  const kept = worthKeeping(cut.flatMap((file) => file.blocks));
  const numbers = new Map(kept.map((block, index) => [block, index]));
  const files = cut.map(({ path, blocks, obfuscated }) => ({
    path,
    obfuscated,
    blocks: blocks.filter((block) => numbers.has(block)).map((block) => describe(block, numbers, version)),
  }));
  return { files, problems };
}

// Not through `readline`, which also ends a line at characters that JSON leaves as they are.
let unfinished = "";
process.stdin.setEncoding("utf8").on("data", (/** @type {string} */ chunk) => {
  const lines = chunk.split("\n");
  lines[0] = unfinished + lines[0];
  unfinished = lines.pop() ?? "";
  for (const line of lines) process.stdout.write(JSON.stringify(read(JSON.parse(line))));
});
