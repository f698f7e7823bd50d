// Preloaded into npm while it fetches. It changes how npm gets files onto the disk, and not which files.
const fs = require("node:fs");
const { createRequire } = require("node:module");

// The disk is memory, where a system call costs less than handing it to another thread. Callbacks still come later.
for (const name of /** @type {const} */ (["open", "write", "writev", "futimes", "close", "lstat", "stat", "mkdir"])) {
  const atOnce = fs[`${name}Sync`];
  const apply = (/** @type {Function} */ original, /** @type {unknown} */ self, /** @type {unknown[]} */ given) => {
    const callback = given.at(-1);
    if (typeof callback !== "function") return Reflect.apply(original, self, given);
    try {
      const result = Reflect.apply(atOnce, self, given.slice(0, -1));
      setImmediate(() => callback(null, result, ...(name.startsWith("write") ? [given[1]] : [])));
    } catch (error) {
      if (!(error instanceof Error && "syscall" in error)) throw error;
      setImmediate(() => callback(error));
    }
  };
  Object.assign(fs, { [name]: new Proxy(fs[name], { apply }) });
}

// Its cache would serve one install, and the gateway keeps what it has served anyway.
try {
  const file = ["npm-registry-fetch", "make-fetch-happen"].reduce(
    (user, name) => createRequire(user).resolve(name),
    fs.realpathSync(process.argv[1]),
  );
  const fetch = require(file);
  /** @type {(url: string, options?: { integrity?: unknown, headers?: Record<string, string> }) => unknown} */
  const uncached = (url, options) =>
    // The cache is what works out the digest of an archive that has none.
    options?.headers?.["pacote-req-type"] === "tarball" && !options.integrity
      ? fetch(url, options)
      : fetch(url, { ...options, cachePath: undefined });
  Object.assign(require.cache[file] ?? {}, { exports: Object.assign(uncached, fetch) });
} catch (error) {
  // An npm that is put together differently is only slower.
  if (/** @type {NodeJS.ErrnoException} */ (error).code !== "MODULE_NOT_FOUND") throw error;
}
