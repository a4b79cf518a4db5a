// Lists the functions of a bot's file, and creates a bot from the one that nimarena picks.
"use strict";

const { lookUp } = require("./load.cjs");

/** @typedef {import("./load.cjs").Loaded} Loaded */

const isClass = (/** @type {any} */ item) => typeof item === "function" && /^class\b/.test(String(item));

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
 * @param {Loaded} loaded
 * @returns {object} the optional functions that a file exports, or else declares
 */
function hooks(loaded) {
  const names = ["setRules", "setTakes", "gameOver", "close"];
  return Object.fromEntries(names.map((name) => [name, loaded.exported?.[name] ?? lookUp(loaded, name)]));
}

/**
 * @param {Loaded} loaded
 * @param {string} code
 * @returns {any} the value of the code, evaluated where it can use the file's names
 */
function evaluate(loaded, code) {
  return loaded.see(`(exports) => (${code}\n)`)(loaded.exported);
}

/**
 * @param {Loaded} loaded
 * @param {string} ref as in "new Bot", "module.exports.move" or "move"
 * @returns {any} the object that has the move
 */
function makeBot(loaded, ref) {
  if (ref.startsWith("new ")) return evaluate(loaded, ref);
  if (ref.endsWith(".move")) return evaluate(loaded, ref.slice(0, -".move".length));
  const move = evaluate(loaded, ref);
  if (ref === "move") return { ...hooks(loaded), move, name: lookUp(loaded, "name") };
  return { ...hooks(loaded), move, name: move === loaded.exported ? "" : loaded.exported.name };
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
 * @param {any} item a function
 * @returns {object[]} the file's variables that the function mentions, if they hold a number or a list
 */
function globalsOf(loaded, item) {
  const words = new Set(String(item).match(/[\p{L}\p{N}_$]+/gu));
  return loaded.names
    .filter((name) => words.has(name))
    .map((name) => ({ name, value: lookUp(loaded, name) }))
    .filter(({ value }) => Array.isArray(value) || Number.isInteger(value))
    .map(({ name, value }) => ({ name, kind: Array.isArray(value) ? "list" : "int" }));
}

/**
 * @param {string} name
 * @param {any} kind a class
 * @param {boolean} exported
 * @returns {object[]} its constructor and methods
 */
function membersOf(name, kind, exported) {
  const assigned = new Set([...String(kind).matchAll(/\bthis\.([\w$]+)\s*=[^=]/g)].map((match) => match[1]));
  const fields = [...assigned].map((field) => ({ name: field }));
  const owner = { ...describe(`new ${name}`, kind), class: kind.name || name, loose: true, fields };

  // Descriptors give us the methods without running any getter.
  const descriptors = Object.entries(Object.getOwnPropertyDescriptors(kind.prototype));
  const methods = new Map(descriptors.map(([method, descriptor]) => [method, descriptor.value]));
  methods.set("move", kind.prototype.move); // it may be inherited
  methods.delete("constructor");

  const shared = { owner, class: owner.class, ref: owner.name, loose: true, exported };
  const callable = [...methods].filter(([, value]) => typeof value === "function");
  return [{ ...owner, makes: true }, ...callable.map(([method, value]) => ({ ...describe(method, value), ...shared }))];
}

/**
 * @param {Loaded} loaded
 * @returns {object[]} the file's functions and methods, in the form that nimarena reads
 */
function functions(loaded) {
  const exports = loaded.isModule ? "exports" : "module.exports";
  const offered = [exports, `${exports}.default`];
  /** @type {[string, any][]} */
  const named = loaded.names.map((name) => [name, lookUp(loaded, name)]);
  named.push([exports, loaded.exported], [offered[1], loaded.exported?.default]);

  // The loop adds to named as it finds functions inside objects, and then visits those too.
  const found = [];
  const seen = new Set();
  for (const [name, item] of named) {
    const exported = offered.includes(name.replace(/\.move$/, ""));
    const isRepeat = seen.has(item) && !exported && name !== "move";
    if (!item || isRepeat) continue;
    seen.add(item);

    const members = typeof item === "function" ? Object.getOwnPropertyNames(item) : Object.keys(item);
    const isPlain = typeof item === "function" || exported || item.constructor === Object;
    for (const member of isPlain && !name.includes(".", exports.length) ? members : []) {
      const value = Object.getOwnPropertyDescriptor(item, member)?.value;
      const isNew = member !== "default" && !(exported && member === "move");
      if (typeof value === "function" && isNew && /^[\w$]+$/.test(member)) named.push([`${name}.${member}`, value]);
    }
    if (offered.includes(name) && typeof item.move === "function") named.push([`${name}.move`, item.move]);
    if (typeof item !== "function") continue;

    const makesObjects = isClass(item) || hasMethods(item) || typeof item.prototype?.move === "function";
    if (makesObjects) {
      found.push(...membersOf(name, item, exported));
      continue;
    }

    const scope = name.includes(".") ? {} : { holder: "null", fields: globalsOf(loaded, item) };
    const ref = exported || name === "move" ? name : "";
    found.push({ ...describe(name, item), ...scope, ref, exported, loose: exported });
  }
  return found;
}

module.exports = { evaluate, functions, hooks, makeBot };
