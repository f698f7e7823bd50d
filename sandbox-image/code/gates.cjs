// The ways into code that does not always run, each with the edit that forces it. The edits call `hook.cjs` or `hook.py`.
const { isCall, isClass, unwrap, plainKey, calledName, fileOf, quote } = require("./tree.cjs");
const { valuesOf, valuesFrom, keyOf } = require("./values.cjs");
const { textOf, whole } = require("./constants.cjs");
const { conditionOf, conditionOfChoice } = require("./conditions.cjs");

/** @typedef {import("./tree.cjs").Node} Node */
/** Text to put around a range, in which `@ID@` stands for the gate's number. @typedef {{start: number, end: number, before: string, after: string}} Edit */
/** @typedef {{condition: import("./conditions.cjs").Condition, edit: Edit}} Gate */
/** Gates are made only for the arms that turn out to matter. @typedef {{nodes: Node[], test: Node, gate: () => Gate}} Arm */

const REGISTERS_A_HANDLER =
  /^(on|once|add(Event)?Listener|prepend\w*Listener|catch|signal|add_signal_handler|register|add_done_callback|set(Timeout|Interval)|Timer|call_later|watch\w*|subscribe)$/;

/** @param {Node} node */
const hook = (node) => (fileOf(node).python ? " _rugwatch" : " $rugwatch");

/** @param {Node} node @param {string} method @param {string} more @returns {Edit} */
const wrap = (node, method, more) => ({
  start: node.start,
  end: node.end,
  before: `${hook(node)}.${method}(@ID@, (`,
  after: `)${more})`,
});

/** @param {number} at @param {string} text @returns {Edit} */
const insert = (at, text) => ({ start: at, end: at, before: text, after: "" });

/** @param {Node} test @param {boolean} wanted @param {Node[]} nodes @returns {Arm} */
function armOfTest(test, wanted, nodes) {
  return {
    nodes,
    test,
    gate: () => ({ condition: conditionOf(test, wanted), edit: wrap(test, wanted ? "truthy" : "falsy", "") }),
  };
}

/** @param {Node} subject @param {Node | null} label null for the default @param {Node[]} nodes @returns {Arm} */
function armOfChoice(subject, label, nodes) {
  const { python, text } = fileOf(subject);
  return {
    nodes,
    test: label ?? subject,
    gate: () => {
      const written = !label
        ? "{}"
        : label.$parent?.key === label && !label.$parent.computed
          ? JSON.stringify(plainKey(label.$parent))
          : fileOf(label) === fileOf(subject)
            ? text.slice(label.start, label.end)
            : JSON.stringify(whole(label) ?? "");
      return {
        condition: conditionOfChoice(
          subject,
          label ? written.slice(0, 70) : "something else",
          label && (whole(label) ?? label.name),
        ),
        edit: wrap(subject, "choose", `, ${python ? "lambda:" : "() =>"} (${written})`),
      };
    },
  };
}

/** Before a statement of Python, which may share its line with the colon above it. @param {Node} statement @param {string} text */
function lineBefore(statement, text) {
  const source = fileOf(statement).text;
  const indent = source.slice(source.lastIndexOf("\n", statement.start - 1) + 1, statement.start);
  return insert(statement.start, text + (indent.trim() ? "; " : `\n${indent}`));
}

/** @param {Node} statement @param {Node} handler @returns {Arm} */
function armOfCatch(statement, handler) {
  const [first] = statement.block.body;
  const { python, text } = fileOf(statement);
  const caught = handler.caught ? text.slice(handler.caught.start, handler.caught.end) : "Exception";
  return {
    nodes: [handler],
    test: handler.param ?? handler.body,
    gate: () => ({
      condition: { text: `when \`${quote(first)}\` fails`, subject: "other", needs: [] },
      edit: python
        ? lineBefore(first, `_rugwatch.fail(@ID@, lambda: (${caught}))`)
        : insert(first.start, "$rugwatch.fail(@ID@);"),
    }),
  };
}

/** The parts of a node that run only sometimes. @param {Node} node @returns {Arm[]} */
function armsOf(node) {
  switch (node.type) {
    case "IfStatement":
    case "ConditionalExpression":
      return node.asserts
        ? []
        : [
            armOfTest(node.test, true, [node.consequent]),
            ...(node.alternate ? [armOfTest(node.test, false, [node.alternate])] : []),
          ];
    case "WhileStatement":
    case "ForStatement":
      return node.test && node.test.type !== "Literal" ? [armOfTest(node.test, true, [node.body])] : [];
    case "LogicalExpression":
      return [armOfTest(node.left, node.operator === "&&", [node.right])];
    case "SwitchStatement":
      return node.cases
        .filter((/** @type {Node} */ found) => found.consequent.length)
        .map((/** @type {Node} */ found) => armOfChoice(node.discriminant, found.test, [found]));
    case "TryStatement":
      return node.block.body.length
        ? (node.handlers ?? [node.handler])
            .filter(Boolean)
            .map((/** @type {Node} */ handler) => armOfCatch(node, handler))
        : [];
    default:
      return [];
  }
}

/** @param {Node | null} node @returns {boolean} */
function leaves(node) {
  return (
    !!node &&
    (node.type === "BlockStatement"
      ? leaves(node.body.at(-1))
      : /^(Return|Throw|Continue|Break)Statement$/.test(node.type) ||
        (node.type === "ExpressionStatement" && isCall(node.expression) && calledName(node.expression) === "exit"))
  );
}

/** Runs what follows a `try` as if its body had not failed, by passing over that body. @param {Node} statement @param {Node} next @returns {Arm | undefined} */
function armAfterTry(statement, next) {
  const { block } = statement;
  const [first, second] = block.body;
  const { python } = fileOf(statement);
  if (
    !first ||
    !(statement.handlers ?? [statement.handler]).some((/** @type {Node | null} */ handler) => leaves(handler?.body))
  )
    return undefined;
  // Python has no braces, so only one simple statement can be passed over.
  if (python && (second || first.type !== "ExpressionStatement")) return undefined;
  return {
    nodes: [next],
    test: first,
    gate: () => ({
      condition: { text: `when \`${quote(first)}\` succeeds`, subject: "other", needs: [] },
      edit: python
        ? unlessOpen(first)
        : { start: block.start, end: block.end, before: "{ if (!$rugwatch.truthy(@ID@)) ", after: " }" },
    }),
  };
}

/** Python's expression is not even tried while the gate is open. @param {Node} node @returns {Edit} */
const unlessOpen = (node) => ({
  start: node.start,
  end: node.end,
  before: " _rugwatch.truthy(@ID@, None) or (".slice(node.type === "ExpressionStatement" ? 1 : 0),
  after: ")",
});

/** What follows an `if` or a `try` that may leave early. @param {Node} statement @param {Node} next @returns {Arm | undefined} */
function armAfter(statement, next) {
  if (statement.type === "TryStatement") return armAfterTry(statement, next);
  if (statement.asserts)
    return {
      nodes: [next],
      test: statement.test,
      gate: () => ({ condition: conditionOf(statement.test, true), edit: unlessOpen(statement.test) }),
    };
  if (leaves(statement.consequent) === leaves(statement.alternate)) return undefined;
  return armOfTest(statement.test, !leaves(statement.consequent), [next]);
}

/** The entries that `table[key]` or `table.get(key)` may choose. Their nodes are elsewhere. @param {Node} node @returns {Arm[]} */
function entriesOf(node) {
  const gets = isCall(node) && calledName(node) === "get" && node.arguments[0] && unwrap(node.callee).object;
  const key = gets
    ? node.arguments[0]
    : node.type === "MemberExpression" && node.computed && node.$parent.left !== node && node.property;
  if (!key || key.type === "SpreadElement" || key.type === "Other" || keyOf({ property: key, computed: true }) !== null)
    return [];
  return valuesOf(gets || node.object)
    .flatMap((value) => (value.file ? (value.file.exports.get("") ?? []).flatMap(valuesFrom) : [value]))
    .flatMap((value) =>
      value.node?.type === "ObjectExpression" && value.node.properties.length <= 64 ? value.node.properties : [],
    )
    .filter((/** @type {Node} */ entry) => entry.value)
    .map((/** @type {Node} */ entry) => armOfChoice(key, entry.key, [entry.value]));
}

/** When a library calls a function that is handed to it here. @param {Node} use @returns {string | undefined} */
function eventOf(use) {
  const call = use.$parent;
  if (call.type === "AssignmentExpression" && call.right === use && /^on[a-z]+$|hook$/.test(plainKey(call.left) ?? ""))
    return `on \`${quote(call.left)}\``;
  if (!isCall(call) || call.callee === use || !REGISTERS_A_HANDLER.test(calledName(call))) return undefined;
  const [first] = call.arguments;
  if (/Timeout|Interval|Timer|later/.test(calledName(call))) return "after a wait";
  return first === use ? `on \`${calledName(call)}\`` : `on ${textOf(first) ?? `\`${quote(first)}\``}`;
}

/** Hands a function to the hook where it is defined, to be called later. @param {Node} node @returns {Edit | undefined} */
function editToCall(node) {
  const holder = node.$parent;
  if (fileOf(node).python)
    return node.type === "ArrowFunctionExpression"
      ? wrap(node, "call", "")
      : lineBefore({ ...node, start: node.keyword }, "@_rugwatch.calling(@ID@)");
  if (node.type === "FunctionDeclaration")
    return node.id && /^(Program|BlockStatement|Export)/.test(holder.type)
      ? insert(node.end, `;$rugwatch.call(@ID@, ${node.id.name});`)
      : undefined;
  if (holder.type !== "MethodDefinition" && !holder.method && holder.kind !== "get" && holder.kind !== "set")
    return wrap(node, "call", "");
  const name = plainKey(holder);
  if (name === null || holder.key.type === "PrivateIdentifier" || !(holder.method || holder.kind === "method"))
    return undefined;
  if (isClass(holder.$parent.$parent))
    return insert(
      holder.end,
      ` static { $rugwatch.call(@ID@, this${holder.static ? "" : ".prototype"}[${JSON.stringify(name)}]); }`,
    );
  return wrap(holder.$parent, "callMember", `, ${JSON.stringify(name)}`);
}

module.exports = { armsOf, armAfter, entriesOf, eventOf, editToCall };
