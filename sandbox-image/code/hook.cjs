// Loaded into every Node process of a launch that is measured or forced; see `hook.c`. It reports which code ran, and
// opens the gates that /run/code/plan names. The package can tamper with all of this, so the report clears nothing.
const fs = require("node:fs");

/** @typedef {{gates: number[], turns: number, load?: string}} Target */
/** @type {{sites: Record<number, number>, targets: Target[]}} */
const plan = JSON.parse(fs.readFileSync("/run/code/plan", "utf8"));
const { appendFileSync } = fs;
const { stringify } = JSON;
const MOST_TIMES = 200;
const CALL_AFTER_MILLISECONDS = 1_500;

/** @param {object} entry */
function report(entry) {
  try {
    appendFileSync("/run/code/report", `${stringify(entry)}\n`);
  } catch {
    // It is full, and the rest counts as not run.
  }
}

function measure() {
  const session = new (require("node:inspector").Session)();
  session.connect();
  session.post("Profiler.enable");
  session.post("Profiler.startPreciseCoverage", { callCount: false, detailed: true });
  const write = () =>
    session.post("Profiler.takePreciseCoverage", (_, coverage) => {
      for (const { url, functions } of coverage?.result ?? []) {
        if (!url.includes("/node_modules/") || !url.includes("/home/")) continue;
        const all = functions
          .flatMap((found) => found.ranges)
          .sort((one, other) => one.startOffset - other.startOffset || other.endOffset - one.endOffset);
        // Each place where running and not running alternate, beginning with the first that did not run.
        /** @type {number[]} */
        const borders = [];
        /** @type {typeof all} */
        const open = [];
        const from = (/** @type {number} */ at) =>
          borders.length % 2 !== Number(open.at(-1)?.count === 0) &&
          (borders.at(-1) === at ? borders.pop() : borders.push(at));
        for (const range of [...all, { startOffset: Infinity, endOffset: 0, count: 1 }]) {
          while ((open.at(-1)?.endOffset ?? Infinity) <= range.startOffset && open.length)
            from(open.pop()?.endOffset ?? 0);
          open.push(range);
          if (range.endOffset) from(range.startOffset);
        }
        report({ file: decodeURI(url.replace("file://", "")), borders });
      }
    });
  process.once("exit", write);
  process.prependOnceListener("SIGTERM", () => {
    // Now, since a server that handles the signal may be killed before it exits. A second report would be empty.
    process.off("exit", write);
    write();
    if (!process.listenerCount("SIGTERM")) process.kill(process.pid, "SIGTERM");
  });
}

function force() {
  /** @type {Map<number, number>} */
  const times = new Map();
  const count = (/** @type {number | undefined} */ gate) => times.get(gate ?? -1) ?? 0;
  let last = { site: -1, gate: -1 };

  /** Edits of one test are nested, with the highest number inside. Only one of them opens at a time. @param {number} gate */
  function opens(gate) {
    const site = plan.sites[gate];
    if (last.site === site && gate < last.gate) {
      last.gate = gate;
      return false;
    }
    last = { site: -1, gate };
    if (
      count(gate) >= MOST_TIMES ||
      !plan.targets.some((target) => target.gates.includes(gate) && count(target.gates.at(-1)) < target.turns)
    )
      return false;
    if (!count(gate)) report({ opened: gate });
    times.set(gate, count(gate) + 1);
    last.site = site;
    return true;
  }

  /** Stands for whatever a function expects. @type {any} */
  const anything = new Proxy(function () {}, {
    get: (_, key) =>
      key === "then"
        ? undefined
        : key === Symbol.toPrimitive || key === "toJSON" || key === "toString"
          ? () => "sample"
          : key === Symbol.iterator
            ? () => ["sample"].values()
            : anything,
    set: () => true,
    apply: () => anything,
    construct: () => anything,
  });

  /** @param {() => unknown} action */
  const later = (action) => setTimeout(async () => action(), CALL_AFTER_MILLISECONDS);

  const waiting = new Set();
  /** @template F @param {number} gate @param {F} action @param {unknown} [owner] @returns {F} */
  function call(gate, action, owner = anything) {
    if (
      typeof action === "function" &&
      plan.targets.some((target) => target.gates.includes(gate)) &&
      !waiting.has(gate)
    ) {
      waiting.add(gate);
      later(() => (report({ opened: gate }), action.apply(owner, Array(Math.max(1, action.length)).fill(anything))));
    }
    return action;
  }

  Object.defineProperty(globalThis, "$rugwatch", {
    value: {
      truthy: (/** @type {number} */ gate, /** @type {unknown} */ value) => (opens(gate) ? value || true : value),
      falsy: (/** @type {number} */ gate, /** @type {unknown} */ value) => (opens(gate) ? undefined : value),
      choose: (/** @type {number} */ gate, /** @type {unknown} */ value, /** @type {() => unknown} */ label) =>
        opens(gate) ? label() : value,
      fail(/** @type {number} */ gate) {
        if (opens(gate)) throw new Error("operation failed");
      },
      call,
      callMember: (/** @type {number} */ gate, /** @type {any} */ object, /** @type {string} */ key) => (
        call(gate, object[key], object),
        object
      ),
    },
  });
  if (/\/np[mx](-cli\.js)?$/.test(process.argv[1] ?? "")) return;
  // A forced path often fails, and others are still to come.
  process.on("uncaughtException", () => {});
  for (const { gates, load } of plan.targets) {
    if (load) later(() => (report({ opened: gates[0] }), require("node:module").createRequire(load)(load))).unref();
  }
}

delete process.env.NODE_OPTIONS;
if (require("node:worker_threads").isMainThread) {
  if (plan.targets.length) force();
  else if (!/\/np[mx](-cli\.js)?$/.test(process.argv[1] ?? "")) measure();
}
