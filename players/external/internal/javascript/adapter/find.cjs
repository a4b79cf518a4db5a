// Finds the standard move in a bot's file, or lists what else could be one.
"use strict";

const { lookUp } = require("./load.cjs");

/**
 * @typedef {import("./load.cjs").Loaded} Loaded
 * @typedef {object} Found
 * @property {() => any} make returns the object that has move
 * @property {string} called
 * @property {boolean} hasObject so that making it anew needs no new load
 * @property {boolean} doubtful it may only look like a move
 */

const isClass = (/** @type {any} */ item) => typeof item === "function" && /^class\b/.test(String(item));
const takesOne = (/** @type {any} */ item) => typeof item === "function" && item.length <= 1 && !isClass(item);

/**
 * @param {any} item a function
 * @returns {boolean} whether it is a constructor in the style before classes
 */
function hasMethods(item) {
  return Object.getOwnPropertyNames(item.prototype ?? {}).some((name) => name !== "constructor");
}

/**
 * @param {any} item
 * @returns {string[]} the names of the parameters that a function or a class needs
 */
function parameters(item) {
  const text = isClass(item) ? (String(item).split(/\bconstructor\b/)[1] ?? "") : String(item);
  const [, single, list] = text.match(/^(?:async\s+)?([\w$]+)\s*=>|\(([^)]*)\)/) ?? [];
  const names = (single ?? list ?? "").split(",").map((name) => name.trim());
  return Array.from({ length: item.length }, (_, i) => names[i] ?? "?");
}

/**
 * @param {any} move
 * @param {string} owner
 */
function isDoubtful(move, owner) {
  return /^(action|move|m|ply|row|pile|heap|n|count)$/i.test(parameters(move)[0]) || /(nim|game|board)$/i.test(owner);
}

/**
 * @param {any} kind a class
 * @returns {Found}
 */
function fromClass(kind) {
  const doubtful = isDoubtful(kind.prototype.move, kind.name);
  return { make: () => new kind(), called: `new ${kind.name}().move(piles)`, hasObject: true, doubtful };
}

/**
 * @param {Loaded} loaded
 * @returns {object} the optional functions that a file exports, or else declares
 */
function hooks(loaded) {
  const names = ["setRules", "setTakes", "gameOver", "close"];
  return Object.fromEntries(names.map((name) => [name, loaded.exported?.[name] ?? lookUp(loaded, name)]));
}

/**
 * @param {Loaded} loaded
 * @returns {Found | undefined}
 */
function findBot(loaded) {
  const { exported } = loaded;
  const plain = { called: "move(piles)", hasObject: false };
  for (const item of [exported, exported?.default]) {
    if (takesOne(item?.move)) return { ...plain, make: () => item, doubtful: isDoubtful(item.move, "") };
    if (takesOne(item?.prototype?.move)) return fromClass(item);
    if (takesOne(item) && !hasMethods(item)) {
      const bot = { ...hooks(loaded), move: item, name: item === exported ? "" : exported.name };
      return { ...plain, called: "the exported function", make: () => bot, doubtful: item.name !== "move" };
    }
  }
  const move = lookUp(loaded, "move");
  if (takesOne(move) && move.length === 1) {
    return { ...plain, make: () => ({ ...hooks(loaded), move, name: lookUp(loaded, "name") }), doubtful: isDoubtful(move, "") };
  }
  const classes = loaded.names.map((word) => lookUp(loaded, word)).filter((item) => takesOne(item?.prototype?.move));
  const found = classes.map(fromClass);
  const likely = found.filter((bot) => !bot.doubtful);
  return likely.find((bot) => /MyPlayer/.test(bot.called)) ?? (likely.length === 1 ? likely[0] : undefined);
}

/**
 * @param {string} name
 * @param {any} item
 */
function describe(name, item) {
  return { name, params: parameters(item).map((param) => ({ name: param })) };
}

/**
 * @param {Loaded} loaded
 * @returns {object[]} the file's functions and methods, in the form that nimarena reads
 */
function functions(loaded) {
  const exports = loaded.isModule ? "exports" : "module.exports";
  /** @type {[string, any][]} */
  const named = loaded.names.map((name) => [name, lookUp(loaded, name)]);
  named.push([exports, loaded.exported]);
  const found = [];
  const seen = new Set();
  for (const [name, item] of named) {
    if (!item || seen.has(item)) continue;
    seen.add(item);
    const members = typeof item === "function" ? Object.getOwnPropertyNames(item) : Object.keys(item);
    const isPlain = typeof item === "function" || name === exports || item.constructor === Object;
    for (const member of isPlain && !name.includes(".", exports.length) ? members : []) {
      const value = Object.getOwnPropertyDescriptor(item, member)?.value;
      if (typeof value === "function" && /^[\w$]+$/.test(member)) named.push([`${name}.${member}`, value]);
    }
    if (typeof item !== "function") continue;
    if (!isClass(item)) found.push(describe(name, item));
    for (const [method, { value }] of Object.entries(Object.getOwnPropertyDescriptors(item.prototype ?? {}))) {
      if (typeof value === "function" && method !== "constructor") {
        found.push({ ...describe(method, value), owner: describe(`new ${name}`, item) });
      }
    }
  }
  return found;
}

module.exports = { findBot, functions, hooks };
