// Syntax trees in ESTree's form, which `lower.py` also gives for Python. Keys that begin with $ are notes of ours.

/** @typedef {Record<string, any>} Node */
/**
 * @typedef {object} File
 * @property {string} path
 * @property {string} text
 * @property {boolean} python
 * @property {Node} tree
 * @property {Node[]} calls in the order of the text
 * @property {Map<string, import("./scopes.cjs").Origin[]>} exports "" is the module's own value, and "*" what it passes on
 * @property {Map<string, Node[]>} fields what is assigned to `this.NAME`
 * @property {Package} package
 */
/** @typedef {{files: Map<string, File>, methods: Map<string, Node[]>}} Package */

const UNASKED = Symbol();

/** @param {Node} node @param {(child: Node) => void} visit */
function eachChild(node, visit) {
  for (const child of node.$children) visit(child);
}

/** @type {Node[]} */
const NO_CHILDREN = [];

/** @param {Node} node @returns {Node[]} */
function childrenOf(node) {
  if (node.type === "Identifier" || node.type === "Literal") return NO_CHILDREN;
  /** @type {Node[]} */
  const children = [];
  const visit = (/** @type {Node} */ child) => children.push(child);
  for (const key in node) {
    const value = node[key];
    if (typeof value !== "object" || value === null || key[0] === "$") continue;
    if (Array.isArray(value)) {
      for (const item of value) if (item?.type) visit(item);
    } else if (value.type) visit(value);
  }
  return children;
}

/** Gives every node the usual notes in one order, since V8 is slow on objects of many shapes. @param {Node} node @param {Node | undefined} parent @param {File} file */
function adopt(node, parent, file) {
  node.$children = childrenOf(node);
  node.$parent = parent;
  node.$file = file;
  node.$values = node.$constant = node.$sources = UNASKED;
  for (const child of node.$children) adopt(child, node, file);
}

/** As `flatMap`, which V8 does not compile well. @template A, B @param {readonly A[]} items @param {(item: A) => B[]} expand @returns {B[]} */
function flatMap(items, expand) {
  if (items.length === 1) return expand(items[0]);
  const all = [];
  for (const item of items) for (const part of expand(item)) all.push(part);
  return all;
}

/** @param {Node} node */
const isFunction = (node) =>
  node.type === "FunctionDeclaration" || node.type === "FunctionExpression" || node.type === "ArrowFunctionExpression";

/** @param {Node} node */
const isClass = (node) => node.type === "ClassDeclaration" || node.type === "ClassExpression";

/** @param {Node} node */
const isCall = (node) => node.type === "CallExpression" || node.type === "NewExpression";

/** The expression whose value this one has. @param {Node} node @returns {Node} */
function unwrap(node) {
  for (;;) {
    if (node.type === "AwaitExpression" || node.type === "SpreadElement") node = node.argument;
    else if (node.type === "ChainExpression") node = node.expression;
    else if (node.type === "SequenceExpression") node = node.expressions.at(-1);
    else if (node.type === "AssignmentExpression" && node.operator === "=") node = node.right;
    else return node;
  }
}

/** The name of a property or member, if it is written out. @param {Node} node @returns {string | null} */
function plainKey(node) {
  const key = node.key ?? node.property;
  if (!key) return null;
  return key.type === "Literal" ? String(key.value) : node.computed ? null : key.name;
}

/** The last name of what is called. @param {Node} call @returns {string} */
function calledName(call) {
  const callee = unwrap(call.callee ?? call);
  return callee.type === "MemberExpression" ? (plainKey(callee) ?? "") : (callee.name ?? "");
}

/** @param {Node} object @param {RegExp} names @returns {Node[]} */
function propertiesNamed(object, names) {
  return object.type !== "ObjectExpression"
    ? []
    : object.properties
        .filter((/** @type {Node} */ property) => names.test(plainKey(property) ?? ""))
        .map((/** @type {Node} */ property) => property.value);
}

/** @param {Node} node @returns {Node | undefined} the function or module that holds it */
function ownerOf(node) {
  let above = node.$parent;
  while (above && !isFunction(above) && above.$parent) above = above.$parent;
  return above;
}

/** @param {Node} node @returns {File} */
const fileOf = (node) => node.$file;

/** On one line, and short enough for a sentence. @param {Node} node */
function quote(node) {
  const text = fileOf(node)
    .text.slice(node.start, Math.min(node.end, node.start + 300))
    .replace(/\s+/g, " ");
  return text.length > 70 ? `${text.slice(0, 69)}…` : text;
}

/** @template K, V @param {Map<K, V[]>} map @param {K} key @param {V} value */
function add(map, key, value) {
  if (!map.get(key)?.push(value)) map.set(key, [value]);
}

let depth = 0;

/**
 * Works a note out once for each node. One that is asked for while it is being worked out, or too far down a chain of
 * such questions, is `unknown`.
 * @template T @param {string} note @param {T} unknown @param {(node: Node) => T} compute @returns {(node: Node) => T}
 */
function remembered(note, unknown, compute) {
  return (node) => {
    const known = node[note];
    if (known !== UNASKED && (known !== undefined || note in node)) return known;
    if (depth > 250) return unknown;
    node[note] = unknown;
    depth++;
    try {
      return (node[note] = compute(node));
    } finally {
      depth--;
    }
  };
}

module.exports = {
  adopt,
  flatMap,
  add,
  eachChild,
  isFunction,
  isClass,
  isCall,
  unwrap,
  plainKey,
  calledName,
  propertiesNamed,
  ownerOf,
  fileOf,
  quote,
  remembered,
};
