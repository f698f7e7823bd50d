// What a piece of code names or does that a reviewer would want to know.
const { isCall, isFunction, plainKey, calledName } = require("./tree.cjs");
const { apisOf } = require("./values.cjs");
const { GAP, textOf } = require("./constants.cjs");
const { literalsIn, bareHost, decoded } = require("./literals.cjs");
const { sinkOf, commandOf, pathOf, isEnvironment, variableOf, toolOf } = require("./sinks.cjs");

/** @typedef {import("./tree.cjs").Node} Node */
/** `detail` is the field that holds an address, or a program's whole command. @typedef {{kind: string, value: string, detail?: string, at?: number}} Mark */

const MAY_BE_TEXT = new Set([
  "Literal",
  "TemplateLiteral",
  "BinaryExpression",
  "CallExpression",
  "NewExpression",
  "Identifier",
  "MemberExpression",
  "Reversed",
]);
const FOR_PEOPLE =
  /^(log|error|warn|warning|info|debug|trace|print|exception|option|command|add_argument|write|\w*Error|\w*Exception)$/;
const LONGEST_TEXT = 4_000;

/** The field, header or variable that it is the value of. @param {Node} node @returns {string} */
function fieldOf(node) {
  for (let step = 0; step < 5 && node.$parent; step++, node = node.$parent) {
    const holder = node.$parent;
    const target =
      holder.type === "AssignmentExpression"
        ? holder.left
        : holder.type === "VariableDeclarator"
          ? holder.id
          : holder.type === "Property"
            ? holder
            : undefined;
    if (target) return plainKey(target) ?? target.name ?? "";
    if (isCall(holder) && /^(push|append|add|extend)$/.test(calledName(holder)))
      return calledName(holder.callee.object ?? holder);
  }
  return "";
}

/** Whether it is only logged, thrown, or documents the code. @param {Node} node */
function isForPeople(node) {
  if (node.$parent.type === "ExpressionStatement") return !node.$parent.$parent.$parent?.decorators?.length;
  for (let step = 0; step < 4 && node.$parent && !isFunction(node); step++, node = node.$parent) {
    if (isCall(node.$parent) && FOR_PEOPLE.test(calledName(node.$parent))) return true;
  }
  return false;
}

/** Character sets and lists of spaces count upwards, which no message does. @param {string} text */
const withoutTables = (text) =>
  text.replace(/[\x80-\uD7FF\uE000-\uFFFE]{3,}/g, (run) =>
    [...run]
      .filter((letter, at) => {
        const code = letter.charCodeAt(0);
        return ![-2, -1, 0].some((from) =>
          [0, 1, 2].every((step) => run.charCodeAt(at + from + step) === code + from + step),
        );
      })
      .join(""),
  );

/** @param {Node} node @param {string} text @returns {Mark[]} */
function marksOfText(node, text) {
  if (node.$parent.type === "ExpressionStatement" && isForPeople(node)) return [];
  /** @type {Mark[]} */
  const marks = literalsIn(text).map((literal) =>
    literal.kind === "address" ? { ...literal, detail: fieldOf(node) } : literal,
  );
  const field = fieldOf(node);
  if (field && !marks.length && /^\+?(?=.*\d)[\w-]{7,64}$/.test(text))
    marks.push({ kind: "identifier", value: text, detail: field });
  if (/^host(name)?$/i.test(field)) marks.push(...bareHost(text).map((value) => ({ kind: "host", value })));
  const plain = withoutTables(decoded(text) ?? text);
  if (
    plain.length >= 20 &&
    /\p{L}[\s,.:]+\S+\s+\S+\s+\p{L}|[\u200B-\u200F\u{E0000}-\u{E007F}]/u.test(plain) &&
    !isForPeople(node)
  ) {
    marks.push({ kind: "text", value: plain.slice(0, LONGEST_TEXT).replaceAll(GAP, "…") });
  }
  return marks;
}

/** @param {Node} call @returns {Mark[]} */
function marksOfCall(call) {
  const sink = sinkOf(call);
  if (!sink)
    return apisOf(call.callee).some((api) =>
      /^(atob|String\.fromCharCode|base64\.\w+decode|bytes\.fromhex|codecs\.decode)$|createDecipher/.test(api),
    )
      ? [{ kind: "decoding", value: "" }]
      : [];
  /** @type {Mark[]} */
  const marks = [{ kind: "sink", value: sink.kind }];
  if (sink.kind === "shell" || sink.kind === "program") {
    const command = commandOf(call).join(" ").replaceAll(GAP, "*").trim();
    marks.push({
      kind: "program",
      value: command.split(/\s/)[0].split(/[\\/]/).at(-1) ?? "",
      detail: command.slice(0, 200),
    });
  } else if (sink.kind === "network") {
    marks.push(
      ...call.arguments
        .slice(0, 2)
        .flatMap((/** @type {Node} */ argument) => bareHost(textOf(argument) ?? ""))
        .map((/** @type {string} */ value) => ({ kind: "host", value })),
    );
  } else if (sink.kind === "write" || sink.kind === "read") {
    const path = textOf(pathOf(call, sink))?.replaceAll("\\", "/").replaceAll(GAP, "*");
    if (path && /^[~/.]/.test(path))
      marks.push({ kind: sink.kind === "write" ? "written" : "path", value: path.slice(0, 200) });
  }
  return marks;
}

/** Whether the whole environment is used here for more than one variable. @param {Node} node */
function usesEnvironment(node) {
  const holder = node.$parent;
  return (
    holder.object !== node &&
    holder.init !== node &&
    holder.type !== "AssignmentPattern" &&
    holder.operator !== "in" &&
    isEnvironment(node)
  );
}

/** @param {Node} node @returns {Mark[]} */
function marksOf(node) {
  /** @type {Mark[]} */
  const marks = [];
  if (isCall(node)) marks.push(...marksOfCall(node));
  if (isCall(node) || isFunction(node) || node.type === "ObjectExpression") {
    const tool = toolOf(node);
    if (tool !== undefined) marks.push({ kind: "tool", value: tool.replaceAll(GAP, "*").slice(0, 100) || "*" });
  }
  if (!MAY_BE_TEXT.has(node.type) || (node.type === "Identifier" && !node.$used) || node.$parent.callee === node)
    return marks;
  if (node.type !== "Literal") {
    const variable = variableOf(node) ?? (usesEnvironment(node) ? "*" : "");
    if (variable) marks.push({ kind: "variable", value: variable.replaceAll(GAP, "*").slice(0, 100) });
  }
  const text = textOf(node);
  // The longest text that it is a part of has its marks.
  const holder = node.$parent;
  const partOfMore =
    text &&
    (holder.type === "BinaryExpression" || holder.type === "TemplateLiteral" || isCall(holder)) &&
    textOf(holder)?.includes(text);
  return text && !partOfMore ? [...marks, ...marksOfText(node, text)] : marks;
}

module.exports = { marksOf };
