// Preloaded into npm while it fetches. It changes how npm gets files onto the disk, and not which files.
const fs = require("node:fs");
const { createRequire } = require("node:module");

/**
 * Changes a library for the part of npm that uses it. An npm that is put together differently is only slower.
 * @param {string[]} chain each requires the next
 * @param {(library: any) => unknown} change
 */
function replace(chain, change) {
  try {
    const file = chain.reduce((user, name) => createRequire(user).resolve(name), fs.realpathSync(process.argv[1]));
    const changed = change(require(file));
    Object.assign(require.cache[file] ?? {}, { exports: changed });
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code !== "MODULE_NOT_FOUND") throw error;
  }
}

// The disk is memory, where a system call costs less than handing it to another thread.
replace(["pacote", "tar"], (tar) => ({
  ...tar,
  x: (/** @type {object} */ options) => tar.x({ ...options, sync: true }),
}));

// Its cache would serve one install, and the gateway keeps what it has served anyway.
replace(["npm-registry-fetch", "make-fetch-happen"], (fetch) =>
  Object.assign(
    (/** @type {string} */ url, /** @type {object} */ options) => fetch(url, { ...options, cachePath: undefined }),
    fetch,
  ),
);
