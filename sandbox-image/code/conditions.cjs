// What a test asks for: in words, and as things that a launch can be given.
const { eachChild, isCall, isFunction, unwrap, calledName, quote } = require("./tree.cjs");
const { apisOf } = require("./values.cjs");
const { constant, textOf, whole } = require("./constants.cjs");
const { variableOf } = require("./sinks.cjs");

/** @typedef {import("./tree.cjs").Node} Node */
/** @typedef {{kind: "system" | "variable" | "word" | "file", name: string, value: string}} Need */
/** `subject` is "machine" for what tells one computer or moment from another. @typedef {{text: string, subject: string, needs: Need[]}} Condition */

const SYSTEM = /^(process\.platform|os\.(platform|type)\(\)|sys\.platform|platform\.system\(\)|os\.name)(\.\w+\(\))*$/;
const MACHINE =
  /^(os\.(hostname|userInfo|cpus|availableParallelism|totalmem|uptime|release|networkInterfaces|getlogin|uname|cpu_count|getuid)|process\.(arch|getuid|ppid)|socket\.get(hostname|fqdn)|getpass\.|platform\.|locale\.|Intl\.|time\.(tzname|timezone)|multiprocessing\.cpu_count|Math\.random|random\.|secrets\.|crypto\.randomInt|Date\(\)\.get|datetime\..*\.(weekday|hour|day|month)|sys\.gettrace)/;
const COMMAND_LINE =
  /^(process\.argv|sys\.argv|__name__$|require\.main|argparse\.|commander|minimist|yargs|util\.parseArgs)/;
/** @type {[RegExp, string][]} */
const SYSTEMS = [
  [/^darwin/i, "macOS"],
  [/^(win|nt$)/i, "Windows"],
];

/** Whether any part of it, or of a function of ours that it calls, is of this API. @param {Node} node @param {RegExp} api */
function mentions(node, api) {
  const seen = new Set();
  /** @param {Node} part @returns {boolean} */
  function search(part) {
    if (seen.has(part) || seen.size > 60) return false;
    seen.add(part);
    let found = apisOf(part).some((name) => api.test(name));
    const origins = part.$variable?.origins;
    if (!found && origins?.length === 1 && origins[0].value) found = search(origins[0].value);
    eachChild(part, (child) => (found ||= child.type !== "Identifier" || child.$used ? search(child) : false));
    return found;
  }
  return search(node);
}

/** Looks through a variable or a function that only names a test. @param {Node} node @returns {Node} */
function meaningOf(node) {
  for (let step = 0; step < 5; step++) {
    node = unwrap(node);
    const named = isCall(node) && !node.arguments.length ? node.callee : node;
    const origins = named.$variable?.origins;
    const value = origins?.length === 1 && !origins[0].keys.length ? origins[0].value : undefined;
    const next =
      named === node
        ? value
        : value && isFunction(value) && value.$results?.length === 1
          ? value.$results[0]
          : undefined;
    if (!next || isFunction(next)) break;
    node = next;
  }
  return node;
}

/** @param {Node} subject @param {unknown} value @param {boolean} equal @returns {Need[]} */
function needsOfComparison(subject, value, equal) {
  if (typeof value !== "string") return [];
  if (apisOf(subject).some((api) => SYSTEM.test(api))) {
    const system = equal
      ? SYSTEMS.find(([pattern]) => pattern.test(value))?.[1]
      : /^linux/i.test(value)
        ? "macOS"
        : value === "posix"
          ? "Windows"
          : undefined;
    return system ? [{ kind: "system", name: system, value: "" }] : [];
  }
  const name = variableOf(meaningOf(subject));
  if (name && equal) return [{ kind: "variable", name, value }];
  return equal && apisOf(subject).some((api) => /^(process|sys)\.argv/.test(api))
    ? [{ kind: "word", name: value, value: "" }]
    : [];
}

/** @param {Node} written @param {boolean} wanted @param {number} depth @returns {Need[]} */
function needsOf(written, wanted, depth) {
  const test = meaningOf(written);
  if (depth > 6) return [];
  if (test.type === "UnaryExpression" && test.operator === "!") return needsOf(test.argument, !wanted, depth + 1);
  if (test.type === "LogicalExpression") {
    const [left, right] = [test.left, test.right].map((part) => needsOf(part, wanted, depth + 1));
    return (test.operator === "&&") === wanted ? [...left, ...right] : left.length ? left : right;
  }
  if (test.type === "BinaryExpression" && /^([=!]==?|in)$/.test(test.operator)) {
    const equal = test.operator.startsWith("!") !== wanted;
    if (test.operator === "in" && equal && apisOf(test.right).some((api) => /^(os\.environ|process\.env)$/.test(api)))
      return [{ kind: "variable", name: textOf(test.left) ?? "", value: "" }];
    return [
      ...needsOfComparison(test.left, [constant(test.right)].flat()[0], equal),
      ...needsOfComparison(test.right, whole(test.left), equal),
    ];
  }
  const name = variableOf(test);
  if (name) return wanted ? [{ kind: "variable", name, value: "" }] : [];
  if (!isCall(test)) return [];
  const { object } = unwrap(test.callee);
  const called = calledName(test);
  if (/^(Boolean|bool)$/.test(called) && test.arguments[0]) return needsOf(test.arguments[0], wanted, depth + 1);
  const path =
    /^(exists(Sync)?|is_?(file|dir))$/.test(called) && wanted ? whole(test.arguments[0] ?? object ?? test) : undefined;
  if (typeof path === "string") return [{ kind: "file", name: path, value: "" }];
  return object && test.arguments[0] && /^(includes|starts[wW]ith)$/.test(called)
    ? needsOfComparison(object, whole(test.arguments[0]), wanted)
    : [];
}

/** @param {Need} need */
function inWords({ kind, name, value }) {
  if (kind === "system") return `on ${name}`;
  if (kind === "variable") return value ? `with ${name}=${value}` : `with ${name} set`;
  return kind === "word" ? `when started with ${name}` : `if ${name} exists`;
}

/** @param {Node} test @param {Need[]} needs @param {string} otherwise @returns {Condition} */
function described(test, needs, otherwise) {
  const has = (/** @type {string} */ kind) => needs.some((need) => need.kind === kind);
  const subject = mentions(test, MACHINE)
    ? "machine"
    : has("system") || mentions(test, SYSTEM)
      ? "system"
      : has("word") || mentions(test, COMMAND_LINE)
        ? "command-line"
        : has("variable")
          ? "setting"
          : "other";
  const meaning = meaningOf(test);
  const saysAll = needs.length && (meaning.type !== "LogicalExpression" || needs.length > 1);
  return { text: saysAll ? needs.map(inWords).join(" and ") : otherwise, subject, needs: needs.slice(0, 6) };
}

/** @param {Node} test @param {boolean} wanted */
function conditionOf(test, wanted) {
  const negated = test.type === "UnaryExpression" && test.operator === "!" && !test.infix;
  return described(
    test,
    needsOf(test, wanted, 0),
    `${wanted !== negated ? "when" : "unless"} \`${quote(negated ? test.argument : test)}\``,
  );
}

/** @param {Node} subject @param {string} label as it is shown @param {unknown} value */
function conditionOfChoice(subject, label, value) {
  return described(subject, needsOfComparison(subject, value, true), `when \`${quote(subject)}\` is ${label}`);
}

module.exports = { conditionOf, conditionOfChoice };
