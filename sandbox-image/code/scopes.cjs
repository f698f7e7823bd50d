// Ties each name in a file to everything that is assigned to it.
const { add, adopt, eachChild, isFunction, isClass, isCall, plainKey, calledName, ownerOf } = require("./tree.cjs");

/** @typedef {import("./tree.cjs").Node} Node */
/**
 * A value, a parameter or a module, and the keys that lead from there to the variable. Null is any key.
 * @typedef {{value?: Node, owner?: Node, index?: number, module?: string, file?: import("./tree.cjs").File, keys: (string | null)[]}} Origin
 */
/** @typedef {{origins: Origin[], writes: {key: string | null, value: Node}[]}} Variable */
/** @typedef {{above: Scope | null, holdsVars: boolean, names: Map<string, Node>}} Scope */

const ADDS_TO_ITS_OBJECT =
  /^(push|unshift|append|add|extend|insert|set|update|setdefault|write|attach|add_header|set_content)$/;
const OPENS_A_BLOCK = new Set([
  "BlockStatement",
  "ForStatement",
  "ForInStatement",
  "ForOfStatement",
  "CatchClause",
  "SwitchStatement",
]);

/** @param {Node | null} pattern @param {Origin} origin @param {(target: Node, origin: Origin) => void} visit */
function eachTarget(pattern, origin, visit) {
  const below = (/** @type {string | null} */ key) => ({ ...origin, keys: [...origin.keys, key] });
  if (!pattern) return;
  if (pattern.type === "ObjectPattern") {
    for (const part of pattern.properties)
      eachTarget(part.value ?? part, part.value ? below(plainKey(part)) : origin, visit);
  } else if (pattern.type === "ArrayPattern") {
    for (const element of pattern.elements) eachTarget(element, below(null), visit);
  } else if (pattern.type === "AssignmentPattern") {
    eachTarget(pattern.left, origin, visit);
    eachTarget(pattern.left, { value: pattern.right, keys: [] }, visit);
  } else if (pattern.type === "RestElement") eachTarget(pattern.argument, origin, visit);
  else visit(pattern, origin);
}

/** Whether it names a property or label, and no variable. @param {Node} node */
function isKey(node) {
  const parent = node.$parent;
  return (
    ((parent.property === node || (parent.key === node && parent.value !== node)) && !parent.computed) ||
    parent.label === node
  );
}

/** Notes on each node its parent and file, and on each name its variable. @param {import("./tree.cjs").File} file */
function bindNames(file) {
  /** @type {[Node, Scope][]} */
  const uses = [];
  /** @type {(() => void)[]} */
  const afterwards = [];

  /** @param {Node | null} pattern @param {Scope} scope @param {Origin | null} origin */
  function declare(pattern, scope, origin) {
    eachTarget(pattern, origin ?? { keys: [] }, (name, from) => {
      if (name.type !== "Identifier") return afterwards.push(() => assign(name, from));
      if (!scope.names.has(name.name)) scope.names.set(name.name, { origins: [], writes: [] });
      name.$variable = scope.names.get(name.name);
      name.$declares = true;
      if (from.value || from.owner || from.module !== undefined) name.$variable.origins.push(from);
    });
  }

  /** @param {Node} target @param {Origin} origin */
  function assign(target, origin) {
    if (target.type === "Identifier") return target.$variable?.origins.push(origin);
    if (target.type !== "MemberExpression" || !origin.value) return;
    const key = plainKey(target);
    const { object } = target;
    if (object.name === "module" && key === "exports") add(file.exports, "", origin);
    else if (key && (object.name === "exports" || (object.object?.name === "module" && plainKey(object) === "exports")))
      add(file.exports, key, origin);
    else if (key && object.type === "ThisExpression") add(file.fields, key, origin.value);
    if (key && isFunction(origin.value)) add(file.package.methods, key, origin.value);
    write(object, key, origin.value);
  }

  /** @param {Node} object @param {string | null} key @param {Node} value */
  function write(object, key, value) {
    for (; object.type === "MemberExpression"; object = object.object) key = plainKey(object);
    if (object.type === "ThisExpression" && key && !file.fields.get(key)?.includes(value)) add(file.fields, key, value);
    object.$variable?.writes.push({ key, value });
  }

  /** @param {Node} node */
  function noteExports(node) {
    const module = node.source?.value;
    if (node.type === "ExportAllDeclaration") add(file.exports, node.exported?.name ?? "*", { module, file, keys: [] });
    if (node.type === "ExportDefaultDeclaration") add(file.exports, "default", { value: node.declaration, keys: [] });
    for (const { local, exported } of node.specifiers ?? []) {
      add(
        file.exports,
        exported.name ?? exported.value,
        module ? { module, file, keys: [local.name] } : { value: local, keys: [] },
      );
    }
    for (const { id } of node.type === "ExportNamedDeclaration" && node.declaration
      ? (node.declaration.declarations ?? [node.declaration])
      : []) {
      if (id.name) add(file.exports, id.name, { value: id, keys: [] });
    }
  }

  /** @param {Node} node @param {Scope} scope */
  function visit(node, scope) {
    let wide = scope;
    while (!wide.holdsVars && wide.above) wide = wide.above;
    const inner =
      isFunction(node) || isClass(node) || (!file.python && OPENS_A_BLOCK.has(node.type))
        ? { above: scope, holdsVars: isFunction(node) || isClass(node), names: new Map() }
        : scope;
    const firstCall = file.calls.length;
    if (isFunction(node) || isClass(node)) {
      declare(node.id, node.type.endsWith("Declaration") ? wide : inner, { value: node, keys: [] });
      node.params?.forEach((/** @type {Node} */ param, /** @type {number} */ index) =>
        declare(param, inner, { owner: node, index, keys: [] }),
      );
    } else if (node.type === "VariableDeclaration") {
      const loop = node.$parent.left === node ? { value: node.$parent.right, keys: [null] } : null;
      for (const { id, init } of node.declarations)
        declare(id, node.kind === "var" ? wide : scope, init ? { value: init, keys: [] } : loop);
    } else if (node.type === "CatchClause") declare(node.param, inner, null);
    else if (node.type === "ImportDeclaration") {
      if (node.everything) add(file.exports, "*", { module: node.source.value, file, keys: [] });
      for (const { local, imported, type } of node.specifiers) {
        const keys = imported
          ? [imported.name ?? imported.value]
          : type === "ImportDefaultSpecifier"
            ? ["default"]
            : [];
        declare(local, wide, { module: local.module ?? node.source.value, file, keys });
      }
    } else if (node.type.startsWith("Export") && node.type.endsWith("Declaration")) noteExports(node);
    else if (node.type === "AssignmentExpression")
      afterwards.push(() => eachTarget(node.left, { value: node.right, keys: [] }, assign));
    else if (node.type === "UpdateExpression")
      afterwards.push(() => node.argument.$variable?.origins.push({ value: node, keys: [] }));
    else if (node.type === "Identifier" && !node.$declares && !isKey(node)) uses.push([node, scope]);
    else if (node.type === "ReturnStatement" || node.type === "YieldExpression") {
      const owner = ownerOf(node);
      if (owner && node.argument) (owner.$results ??= []).push(node.argument);
    } else if (
      (node.type === "Property" || node.type === "MethodDefinition" || node.type === "PropertyDefinition") &&
      node.value
    ) {
      const key = plainKey(node);
      if (key && isFunction(node.value)) add(file.package.methods, key, node.value);
      else if (key && node.type === "PropertyDefinition") add(file.fields, key, node.value);
      else if (key && node.value.type === "Identifier" && node.$parent.type === "ObjectExpression") {
        afterwards.push(() => {
          const named = node.value.$variable?.origins[0]?.value;
          if (named && isFunction(named) && !file.package.methods.get(key)?.slice(0, 4).includes(named))
            add(file.package.methods, key, named);
        });
      }
    } else if (isCall(node)) {
      file.calls.push(node);
      const name = calledName(node);
      const [object, ...values] =
        name === "assign" ? node.arguments : [ADDS_TO_ITS_OBJECT.test(name) && node.callee.object, ...node.arguments];
      if (object) afterwards.push(() => values.forEach((/** @type {Node} */ value) => write(object, null, value)));
    }
    eachChild(node, (child) => visit(child, inner));
    if (isFunction(node)) {
      node.$calls = [firstCall, file.calls.length];
      if (node.body.type !== "BlockStatement") node.$results = [node.body];
    }
  }

  /** @type {Scope} */
  const top = { above: null, holdsVars: true, names: new Map() };
  adopt(file.tree, undefined, file);
  visit(file.tree, top);
  for (const [name, scope] of uses) {
    /** @type {Scope | null} */
    let holder = scope;
    while (holder && !holder.names.has(name.name)) holder = holder.above;
    name.$variable = holder?.names.get(name.name);
    name.$used = true;
  }
  afterwards.forEach((step) => step());
  if (file.python) {
    for (const [name, variable] of top.names)
      add(file.exports, name, { value: { type: "Identifier", name, $variable: variable, $file: file }, keys: [] });
  }
}

module.exports = { bindNames };
