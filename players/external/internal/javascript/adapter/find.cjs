// Lists the functions of a bot's file, and creates a bot from the one that nimarena picks.
"use strict";

const { lookUp } = require("./load.cjs");

/** @typedef {import("./load.cjs").Loaded} Loaded */

/**
 * @param {any} item
 * @returns {boolean} whether it was declared with the word class
 */
function isClass(item) {
  return typeof item === "function" && /^class\b/.test(String(item));
}

/**
 * @param {any} item a function
 * @returns {boolean} whether it is a class, or a constructor in the style before classes
 */
function makesObjects(item) {
  const hasMethods = Object.getOwnPropertyNames(item.prototype ?? {}).some((name) => name !== "constructor");
  return isClass(item) || hasMethods || typeof item.prototype?.move === "function";
}

/**
 * @param {any} item a function or a class
 * @returns {string[]} the names of the parameters that it needs, with "?" for any that cannot be read
 */
function parameters(item) {
  let text = String(item);
  if (isClass(item)) text = text.split(/\bconstructor\b/)[1] ?? "";

  // An arrow function may have one parameter without brackets.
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
  return loaded.evalInFile(`(exports) => (${code}\n)`)(loaded.exported);
}

/**
 * @param {Loaded} loaded
 * @param {string} ref as in "new Bot", "module.exports.move" or "move"
 * @returns {any} the object that has the move
 */
function makeBot(loaded, ref) {
  if (ref.startsWith("new ")) return evaluate(loaded, ref);
  if (ref.endsWith(".move")) return evaluate(loaded, ref.slice(0, -".move".length));

  // The move is a plain function, so we gather it and the optional functions in an object.
  const move = evaluate(loaded, ref);
  if (ref === "move") return { ...hooks(loaded), move, name: lookUp(loaded, "name") };
  return { ...hooks(loaded), move, name: move === loaded.exported ? "" : loaded.exported.name };
}

/**
 * @param {string} name
 * @param {any} item a function or a class
 * @returns {{name: string, params: object[]}} its name and parameters, in the form that nimarena reads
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
 * @param {any} kind a class
 * @returns {object[]} the fields that its code assigns to
 */
function fieldsOf(kind) {
  const assignments = String(kind).matchAll(/\bthis\.([\w$]+)\s*=[^=]/g);
  const names = new Set([...assignments].map((match) => match[1]));
  return [...names].map((name) => ({ name }));
}

/**
 * @param {any} kind a class
 * @returns {[string, Function][]} its own methods by name, and its move even if that is inherited
 */
function methodsOf(kind) {
  // Descriptors give us the methods without running any getter.
  const descriptors = Object.entries(Object.getOwnPropertyDescriptors(kind.prototype));
  const methods = new Map(descriptors.map(([name, descriptor]) => [name, descriptor.value]));
  methods.set("move", kind.prototype.move);
  methods.delete("constructor");
  return [...methods].filter(([, value]) => typeof value === "function");
}

/**
 * @param {string} name
 * @param {any} kind a class
 * @param {boolean} exported
 * @returns {object[]} its constructor and its methods, in the form that nimarena reads
 */
function describeClass(name, kind, exported) {
  const owner = { ...describe(`new ${name}`, kind), class: kind.name || name, loose: true, fields: fieldsOf(kind) };
  const shared = { owner, class: owner.class, ref: owner.name, loose: true, exported };
  const methods = methodsOf(kind).map(([method, value]) => ({ ...describe(method, value), ...shared }));
  return [{ ...owner, makes: true }, ...methods];
}

/**
 * @param {Loaded} loaded
 * @param {string} name
 * @param {Function} item
 * @param {boolean} exported
 * @returns {object} a plain function, in the form that nimarena reads
 */
function describeFunction(loaded, name, item, exported) {
  const isTopLevel = !name.includes(".");
  const variables = isTopLevel ? { holder: "null", fields: globalsOf(loaded, item) } : {};
  const ref = exported || name === "move" ? name : "";
  return { ...describe(name, item), ...variables, ref, exported, loose: exported };
}

/**
 * @param {any} item an object or a function
 * @param {boolean} exported
 * @returns {[string, Function][]} the functions that it holds, by name
 */
function functionsInside(item, exported) {
  const isFunction = typeof item === "function";
  const isInstance = !isFunction && !exported && item.constructor !== Object;
  if (isInstance) return [];

  /** @type {[string, Function][]} */
  const found = [];
  for (const member of isFunction ? Object.getOwnPropertyNames(item) : Object.keys(item)) {
    const value = Object.getOwnPropertyDescriptor(item, member)?.value; // this runs no getter
    const isListedElsewhere = member === "default" || (exported && member === "move");
    if (typeof value === "function" && !isListedElsewhere && /^[\w$]+$/.test(member)) found.push([member, value]);
  }
  return found;
}

/**
 * @param {Loaded} loaded
 * @returns {object[]} the file's functions and methods, in the form that nimarena reads
 */
function functions(loaded) {
  const exportsName = loaded.isModule ? "exports" : "module.exports";
  const exportNames = [exportsName, `${exportsName}.default`];

  /** @type {[string, any][]} the values to visit, each with the expression that refers to it */
  const queue = loaded.names.map((name) => [name, lookUp(loaded, name)]);
  queue.push([exportNames[0], loaded.exported], [exportNames[1], loaded.exported?.default]);

  const found = [];
  const seen = new Set();
  for (const [name, item] of queue) {
    const exported = exportNames.includes(name.replace(/\.move$/, ""));
    const isRepeat = seen.has(item) && !exported && name !== "move";
    if (!item || isRepeat) continue;
    seen.add(item);

    // The functions inside a value are visited later in this loop.
    const isNested = name.includes(".", exportsName.length);
    for (const [member, value] of isNested ? [] : functionsInside(item, exported)) {
      queue.push([`${name}.${member}`, value]);
    }
    if (exportNames.includes(name) && typeof item.move === "function") queue.push([`${name}.move`, item.move]);

    if (typeof item !== "function") continue;
    if (makesObjects(item)) {
      found.push(...describeClass(name, item, exported));
    } else {
      found.push(describeFunction(loaded, name, item, exported));
    }
  }
  return found;
}

module.exports = { evaluate, functions, hooks, makeBot };
