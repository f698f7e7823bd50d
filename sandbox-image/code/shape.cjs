// A function is known by its structure, with its local names and the release's own version left out.
const { createHash } = require("node:crypto");
const { eachChild, isFunction, isCall, calledName } = require("./tree.cjs");

/** @typedef {import("./tree.cjs").Node} Node */

/** A minifier adds or drops these. */
const SILENT = new Set([
  "BlockStatement",
  "ExpressionStatement",
  "SequenceExpression",
  "EmptyStatement",
  "VariableDeclaration",
  "ChainExpression",
  "ExportNamedDeclaration",
  "ExportSpecifier",
]);

/** @param {Node} node @param {string} version */
function tokenOf(node, version) {
  if (node.type === "Identifier") {
    const names = node.$parent.key === node || node.$parent.property === node;
    return (node.$variable && !names) || node.$parent.label === node ? "_" : node.name;
  }
  const text =
    node.type === "TemplateElement"
      ? node.value.cooked
      : node.type === "Literal"
        ? node.regex
          ? node.raw
          : node.value
        : undefined;
  if (typeof text === "string") return JSON.stringify(version ? text.replaceAll(version, "") : text);
  return node.type === "Literal" ? String(text) : (node.operator ?? node.name ?? node.type);
}

/**
 * Functions within it have hashes of their own, and are only counted.
 * @param {Node[]} nodes @param {string} version @param {number} most how many nodes to look at
 */
function hashOf(nodes, version, most) {
  /** @type {string[]} */
  const tokens = [];
  /** @param {Node} node */
  function visit(node) {
    if (tokens.length >= most || node.documents || node.type === "ImportSpecifier") return;
    if (isFunction(node)) return void tokens.push("function");
    // A minifier writes true and false as !0 and !1.
    if (node.operator === "!" && typeof node.argument.value === "number")
      return void tokens.push(String(!node.argument.value));
    if (!SILENT.has(node.type)) tokens.push(tokenOf(node, version));
    eachChild(node, visit);
  }
  nodes.forEach(visit);
  return createHash("sha256").update(tokens.join(" ")).digest("base64url").slice(0, 16);
}

/** Counts what obfuscators write and minifiers do not. */
class Obfuscation {
  names = new Set();
  lookups = 0;
  members = 0;
  escapes = 0;
  symbols = 0;
  /** @type {{sign: string, at: number} | undefined} */
  found;

  /** @param {Node} node */
  see(node) {
    if (this.found) return;
    const sign = this.signIn(node);
    if (sign) this.found = { sign, at: node.start };
  }

  /** @param {Node} node */
  signIn(node) {
    if (
      node.$declares &&
      /^(_0x[\da-f]{3,}|[O0o]{8,}|[Il1]{8,})$/.test(node.name) &&
      this.names.add(node.name).size >= 5
    )
      return "names that an obfuscator makes";
    if (node.type === "MemberExpression") {
      this.members++;
      const { property } = node;
      const looksUp =
        node.computed &&
        isCall(property) &&
        typeof property.arguments[0]?.value === "number" &&
        property.callee.$variable;
      if (looksUp && ++this.lookups >= 12 && this.lookups * 3 > this.members)
        return "names that are looked up by number";
    }
    if (
      node.type === "Literal" &&
      typeof node.value === "string" &&
      /^[\w./:@-]{4,}$/.test(node.value) &&
      /^\w?["'](\\[xu][\da-f]+){3}/i.test(node.$file.text.slice(node.start, node.start + 30)) &&
      ++this.escapes >= 3
    )
      return "plain words written as escapes";
    if (
      node.operator === "+" &&
      node.type === "UnaryExpression" &&
      node.argument.elements?.length === 0 &&
      ++this.symbols >= 20
    )
      return "code written in brackets alone";
    if (isCall(node) && calledName(node) === "__pyarmor__") return "code packed by PyArmor";
    return undefined;
  }
}

module.exports = { hashOf, Obfuscation };
