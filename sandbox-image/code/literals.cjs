// The hosts, addresses and paths in a text.
const { GAP } = require("./constants.cjs");

/** @typedef {{kind: string, value: string}} Literal */

const URL_HOST = /\b(?:https?|wss?|ftp|smtps?):\/\/(?:[^\s/@"']{1,200}@)?([\w.\uFFFF-]{1,253})/gi;
const ADDRESS = /(?<![\w.+/:-])[\w.+-]{1,64}@(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}\b/gi;
const BARE_HOST = /^\.?((?:[a-z\d\uFFFF-]{1,63}\.){1,8}[a-z]{2,24}|\d{1,3}(?:\.\d{1,3}){3})(?::\d+)?$/i;
const PATH =
  /(?:^|[\s"'=@<>(])((?:~|\$HOME|\uFFFF|\/(?:etc|proc|var|home|Users|Library))\/[\w./\uFFFF*-]{2,200}|\.[a-z][\w-]{1,40}\/[\w./*-]{1,200})/g;
const ENCODED = /^(?:[\w+/-]{14,4000}={0,2})$/;

/** A name under an unknown one stands for its domain. @param {string} host */
const known = (host) =>
  host
    .slice(host.lastIndexOf(GAP) + 1)
    .replace(/^\.|\.$/g, "")
    .toLowerCase();

/** The host that it is, with nothing around it. @param {string} text @returns {string[]} */
function bareHost(text) {
  return [known(BARE_HOST.exec(text)?.[1] ?? "")].filter((host) => host.includes("."));
}

/** What it says if it is printable text in base64 or hex. @param {string} text @returns {string | undefined} */
function decoded(text) {
  if (!ENCODED.test(text)) return undefined;
  const plain = Buffer.from(text, /^[\da-f]+$/i.test(text) ? "hex" : "base64").toString("latin1");
  return /^[\t\n -~]{8,}$/.test(plain) ? plain : undefined;
}

/** @param {string} written @returns {Literal[]} */
function literalsIn(written) {
  if (written.length < 4) return [];
  const text = decoded(written) ?? written;
  if (!/[./\\]/.test(text)) return [];
  const slashed = text.replaceAll("\\", "/");
  const paths =
    /^(~|\uFFFF)\/[^\n]{2,200}$|^\.[a-z][\w.-]{2,40}$/.test(slashed) && !/ [-|>&]/.test(slashed)
      ? [slashed]
      : [...slashed.matchAll(PATH)].map((found) => found[1]);
  return [
    ...[...text.matchAll(URL_HOST)]
      .map((found) => known(found[1]))
      .filter((host) => host.includes("."))
      .map((value) => ({ kind: "host", value })),
    ...(text.includes("@") ? (text.match(ADDRESS) ?? []) : []).map((value) => ({
      kind: "address",
      value: value.toLowerCase(),
    })),
    // Most texts that go on from an unknown start are routes of an API.
    ...paths
      .filter((path) => !path.startsWith(GAP) || /\/(\.\w|Library\/|AppData\/|Microsoft\/)/.test(path))
      .map((path) => ({ kind: "path", value: path.replace("$HOME", "~").replaceAll(GAP, "*") })),
  ].slice(0, 20);
}

module.exports = { literalsIn, bareHost, decoded };
