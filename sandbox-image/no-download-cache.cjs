// Preloaded into npm while it fetches. It turns off the download cache, for which npm has no setting:
// that would serve one install, and the gateway keeps what it has served anyway.
const fs = require("node:fs");
const { createRequire } = require("node:module");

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
