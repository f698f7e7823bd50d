// Cuts a package into blocks: modules, functions, and the arms of gates that hold or reach something.
const { eachChild, flatMap, isFunction, isClass, isCall, plainKey, calledName, fileOf } = require("./tree.cjs");
const { functionsOf, loadedBy } = require("./values.cjs");
const { marksOf } = require("./marks.cjs");
const { effectsOf } = require("./flows.cjs");
const { toolOf } = require("./sinks.cjs");
const { armsOf, armAfter, entriesOf, eventOf, editToCall } = require("./gates.cjs");
const { hashOf, Obfuscation } = require("./shape.cjs");

/** @typedef {import("./tree.cjs").Node} Node */
/** @typedef {import("./tree.cjs").File} File */
/**
 * @typedef {object} Block
 * @property {Node} node a module, a function, or the start of an arm
 * @property {Block} [parent]
 * @property {import("./gates.cjs").Arm} [arm]
 * @property {boolean} [elsewhere] whether it is a table's entry, which coverage says nothing of
 * @property {Map<string, import("./marks.cjs").Mark>} marks
 * @property {Set<Node>} uses the functions and modules that it may run
 * @property {object[]} chains
 * @property {boolean} [acts] whether it reaches a sink
 * @property {boolean} [kept]
 */

const MOST_BLOCKS_IN_A_FILE = 250_000;
const TOKENS_OF_AN_ARM = 150;

/** @param {Node} call @returns {object[]} */
function chainsOf(call) {
  return flatMap(effectsOf(call), ({ kind, sink, data, to }) => {
    const texts = (/** @type {unknown[]} */ sources) => sources.filter((source) => typeof source === "string");
    const hosts = texts(to).flatMap((source) => /^(?:host|name):(.*)/.exec(source)?.[1] ?? []);
    const sources = texts(data)
      .filter(
        (source) =>
          !/^(host|name|path|variable|address):|^read$/.test(source) && (source !== "reply" || kind !== "network"),
      )
      .map((source) => ({ kind: source.split(":")[0], name: source.replace(/^\w+:?/, "") }));
    return hosts.length || sources.length
      ? [
          {
            sources,
            sink: kind,
            call: calledName(sink),
            hosts,
            at: call.start,
            sinkFile: fileOf(sink).path,
            sinkAt: sink.start,
          },
        ]
      : [];
  });
}

/** @param {Block} block @param {Node} node */
function note(block, node) {
  for (const mark of marksOf(node)) {
    const key = `${mark.kind} ${mark.value} ${mark.detail}`;
    if (!block.marks.has(key)) block.marks.set(key, { ...mark, at: node.start });
  }
  const holder = node.$parent;
  // A function that is only given a name or exported does not run there.
  const stored =
    holder &&
    (holder.init === node ||
      holder.type === "ExportSpecifier" ||
      holder.left === node ||
      (holder.value === node && holder.$parent.$parent?.type !== "CallExpression") ||
      holder.object === node);
  if (
    isFunction(node)
      ? node.type !== "FunctionDeclaration" && holder.type !== "MethodDefinition" && !stored
      : (node.$used || node.type === "MemberExpression") && !stored
  ) {
    for (const used of functionsOf(node)) {
      const event = eventOf(node);
      if (event) used.$event = event;
      if (event || holder.type !== "AssignmentExpression") block.uses.add(used);
    }
  }
  if (isCall(node) && isCall(node.callee)) functionsOf(node.callee).forEach((used) => block.uses.add(used));
  const loaded = (isCall(node) || node.source) && loadedBy(node)?.file;
  if (loaded) block.uses.add(loaded.tree);
  if (isCall(node)) block.chains.push(...chainsOf(node));
}

/** @param {File} file @returns {{blocks: Block[], obfuscated: object | undefined}} */
function blocksOf(file) {
  /** @type {Block[]} */
  const blocks = [];
  const obfuscation = new Obfuscation();

  /** @param {Node} node @param {Block} [parent] @param {import("./gates.cjs").Arm} [arm] @returns {Block} */
  function open(node, parent, arm) {
    if (blocks.length >= MOST_BLOCKS_IN_A_FILE)
      throw new Error(`it has more than ${MOST_BLOCKS_IN_A_FILE} functions and conditions`);
    const block = { node, parent, arm, marks: new Map(), uses: new Set(), chains: [] };
    blocks.push(block);
    return block;
  }

  /** @param {Node} node @param {Block} block */
  function visit(node, block) {
    obfuscation.see(node);
    if (node.type === "Identifier" && !node.$used) return;
    if (node.$parent) note(block, node);
    const entries = entriesOf(node);
    for (const entry of entries) {
      const chosen = Object.assign(open(node, block, entry), { elsewhere: true });
      marksOf(entry.nodes[0]).forEach((mark) => chosen.marks.set(mark.kind + mark.value, { ...mark, at: node.start }));
      functionsOf(entry.nodes[0]).forEach((used) => chosen.uses.add(used) && block.uses.delete(used));
    }
    if (isFunction(node)) block = node.$block = open(node, block);
    const arms = armsOf(node);
    const byNode = arms.length ? new Map(arms.map((arm) => [arm.nodes[0], arm])) : undefined;
    /** @type {Node | undefined} */
    let previous;
    eachChild(node, (child) => {
      const rest = (previous?.type === "IfStatement" || previous?.type === "TryStatement") && armAfter(previous, child);
      if (rest && child !== node.alternate && child !== node.test) block = open(child, block, rest);
      const arm = byNode?.get(child);
      visit(child, arm ? open(child, block, arm) : block);
      previous = child;
    });
  }

  visit(file.tree, (file.tree.$block = open(file.tree)));
  return { blocks, obfuscated: obfuscation.found };
}

/** Keeps every module and function, and the arms that hold a mark or lead to one. @param {Block[]} blocks @returns {Block[]} */
function worthKeeping(blocks) {
  /** @type {Map<Block, Block[]>} */
  const users = new Map();
  for (const block of blocks) {
    for (const used of block.uses)
      if (used.$block && !users.get(used.$block)?.push(block)) users.set(used.$block, [block]);
  }
  /** @param {"acts" | "kept"} flag @param {(block: Block) => boolean} holds */
  function spread(flag, holds) {
    const waiting = blocks.filter(holds);
    for (let block; (block = waiting.pop()); ) {
      if (block[flag]) continue;
      block[flag] = true;
      if (block.parent && (block.arm || flag === "kept")) waiting.push(block.parent);
      for (const user of users.get(block) ?? []) waiting.push(user);
    }
  }
  spread("acts", (block) => [...block.marks.values()].some((mark) => mark.kind === "sink" && mark.value !== "load"));
  spread("kept", (block) => block.marks.size > 0 || block.chains.length > 0);
  return blocks.filter((block) => !block.arm || block.kept);
}

/** @param {Node} node @returns {string} */
function nameOf(node) {
  const holder = node.$parent;
  if (!holder) return "";
  const owner =
    holder.type === "MethodDefinition" && isClass(holder.$parent.$parent) ? holder.$parent.$parent.id?.name : undefined;
  const own =
    node.id?.name ??
    holder.id?.name ??
    (holder.value === node
      ? plainKey(holder)
      : holder.right === node
        ? (plainKey(holder.left) ?? holder.left.name)
        : toolOf(holder));
  return String(
    own
      ? owner
        ? `${owner}.${own}`
        : own
      : isCall(holder) && holder.callee !== node
        ? `function given to ${calledName(holder)}`
        : "unnamed function",
  ).slice(0, 80);
}

/** The first thing that runs in it, by which coverage tells whether it did. @param {Node} node @returns {Node} */
function entrance(node) {
  const inside =
    isFunction(node) || node.type === "CatchClause"
      ? node.body
      : node.type === "SwitchCase"
        ? node.consequent[0]
        : node.type === "BlockStatement"
          ? node.body.find((/** @type {Node} */ statement) => !statement.documents && !isFunction(statement))
          : undefined;
  return inside && !isFunction(inside) ? entrance(inside) : node;
}

/** @param {Block} block @param {Map<Block, number>} numbers @param {string} version @returns {object} */
function describe(block, numbers, version) {
  const { node, arm } = block;
  const { python, text } = fileOf(node);
  const first = entrance(node);
  // Python's coverage is by line, so it says nothing of code that shares one with its test.
  const shared =
    (python && node.$parent && text.slice(text.lastIndexOf("\n", first.start - 1) + 1, first.start).trim() !== "") ||
    (python && arm && !/Statement|Clause|Case|Declaration/.test(node.type));
  const edit = !arm && block.kept && node.$parent ? editToCall(node) : undefined;
  return {
    kind: arm ? "arm" : node.$parent ? "function" : "module",
    parent: block.parent ? numbers.get(block.parent) : -1,
    name: arm ? "" : nameOf(node),
    hash: arm
      ? hashOf([arm.test, ...arm.nodes], version, TOKENS_OF_AN_ARM)
      : hashOf(node.$parent ? [...node.params, ...(node.decorators ?? []), node.body] : [node], version, Infinity),
    at: node.start,
    entrance: block.elsewhere || shared ? -1 : first.start,
    acts: !!block.acts,
    marks: [...block.marks.values()].map((mark) => ({ detail: "", ...mark })),
    chains: block.chains,
    uses: [...block.uses].flatMap((used) => (used.$block?.kept ? (numbers.get(used.$block) ?? []) : [])),
    gate: arm
      ? { ...arm.gate(), test: hashOf([arm.test], version, TOKENS_OF_AN_ARM) }
      : edit && {
          condition: {
            text: node.$event ?? `when ${nameOf(node)} is called`,
            subject: node.$event ? "event" : "call",
            needs: [],
          },
          edit,
          test: "",
        },
  };
}

module.exports = { blocksOf, worthKeeping, describe };
