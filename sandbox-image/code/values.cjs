// What an expression may stand for: something of a library's, by its full name, or a place in the package.
const { posix } = require("node:path");
const {
  add,
  flatMap,
  isFunction,
  isClass,
  isCall,
  unwrap,
  plainKey,
  calledName,
  fileOf,
  remembered,
} = require("./tree.cjs");

/** @typedef {import("./tree.cjs").Node} Node */
/** @typedef {import("./tree.cjs").File} File */
/**
 * `api` is like `https.request().write`, and `made` is the call that it began with.
 * @typedef {{api?: string, made?: Node, node?: Node, file?: File}} Value
 */

const MOST_VALUES = 64;
/** These give back what they are given, or as good as. */
const PASSES_ON = /^_*(toESM|toCommonJS|import(Default|Star)|interop\w*|promisify|freeze|partial|to_thread)\d*$/;
/** Too many objects have a method of this name for it to say which is meant. */
const EVERYDAY =
  /^(get|set|has|add|push|pop|map|then|catch|call|apply|bind|on|once|emit|toString|join|split|keys|values|items|replace|test|parse|next|end|close|write|read|log|error|warn|info|debug|append|update|format|filter|find|slice|delete|resolve|default|constructor)$/;

/** @param {File} from @param {string} name @returns {Value} */
function moduleNamed(from, name) {
  const { files } = from.package;
  if (from.python) {
    const dots = name.length - name.replace(/^\.+/, "").length;
    const below = name.slice(dots).replaceAll(".", "/");
    const bases = dots
      ? [posix.join(from.path, ...Array(dots).fill(".."), below)]
      : [below, `src/${below}`, posix.join(from.path, "..", below)];
    const file = bases
      .flatMap((base) => [`${base}.py`, `${base}/__init__.py`])
      .map((path) => files.get(path))
      .find((found) => found && (dots || found !== from));
    return file ? { file } : { api: name };
  }
  const path = name.startsWith(".") ? posix.join(from.path, "..", name) : `node_modules/${name}`;
  const file = ["", ".js", ".cjs", ".mjs", ".ts", "/index.js"].map((end) => files.get(path + end)).find(Boolean);
  return file ? { file } : { api: name.replace(/^node:/, "").replace("/promises", "") };
}

/** The module that a call or declaration loads. @param {Node} node @returns {Value | undefined} */
function loadedBy(node) {
  const loads =
    isCall(node) &&
    (/^_*(require\d*|import__|import_module|getBuiltinModule)$/.test(calledName(node)) ||
      apisOf(node.callee).some((api) => /^require$|createRequire\(\)$/.test(api)));
  const source = loads ? node.arguments[0] : node.source;
  const name = source && require("./constants.cjs").whole(source);
  return typeof name === "string" ? moduleNamed(fileOf(node), name) : undefined;
}

/** @param {import("./scopes.cjs").Origin} origin @returns {Value[]} */
function valuesFrom({ value, owner, module, file, keys }) {
  if (owner) return methodsNamed(fileOf(owner), keys.at(-1));
  const start = value ? valuesOf(value) : module !== undefined && file ? [moduleNamed(file, module)] : [];
  return keys.reduce((values, key) => flatMap(values, (found) => memberOf(found, key)).slice(0, MOST_VALUES), start);
}

/** @param {File} file @param {string} key @param {Set<File>} seen @returns {Value[]} */
function exported(file, key, seen) {
  if (seen.has(file)) return [];
  seen.add(file);
  const named = file.exports.get(key);
  if (named) return named.flatMap(valuesFrom);
  const found = ["", "*"]
    .flatMap((all) => file.exports.get(all) ?? [])
    .flatMap(valuesFrom)
    .flatMap((value) => (value.file ? exported(value.file, key, seen) : memberOf(value, key)));
  if (found.length || !file.path.endsWith("__init__.py")) return found;
  return [moduleNamed(file, `.${key}`)].filter((value) => value.file);
}

/** @param {Value} value @param {string | null} key null for any @returns {Value[]} */
function memberOf(value, key) {
  const { api, made, node, file } = value;
  if (api !== undefined) {
    if (key === "default" || key === "promises") return [value];
    if (api.length > 120) return [];
    return [
      {
        api: /^(globalThis|global|window|builtins|__builtins__)$/.test(api) ? (key ?? "*") : `${api}.${key ?? "*"}`,
        made,
      },
    ];
  }
  if (file) {
    if (key === null) {
      const origins = [...file.exports].slice(0, MOST_VALUES);
      return flatMap(origins, ([name, found]) =>
        flatMap(flatMap(found, valuesFrom), (part) => (name ? [part] : part.file ? [] : memberOf(part, null))),
      );
    }
    // A package's `from . import x` names the module x, and would otherwise lead back to itself.
    const submodule = file.path.endsWith("__init__.py") ? moduleNamed(file, `.${key}`) : {};
    const found = submodule.file ? [submodule] : exported(file, key, new Set());
    return found.length || key !== "default" ? found : [value];
  }
  if (!node) return [];
  if (node.type === "ArrayExpression")
    return node.elements
      .filter(
        (/** @type {Node} */ item, /** @type {number} */ index) => item && (key === null || key === String(index)),
      )
      .slice(0, MOST_VALUES)
      .flatMap(valuesOf);
  if (isFunction(node)) return key === "call" || key === "apply" ? [value] : [];
  const parts = node.type === "ObjectExpression" ? node.properties : isClass(node) ? node.body.body : [];
  if (key === null)
    return parts.slice(0, MOST_VALUES).flatMap((/** @type {Node} */ part) => (part.value ? valuesOf(part.value) : []));
  if (!node.$byKey) {
    node.$byKey = new Map();
    for (const part of parts) add(node.$byKey, plainKey(part), part);
  }
  return (node.$byKey.get(key) ?? []).flatMap((/** @type {Node} */ part) => (part.value ? valuesOf(part.value) : []));
}

/** @param {Node} member @returns {string | null} */
function keyOf(member) {
  const key = plainKey(member) ?? require("./constants.cjs").whole(member.property);
  return typeof key === "string" ? key : null;
}

/** @param {Node} node @returns {Value[]} */
function valuesOfMember(node) {
  const key = keyOf(node);
  const object = unwrap(node.object);
  const file = fileOf(node);
  /** @type {Node[]} */
  const written =
    object.type === "ThisExpression"
      ? (file.fields.get(key ?? "") ?? [])
      : (object.$variable?.writes ?? [])
          .filter((/** @type {Node} */ write) => write.key === key && key !== null)
          .map((/** @type {Node} */ write) => write.value);
  const owners = valuesOf(object);
  const found = flatMap(owners, (value) => memberOf(value, key)).concat(
    flatMap(written.slice(0, MOST_VALUES), valuesOf),
  );
  if (found.length || key === null) return found;
  if (object.name === "exports") return exported(file, key, new Set());
  return methodsNamed(file, key);
}

/** Where the object is not known, a rare name is taken for the package's methods of that name. @param {File} file @param {string | null | undefined} key @returns {Value[]} */
function methodsNamed(file, key) {
  const methods = key && !EVERYDAY.test(key) ? (file.package.methods.get(key) ?? []) : [];
  return methods.length > 3 ? [] : methods.map((method) => ({ node: method }));
}

/** @param {Node} node @returns {Value[]} */
function valuesOfCall(node) {
  const loaded = loadedBy(node);
  if (loaded) return [loaded];
  const name = calledName(node);
  const [first, second] = node.arguments;
  if (first && PASSES_ON.test(name)) return valuesOf(first);
  const { object } = unwrap(node.callee);
  if (object && name === "bind") return valuesOf(object);
  if (name === "getattr" && second)
    return valuesOf(first).flatMap((value) => memberOf(value, keyOf({ property: second, computed: true })));
  const table =
    object && name === "get" && first
      ? valuesOf(object).filter((value) => value.node?.type === "ObjectExpression")
      : [];
  if (table.length) return table.flatMap((value) => memberOf(value, keyOf({ property: first, computed: true })));
  const made = flatMap(valuesOf(node.callee), (callee) => {
    if (callee.api !== undefined)
      return callee.api.length > 120 ? [] : [{ api: `${callee.api}()`, made: callee.made ?? node }];
    if (callee.node && isClass(callee.node)) return [callee];
    /** @type {Node[]} */
    const results = callee.node?.$results ?? [];
    return flatMap(results.slice(0, 8), valuesOf).filter(
      (result) =>
        !result.node || isFunction(result.node) || isClass(result.node) || result.node.type === "ObjectExpression",
    );
  });
  return [{ node }, ...made];
}

const valuesOfVariable = remembered("$values", /** @type {Value[]} */ ([]), (variable) =>
  flatMap(variable.origins.slice(0, MOST_VALUES), valuesFrom).slice(0, MOST_VALUES),
);

/** @type {(node: Node) => Value[]} */
const valuesOf = remembered("$values", /** @type {Value[]} */ ([]), (written) => {
  const node = unwrap(written);
  if (node !== written) return valuesOf(node);
  if (node.type === "Identifier") return node.$variable ? valuesOfVariable(node.$variable) : [{ api: node.name }];
  if (node.type === "MemberExpression") return valuesOfMember(node).slice(0, MOST_VALUES);
  if (node.type === "ImportExpression") return [loadedBy(node) ?? { node }];
  if (node.type === "ConditionalExpression")
    return [node.consequent, node.alternate].flatMap(valuesOf).slice(0, MOST_VALUES);
  if (node.type === "LogicalExpression") return [node.left, node.right].flatMap(valuesOf).slice(0, MOST_VALUES);
  if (node.type === "BinaryExpression" && node.operator === "/" && fileOf(node).python)
    return [{ node }, { api: "pathlib.Path()", made: node }];
  return isCall(node) ? valuesOfCall(node).slice(0, MOST_VALUES) : [{ node }];
});

/** @param {Node} node @returns {string[]} */
function apisOf(node) {
  const apis = [];
  for (const { api } of valuesOf(node)) if (api !== undefined) apis.push(api);
  return apis;
}

/** The package's functions that it may be; for a class, its constructor. @param {Node} node @returns {Node[]} */
function functionsOf(node) {
  const functions = [];
  for (const value of valuesOf(node)) {
    const meant = value.file
      ? flatMap(value.file.exports.get("") ?? [], valuesFrom)
      : value.node && isClass(value.node)
        ? memberOf(value, "constructor")
        : [value];
    for (const { node: found } of meant) if (found && isFunction(found)) functions.push(found);
  }
  return functions;
}

module.exports = { valuesOf, valuesFrom, apisOf, functionsOf, memberOf, keyOf, loadedBy };
