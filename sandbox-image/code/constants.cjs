// Works out text that is spelled in pieces or encoded. Nothing of the package is run.
const { isCall, unwrap, calledName, fileOf, remembered } = require("./tree.cjs");
const { valuesOf, apisOf, functionsOf } = require("./values.cjs");

/** @typedef {import("./tree.cjs").Node} Node */
/** Text, a number or a list of these; undefined if unknown. Bytes are text. @typedef {any} Constant */
/** The values of the parameters of the calls that are being followed. @typedef {Map<object, Constant>} Given */

/** Stands in a text for a part that is not known. */
const GAP = "\uFFFF";
const LONGEST = 20_000;
const HOME =
  /^(os\.homedir\(\)|pathlib\.Path\.home\(\)|os\.userInfo\(\)\.homedir|(process\.env|os\.environ)\.(HOME|USERPROFILE))$/;
const KEEPS_ITS_TEXT = /^(toString|decode|encode|trim|strip|expanduser|resolve|normalize|href|absolute)$/;
const TAKES_ITS_TEXT = /^(String|str|URL|expanduser|abspath|realpath|expandvars|list|bytearray|bytes|Uint8Array)$/;

/** @param {Constant} value */
const asText = (value) => (value === undefined || Array.isArray(value) ? GAP : String(value));
/** @param {Constant} value */
const fromCodes = (value) =>
  Array.isArray(value) && value.every(Number.isInteger) ? Buffer.from(value).toString() : value;

/** @type {Record<string, (left: number, right: number) => number>} */
const ARITHMETIC = { "-": (a, b) => a - b, "^": (a, b) => a ^ b, "*": (a, b) => a * b };

/** @param {Node} node @param {Given | undefined} given @returns {Constant} */
function ofBinary(node, given) {
  const [left, right] = [constant(node.left, given), constant(node.right, given)];
  if (typeof left === "number" && typeof right === "number")
    return node.operator === "+" ? left + right : ARITHMETIC[node.operator]?.(left, right);
  if (typeof left !== "string" && typeof right !== "string") return undefined;
  if (node.operator === "+") return asText(left) + asText(right);
  if (!fileOf(node).python) return undefined;
  if (node.operator === "/") return `${asText(left)}/${asText(right)}`;
  return node.operator === "%" && typeof left === "string" ? fill(left, /%[sd]/g, [right].flat()) : undefined;
}

/** @param {string} text @param {RegExp} slot @param {Constant[]} values */
const fill = (text, slot, values) => text.replace(slot, () => asText(values.shift()));

/** @param {Node} callee @param {Constant[]} values @param {Given | undefined} given @returns {Constant} */
function ofOwnFunction(callee, values, given) {
  const [only, ...others] = functionsOf(callee);
  if (
    others.length ||
    only?.$results?.length !== 1 ||
    only.end - only.start > 600 ||
    (given?.size ?? 0) > 6 ||
    given?.has(only)
  )
    return undefined;
  if (values.every((value) => value === undefined)) return constant(only.$results[0]);
  const inner = new Map(given).set(only, true);
  only.params.forEach((/** @type {Node} */ param, /** @type {number} */ index) =>
    inner.set((param.argument ?? param).$variable, param.argument ? values.slice(index) : values[index]),
  );
  return constant(only.$results[0], inner);
}

/** @param {Node} node @param {Given | undefined} given @returns {Constant} */
function ofCall(node, given) {
  const name = calledName(node);
  const { object } = unwrap(node.callee);
  /** @type {Constant[]} */
  const values = node.arguments.flatMap((/** @type {Node} */ argument) =>
    argument.type === "SpreadElement" ? (constant(argument, given) ?? [undefined]) : [constant(argument, given)],
  );
  const [first, second] = values;
  const api = apisOf(node.callee)[0] ?? "";
  if (/^(os\.getenv|os\.environ\.get)$/.test(api)) return /^(HOME|USERPROFILE)$/.test(first) ? "~" : undefined;
  if (/^((os\.)?path(\.posix|\.win32)?\.(join|resolve)|pathlib\.\w*Path)$/.test(api))
    return values.some((value) => typeof value === "string") ? values.map(asText).join("/") : undefined;
  if (/^(String\.from(CharCode|CodePoint)|chr)$/.test(api))
    return values.every(Number.isInteger) ? String.fromCharCode(...values.slice(0, LONGEST)) : undefined;
  if (typeof first === "string" && !first.includes(GAP)) {
    if (/^(atob|base64\.\w*b64decode)$/.test(api)) return Buffer.from(first, "base64").toString();
    if (/\.(fromhex|unhexlify)$/.test(api)) return Buffer.from(first, "hex").toString();
    if (/^(decodeURI(Component)?|unescape|urllib\.parse\.unquote)$/.test(api)) return unescape(first);
    if (api === "reversed") return [...first].reverse();
    if (api === "codecs.decode" && /^rot.?13$/.test(second))
      return first.replace(/[a-z]/gi, (letter) =>
        String.fromCharCode(letter.charCodeAt(0) + (letter.toLowerCase() < "n" ? 13 : -13)),
      );
  }
  if (/^(buffer\.)?Buffer\.from$/.test(api))
    return typeof first === "string" && Buffer.isEncoding(second)
      ? Buffer.from(first, second).toString()
      : fromCodes(first);
  if (name === "URL" && typeof second === "string") return `${second}/${asText(first)}`;
  const own = object && constant(object, given);
  if (own === undefined)
    return api && TAKES_ITS_TEXT.test(name) ? fromCodes(first) : ofOwnFunction(node.callee, values, given);
  if (KEEPS_ITS_TEXT.test(name)) return own;
  if (Array.isArray(own)) {
    if (name === "join") return own.map(asText).join(first ?? ",");
    if (name === "map" && node.arguments[0])
      return own.slice(0, 300).map((item) => ofOwnFunction(node.arguments[0], [item], given));
    return /^(reverse|toReversed)$/.test(name) ? own.toReversed() : undefined;
  }
  if (typeof own !== "string") return undefined;
  if (name === "join" && Array.isArray(first)) return first.map(asText).join(own);
  if (name === "joinpath") return [own, ...values].map(asText).join("/");
  if (name === "concat") return [own, ...values].map(asText).join("");
  if (name === "format") return fill(own, /\{\w*}/g, values);
  if (name === "split" && typeof first === "string") return own.split(first);
  if (/^replace(All)?$/.test(name))
    return typeof first === "string" && typeof second === "string" && second.length < 20
      ? own.replaceAll(first, second)
      : own;
  return undefined;
}

/** @param {Node} node @param {Given | undefined} given @returns {Constant} */
function compute(node, given) {
  node = unwrap(node);
  if (node.type === "Literal")
    return typeof node.value === "string" || typeof node.value === "number" ? node.value : undefined;
  if (node.type === "BinaryExpression") return ofBinary(node, given);
  if (node.type === "TemplateLiteral")
    return node.quasis
      .map(
        (/** @type {Node} */ part, /** @type {number} */ index) =>
          (part.value.cooked ?? "") + (node.expressions[index] ? asText(constant(node.expressions[index], given)) : ""),
      )
      .join("");
  if (node.type === "ArrayExpression")
    return node.elements.length > 2_000
      ? undefined
      : node.elements.flatMap((/** @type {Node} */ item) =>
          item?.type === "SpreadElement" ? [...asText(constant(item, given))] : [item && constant(item, given)],
        );
  if (node.type === "Reversed") return [...asText(constant(node.argument, given))].reverse().join("");
  if (given?.has(node.$variable)) return given.get(node.$variable);
  if (
    node.type !== "Identifier" &&
    node.type !== "MemberExpression" &&
    node.type !== "LogicalExpression" &&
    !isCall(node)
  )
    return undefined;
  if (apisOf(node).some((api) => HOME.test(api))) return "~";
  if (isCall(node)) return ofCall(node, given);
  const origins = node.$variable?.origins;
  if (origins?.length === 1 && origins[0].value && !origins[0].keys.length)
    return constant(
      origins[0].value,
      given?.size && origins[0].value.$file === node.$file && !given.has(origins[0])
        ? new Map(given).set(origins[0], true)
        : undefined,
    );
  const [only, ...others] = valuesOf(node);
  return (origins?.length ?? 1) === 1 &&
    !others.length &&
    only?.node &&
    node.type !== "LogicalExpression" &&
    !node.computed
    ? constant(only.node)
    : undefined;
}

/** @param {Constant} value */
const bounded = (value) =>
  typeof value === "string" && value.length > LONGEST ? value.slice(0, LONGEST) + GAP : value;
const withNothingGiven = remembered("$constant", undefined, (node) => bounded(compute(node, undefined)));

/** @param {Node} node @param {Given} [given] @returns {Constant} */
function constant(node, given) {
  return given && given.size < 16 ? bounded(compute(node, given)) : withNothingGiven(node);
}

/** Its text, with a gap for each unknown part. @param {Node | undefined} node @returns {string | undefined} */
function textOf(node) {
  const value = node && constant(node);
  return typeof value === "string" ? value : undefined;
}

/** Only if all of it is known. @param {Node} node @returns {string | number | undefined} */
function whole(node) {
  const value = constant(node);
  return typeof value === "number" || (typeof value === "string" && !value.includes(GAP)) ? value : undefined;
}

module.exports = { GAP, constant, textOf, whole };
