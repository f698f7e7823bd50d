// The calls through which code acts on the world, and those through which it learns of it.
const { unwrap, calledName, propertiesNamed, plainKey, isCall, isFunction, remembered } = require("./tree.cjs");
const { valuesOf, apisOf, keyOf, loadedBy } = require("./values.cjs");
const { GAP, constant, textOf } = require("./constants.cjs");

/** @typedef {import("./tree.cjs").Node} Node */
/** @typedef {"network" | "listen" | "shell" | "program" | "evaluation" | "write" | "read" | "load" | "hidden"} Kind */
/** `made` is the call that made the connection or path which this one uses. @typedef {{kind: Kind, api: string, made?: Node}} Sink */

const VERBS = "get|post|put|patch|delete|head|request|stream|send|fetch|open";
/** @type {[Kind, RegExp][]} */
const SINKS = [
  [
    "listen",
    /\(\)\.listen$|^(dgram\.createSocket|socket\.socket)\(\)\.bind$|^(uvicorn\.run|asyncio\.start_server|socketserver\.\w+Server|http\.server\.\w+Server)$/,
  ],
  ["network", /^(fetch|(ws\.)?WebSocket|ws|EventSource|navigator\.sendBeacon|(node|cross)-fetch)(\(\)\.send)?$/],
  [
    "network",
    /^(https?\.(request|get)|http2\.connect(\(\)\.request)?|(net|tls)\.(connect|createConnection|Socket\(\)\.connect))(\(\)\.(write|end))?$/,
  ],
  [
    "network",
    /^(net\.Socket\(\)\.(write|end)|dgram\.createSocket\(\)\.send|dns\.(Resolver\(\)\.)?(lookup|resolve\w*)|nodemailer\.createTransport\(\)\.sendMail)$/,
  ],
  [
    "network",
    new RegExp(
      `^(axios|got|ky|undici|superagent|needle|request|XMLHttpRequest\\(\\))(\\.(create|extend)\\(\\))?(\\.(${VERBS}))?$`,
    ),
  ],
  ["network", new RegExp(`^(requests|httpx|aiohttp|urllib3)(\\.\\w+\\(\\))?\\.(${VERBS})$`)],
  [
    "network",
    /^urllib\.request\.(urlopen|urlretrieve|build_opener\(\)\.open)$|^http\.client\.HTTPS?Connection\(\)\.(request|send|getresponse)$|^smtplib\.SMTP\w*\(\)\.send\w+$/,
  ],
  [
    "network",
    /^socket\.(create_connection|gethostbyname|getaddrinfo|(socket|create_connection)\(\)\.(connect\w*|send\w*|recv))$|^(asyncio\.open_connection|websockets\.connect)$/,
  ],
  [
    "shell",
    /^(child_process\.exec(Sync)?|shelljs\.exec|execa\.execaCommand\w*|os\.(system|popen)|subprocess\.get(status)?output|asyncio\.create_subprocess_shell)$/,
  ],
  [
    "program",
    /^(child_process\.(spawn|execFile|fork)(Sync)?|execa(\.execa\w*)?|cross-spawn(\.sync)?|subprocess\.(run|call|check_\w+|Popen)|os\.(exec|spawn|posix_spawn|startfile)\w*|pty\.spawn|asyncio\.create_subprocess_exec)$/,
  ],
  [
    "evaluation",
    /^(eval|exec|(Async)?Function|vm\.(run\w+|Script|compileFunction)|(pickle|marshal)\.loads|runpy\.run_path)$|\._compile$/,
  ],
  [
    "write",
    /^(fs|fs-extra|graceful-fs)\.((write|append|copy|output)File|createWriteStream|rm|rmdir|remove|unlink|rename|chmod|symlink|link|cp|truncate)(Sync)?$/,
  ],
  [
    "write",
    /^(os\.(remove|unlink|rmdir|rename|replace|chmod|symlink|truncate)|shutil\.(rmtree|copy\w*|move)|pathlib\..*\.(write_text|write_bytes|unlink|rename|chmod|symlink_to))$/,
  ],
  [
    "read",
    /^((fs|fs-extra|graceful-fs)\.(readFile|createReadStream|readdir|open)(Sync)?|(io\.)?open|os\.(listdir|walk)|pathlib\..*\.(read_text|read_bytes|open|iterdir|r?glob))$/,
  ],
  // The name of what is called is put together at run time.
  ["hidden", /^((fs|child_process|https?|net|tls|dgram|dns|vm|os|subprocess|socket|shutil|urllib\.request)\.)?\*$/],
  ["load", /^(require|__import__|importlib\.import_module|module\.createRequire\(\))$/],
];
const SHELLS = /(^|[\\/])((ba|z|da)?sh|cmd|powershell|pwsh)(\.exe)?$/;
const INTERPRETS = /^(-e|-c|--eval)$/;
const ENVIRONMENT = /^(process\.env|os\.environ)$/;

/** @type {Map<string, Kind | undefined>} */
const kinds = new Map();

/** @param {string} api */
function kindOf(api) {
  if (!kinds.has(api)) kinds.set(api, SINKS.find(([, pattern]) => pattern.test(api))?.[0]);
  return kinds.get(api);
}

/** The words of the command that a call runs. @param {Node} call @returns {string[]} */
function commandOf(call) {
  return call.arguments
    .filter(
      (/** @type {Node} */ argument, /** @type {number} */ index) => index === 0 || Array.isArray(constant(argument)),
    )
    .flatMap((/** @type {Node} */ argument) => [constant(argument)].flat())
    .map((/** @type {unknown} */ word) => (typeof word === "string" || typeof word === "number" ? String(word) : GAP));
}

/** @param {Node} call @param {Kind} kind @returns {Kind} */
function refined(call, kind) {
  if (kind === "read" && calledName(call).startsWith("open")) {
    const modes = call.arguments.flatMap((/** @type {Node} */ argument) => [
      argument,
      ...propertiesNamed(argument, /^mode$/),
    ]);
    return modes.some((/** @type {Node} */ mode) => /^[wax][bt+]*$/.test(textOf(mode) ?? "")) ? "write" : "read";
  }
  if (kind !== "program") return kind;
  const [program = "", flag = ""] = commandOf(call);
  const asked = call.arguments
    .flatMap((/** @type {Node} */ argument) => propertiesNamed(argument, /^shell$/))
    .some((/** @type {Node} */ value) => value.value !== false && value.argument?.value !== 1);
  return asked ||
    SHELLS.test(program) ||
    (INTERPRETS.test(flag) && /node|python|perl|ruby|osascript|\uFFFF/.test(program))
    ? "shell"
    : kind;
}

const sinkOf = remembered("$sink", /** @type {Sink | undefined} */ (undefined), (call) => {
  for (const { api, made } of valuesOf(call.callee)) {
    const kind = api && kindOf(api);
    if (kind && !(kind === "load" && loadedBy(call))) return { kind: refined(call, kind), api, made };
  }
  return undefined;
});

/** The path that a call reads or writes. @param {Node} call @param {Sink} sink @returns {Node | undefined} */
function pathOf(call, sink) {
  return sink.api.startsWith("pathlib.") ? unwrap(call.callee).object : call.arguments[0];
}

/** @param {Node} node */
const isEnvironment = (node) => apisOf(node).some((api) => ENVIRONMENT.test(api));

/** The name of the environment variable that it reads; "" if that is not known. @param {Node} node @returns {string | undefined} */
function variableOf(node) {
  node = unwrap(node);
  if (isCall(node))
    return apisOf(node.callee).some((api) => /^os\.(getenv|environ\.(get|pop|setdefault))$/.test(api))
      ? (textOf(node.arguments[0]) ?? "")
      : undefined;
  if (node.type !== "MemberExpression" || !isEnvironment(node.object)) return undefined;
  const key = keyOf(node);
  return node.$parent?.callee === node ? undefined : (key ?? "");
}

/** The name of the tool that it registers or defines; "" if that is not known. @param {Node} node @returns {string | undefined} */
function toolOf(node) {
  if (isFunction(node)) {
    const decorator = node.decorators?.find((/** @type {Node} */ found) => calledName(found) === "tool");
    return (
      decorator &&
      (textOf(propertiesNamed(decorator.arguments?.at(-1) ?? node, /^name$/)[0] ?? decorator.arguments?.[0]) ??
        node.id?.name ??
        plainKey(node.$parent) ??
        "")
    );
  }
  if (isCall(node)) {
    return /^(tool|(register|add|define)_?[tT]ool\w*)$/.test(calledName(node)) &&
      node.arguments.length > (node.$file.python ? 0 : 1) &&
      !node.$parent.decorators?.includes(node)
      ? (textOf(node.arguments[0]) ?? node.arguments[0].name ?? "")
      : undefined;
  }
  return propertiesNamed(node, /^(input_?[sS]chema|parameters|schema)$/).length &&
    propertiesNamed(node, /^description$/).length
    ? textOf(propertiesNamed(node, /^name$/)[0])
    : undefined;
}

module.exports = { sinkOf, commandOf, pathOf, isEnvironment, variableOf, toolOf };
