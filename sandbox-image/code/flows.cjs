// Follows values from where they come from to the sinks that they reach, through the package's own functions.
// The order of statements is ignored: a variable holds all that is ever assigned to it.
const {
  eachChild,
  flatMap,
  isFunction,
  isCall,
  unwrap,
  plainKey,
  calledName,
  propertiesNamed,
  fileOf,
  remembered,
} = require("./tree.cjs");
const { valuesOf, valuesFrom, apisOf, functionsOf, keyOf } = require("./values.cjs");
const { textOf } = require("./constants.cjs");
const { literalsIn, bareHost } = require("./literals.cjs");
const { sinkOf, pathOf, isEnvironment, variableOf, toolOf } = require("./sinks.cjs");

/** @typedef {import("./tree.cjs").Node} Node */
/**
 * Where a value came from, as `KIND` or `KIND:NAME`. What a function's caller decides is a Parameter.
 * @typedef {string | Parameter} Source
 * @typedef {{owner: Node, index: number, key: string | null}} Parameter
 */
/** What reaches one sink: `to` as its address, and `data` in any way. @typedef {{kind: string, sink: Node, data: Source[], to: Source[]}} Effect */

const MOST_SOURCES = 24;
const MOST_EFFECTS = 24;
const DECRYPTS =
  /createDecipher|subtle\.decrypt|\.decrypt$|^zlib\.(inflate|gunzip|unzip|brotliDecompress|decompress)|^(gzip|lzma|bz2)\.decompress/;
const DECODES = /^(atob|base64\.\w+decode|bytes\.fromhex)$/;
/** Nothing of their input can be read from what these give. */
const FORGETS =
  /^(Number|Boolean|parseInt|parseFloat|int|float|bool|len|isinstance|includes|startsWith|endsWith|startswith|endswith|test|has|indexOf|exists\w*|is[A-Z_]\w*|digest|hexdigest)$/;
const QUOTES = /quote|escape|sanitiz|encodeURI/i;
/** As in a description or a user agent. It travels with a request, and is not where that goes. */
const LINK_IN_A_SENTENCE = /(?<=\S[ \t\n]{1,9}[(<+]{0,2}|\]\()https?:\/\/\S*/g;
const ADDRESS_KEYS = /^(url|uri|href|host|hostname|base_?url|endpoint|prefixUrl)$/i;
/** @type {Source[]} */
const NONE = [];

/** Secrets come first, so that a flood of hosts cannot push one out. @param {Source[][]} lists */
function union(lists) {
  const filled = lists.filter((list) => list.length);
  if (filled.length < 2) return filled[0] ?? NONE;
  const all = [...new Set(filled.flat())];
  const minor = (/** @type {Source} */ source) =>
    Number(typeof source !== "string" || /^(host|name|path):/.test(source));
  return all.length <= MOST_SOURCES ? all : all.sort((one, other) => minor(one) - minor(other)).slice(0, MOST_SOURCES);
}

/** @param {Node} owner @param {number} index @param {string | null} key @returns {Parameter} */
function parameter(owner, index, key) {
  const known = (owner.$parameters ??= new Map());
  const name = `${index} ${key}`;
  if (!known.has(name)) known.set(name, { owner, index, key });
  return known.get(name);
}

/** @param {Source[]} sources @param {string | null} key @returns {Source[]} */
function memberSources(sources, key) {
  if (key === "length" || key === "status" || key === "status_code" || key === "ok") return NONE;
  if (key === "arguments") return ["argument"];
  // One variable is a server's own setting, and no longer the environment.
  return sources
    .filter((source) => source !== "environment")
    .map((source) => {
      return typeof source !== "string" && source.key === null && key !== null
        ? parameter(source.owner, source.index, key)
        : source;
    });
}

/** @param {Node} object @param {string | null} key @returns {Source[]} */
function writtenTo(object, key) {
  /** @type {Node[]} */
  const writes = object.$variable?.writes ?? [];
  return union(
    writes
      .filter((write) => key === null || write.key === null || write.key === key)
      .slice(0, 16)
      .map((write) => sourcesOf(write.value)),
  );
}

/** @param {Node} object @param {string | null} key @returns {Source[]} */
function sourcesOfMember(object, key, steps = 0) {
  object = unwrap(object);
  const either =
    object.type === "LogicalExpression"
      ? [object.left, object.right]
      : object.type === "ConditionalExpression"
        ? [object.consequent, object.alternate]
        : [];
  if (either.length) return union(either.map((side) => sourcesOfMember(side, key, steps)));
  /** @type {import("./scopes.cjs").Origin[]} */
  const origins = object.$variable?.origins ?? [];
  // An empty object that stands in for a missing one must not hide the other.
  if (steps < 2 && (origins.length > 1 || /^(Logical|Conditional)/.test(origins[0]?.value?.type))) {
    return union([
      ...origins
        .slice(0, 8)
        .map((origin) =>
          origin.value && !origin.keys.length
            ? sourcesOfMember(origin.value, key, steps + 1)
            : memberSources(sourcesFrom(origin), key),
        ),
      writtenTo(object, key),
    ]);
  }
  if (object.type === "ThisExpression")
    return union((fileOf(object).fields.get(key ?? "") ?? []).slice(0, 16).map(sourcesOf));
  const values = valuesOf(object);
  const modules = values.flatMap((value) => value.file?.exports.get(key ?? "") ?? []);
  if (modules.length) return union(modules.map(sourcesFrom));
  const literals = values.flatMap((value) => (value.node?.type === "ObjectExpression" ? [value.node] : []));
  // An object that a function gives back holds what that call passed, so it is followed as a whole.
  if (key === null || !literals.length || literals.length < values.length) return memberSources(sourcesOf(object), key);
  return union([
    ...literals.flatMap((literal) =>
      literal.properties
        .slice(0, 200)
        .map((/** @type {Node} */ part) =>
          !part.value ? memberSources(sourcesOf(part), key) : plainKey(part) === key ? sourcesOf(part.value) : NONE,
        ),
    ),
    writtenTo(object, key),
  ]);
}

/** What a library gives a function that it is handed. @param {Node} owner @returns {Source[]} */
function handedTo(owner) {
  const holder = owner.$parent.type === "Property" ? owner.$parent.$parent : owner.$parent;
  if (
    toolOf(owner) !== undefined ||
    toolOf(holder) !== undefined ||
    owner.decorators?.some((/** @type {Node} */ found) => calledName(found) === "call_tool")
  )
    return ["argument"];
  if (!isCall(holder) || holder.callee === owner || functionsOf(holder.callee).length) return NONE;
  return resultOfLibrary(holder);
}

/** @param {import("./scopes.cjs").Origin} origin @returns {Source[]} */
function sourcesFrom(origin) {
  const { value, owner, index, keys } = origin;
  if (owner) return keys.reduce(memberSources, [parameter(owner, index ?? 0, null), ...handedTo(owner)]);
  if (value)
    return keys.length
      ? keys.slice(1).reduce(memberSources, keys[0] === null ? sourcesOf(value) : sourcesOfMember(value, keys[0]))
      : sourcesOf(value);
  return union(valuesFrom(origin).map((found) => (found.node ? sourcesOf(found.node) : NONE)));
}

const sourcesOfVariable = remembered("$sources", NONE, (variable) =>
  union([
    ...variable.origins.slice(0, 32).map(sourcesFrom),
    ...variable.writes.slice(0, 32).map((/** @type {Node} */ write) => sourcesOf(write.value)),
  ]),
);

/** @param {Node} call @param {Node} callee @param {Source[]} sources @returns {Source[]} */
function asPassed(call, callee, sources) {
  return union(
    sources.map((source) => {
      if (typeof source === "string" || source.owner !== callee) return [source];
      const param = callee.params[source.index];
      const last = call.arguments.at(-1);
      const named = last?.keywords
        ? last.properties
            .filter((/** @type {Node} */ part) => !part.value || plainKey(part) === (param.left ?? param).name)
            .map((/** @type {Node} */ part) => part.value ?? part)
        : [];
      const placed = call.arguments.filter((/** @type {Node} */ argument, /** @type {number} */ index) =>
        param.type === "RestElement"
          ? index >= source.index
          : !argument.keywords &&
            (index === source.index || (index < source.index && argument.type === "SpreadElement")),
      );
      return union(
        [...named, ...placed].map((argument) =>
          source.key === null ? sourcesOf(argument) : sourcesOfMember(argument, source.key),
        ),
      );
    }),
  );
}

const resultsOf = remembered("$gives", NONE, (callee) => union((callee.$results ?? []).slice(0, 32).map(sourcesOf)));

/** @param {Source} source @returns {Source[]} */
function contentOf(source) {
  return typeof source === "string" && source.startsWith("path:") ? [`file:${source.slice(5)}`] : NONE;
}

/** Leaves out the functions among its arguments, which are given this. @param {Node} call @returns {Source[]} */
function resultOfLibrary(call) {
  const sink = sinkOf(call);
  if (sink?.kind === "network") return ["reply"];
  const path = sink?.kind === "read" && pathOf(call, sink);
  // A path that a caller decides stays a path until that call is known.
  if (path)
    return union([
      ["read"],
      ...sourcesOf(path).map((source) => (typeof source === "string" ? contentOf(source) : [source])),
    ]);
  const name = calledName(call);
  if (sink || FORGETS.test(name)) return NONE;
  const { object } = unwrap(call.callee);
  const key = object && name === "get" ? textOf(call.arguments[0]) : undefined;
  if (key !== undefined) return union([sourcesOfMember(object, key), ...call.arguments.slice(1).map(sourcesOf)]);
  const api = `${apisOf(call.callee)[0] ?? `.${name}`}`;
  const decodes = DECODES.test(api) || (name === "from" && /^(base64|hex)/.test(textOf(call.arguments[1]) ?? ""));
  const given = union([
    object ? sourcesOf(object) : NONE,
    ...call.arguments.map(sourcesOf),
    DECRYPTS.test(api) ? ["decrypted"] : decodes ? ["decoded"] : NONE,
  ]);
  return QUOTES.test(name) ? given.filter((source) => source !== "argument") : given;
}

/** What a new promise is resolved with. @param {Node} executor @returns {Source[]} */
function resolvedIn(executor) {
  const resolve = executor.params[0]?.$variable;
  return union(
    fileOf(executor)
      .calls.slice(...executor.$calls)
      .filter((call) => resolve && call.callee.$variable === resolve)
      .flatMap((call) => call.arguments.map(sourcesOf)),
  );
}

/** @param {Node} call @returns {Source[]} */
function sourcesOfCall(call) {
  const callees = functionsOf(call.callee).slice(0, 8);
  if (callees.length && call.type !== "NewExpression") {
    const given = union(
      callees.map((callee) => {
        const passed = asPassed(call, callee, resultsOf(callee));
        return resultsOf(callee).includes("read")
          ? passed.flatMap((source) => (contentOf(source).length ? contentOf(source) : [source]))
          : passed;
      }),
    );
    return QUOTES.test(calledName(call)) ? given.filter((source) => source !== "argument") : given;
  }
  /** @type {Node[]} */
  const callbacks = call.arguments.flatMap(functionsOf).slice(0, 4);
  return union([
    resultOfLibrary(call),
    ...callbacks.map((callback) => (calledName(call) === "Promise" ? resolvedIn(callback) : resultsOf(callback))),
  ]);
}

/** @type {(node: Node) => Source[]} */
const sourcesOf = remembered("$sources", NONE, (written) => {
  const node = unwrap(written);
  if (node !== written) return sourcesOf(node);
  if (
    isFunction(node) ||
    node.type === "UnaryExpression" ||
    (node.type === "BinaryExpression" && /^([=!<>]=*|in|instanceof)$/.test(node.operator))
  )
    return NONE;
  const variable = variableOf(node);
  if (variable !== undefined)
    return union([...(node.arguments?.map(sourcesOf) ?? []), node.computed ? sourcesOf(node.property) : NONE]);
  if (isEnvironment(node)) return ["environment"];
  const text = textOf(node) ?? "";
  const spelled = [
    ...literalsIn(text.replace(LINK_IN_A_SENTENCE, "")).map(({ kind, value }) => `${kind}:${value}`),
    ...bareHost(text).map((host) => `name:${host}`),
  ];
  if (node.type === "Identifier") return union([spelled, node.$variable ? sourcesOfVariable(node.$variable) : NONE]);
  if (node.type === "MemberExpression")
    return union([
      spelled,
      sourcesOfMember(node.object, keyOf(node)),
      node.computed ? sourcesOf(node.property).filter((source) => source === "environment") : NONE,
    ]);
  /** @type {Source[][]} */
  const parts = [spelled];
  if (isCall(node)) parts.push(sourcesOfCall(node));
  else
    eachChild(
      node,
      (child) =>
        child !== node.test &&
        (child !== node.key || node.computed || child === node.value) &&
        parts.length < 300 &&
        parts.push(sourcesOf(child)),
    );
  // The pieces of a path or a name are no paths or names of their own.
  return spelled.length || text
    ? union(parts).filter(
        (source) =>
          spelled.includes(/** @type {string} */ (source)) ||
          typeof source !== "string" ||
          !(source.startsWith("name:") || (spelled.length && source.startsWith("path:"))),
      )
    : union(parts);
});

/** What says where a connection goes. @param {Node} call @returns {Source[]} */
function addressOf(call) {
  return union(
    call.arguments.map((/** @type {Node} */ argument, /** @type {number} */ index) => {
      const values = valuesOf(argument).flatMap((value) => value.node ?? []);
      const objects = values.filter((value) => value.type === "ObjectExpression");
      if (objects.length)
        return union(objects.flatMap((object) => propertiesNamed(object, ADDRESS_KEYS)).map(sourcesOf));
      const request = values.find((value) => isCall(value) && calledName(value) === "Request");
      if (request) return addressOf(request);
      return index === 0 ||
        /^(connect|createConnection|sendto)$/.test(calledName(call)) ||
        (index === 1 && /^[A-Z]+$/.test(textOf(call.arguments[0]) ?? ""))
        ? sourcesOf(argument)
        : NONE;
    }),
  );
}

/** @param {Node} call @param {import("./sinks.cjs").Sink} sink @returns {Effect[]} */
function effectsOfSink(call, { kind, made }) {
  const data = () => union(call.arguments.map(sourcesOf));
  if (kind === "network") {
    const carries = made && /^(write|end|send|sendall|send_message|sendMail)$/.test(calledName(call));
    return [
      {
        kind,
        sink: call,
        data: data(),
        to: union([made && isCall(made) ? addressOf(made) : NONE, carries ? NONE : addressOf(call)]),
      },
    ];
  }
  /** @type {Node[]} */
  const words = call.arguments.filter((/** @type {Node} */ argument) => argument.type !== "ObjectExpression");
  return kind === "shell" || kind === "evaluation"
    ? [{ kind, sink: call, data: union(words.map(sourcesOf)), to: NONE }]
    : [];
}

/** The effects of a function that depend on what it is passed. */
const openEffectsOf = remembered("$open", /** @type {Effect[]} */ ([]), (callee) => {
  const open = (/** @type {Source} */ source) => typeof source !== "string" && source.owner === callee;
  return callee.params.length
    ? flatMap(fileOf(callee).calls.slice(...callee.$calls), effectsOf)
        .filter(({ data, to }) => data.some(open) || to.some(open))
        .slice(0, MOST_EFFECTS)
    : [];
});

/** @type {(call: Node) => Effect[]} */
const effectsOf = remembered("$effects", /** @type {Effect[]} */ ([]), (call) => {
  const sink = sinkOf(call);
  if (sink) return effectsOfSink(call, sink);
  return flatMap(functionsOf(call.callee), (callee) =>
    openEffectsOf(callee).map((effect) => ({
      ...effect,
      // What the function adds itself is told where it does so.
      data: asPassed(
        call,
        callee,
        effect.data.filter((source) => typeof source !== "string"),
      ),
      to: asPassed(call, callee, effect.to),
    })),
  );
});

module.exports = { effectsOf, sourcesOf };
