// Reads sources with Node's own parsers, and runs none of them. The arguments are
// the task, "syntax" or "names", and a JSON file with the pieces of code of each path.
"use strict";

const { readFileSync } = require("node:fs");
const { basename, parse: parsePath } = require("node:path");
const { compileFunction } = require("node:vm");

const parser = "internal/deps/acorn/acorn/dist/acorn";
const acorn = require(parser);

/**
 * @param {any} node
 * @returns {boolean} whether it is: if (require.main === module)
 */
function isMainGuard(node) {
  const isComparison = node.type === "IfStatement" && /^===?$/.test(node.test.operator);
  const sides = isComparison ? [node.test.left, node.test.right] : [];
  return sides.some((side) => side.object?.name === "require" && side.property.name === "main");
}

/**
 * @param {any} node
 * @returns {any[]} the nodes of a tree, or of a list of trees, except those under a main guard
 */
function nodesOf(node) {
  if (!node || typeof node !== "object") return [];
  if (isMainGuard(node)) return nodesOf(node.alternate);
  return [node, ...Object.values(node).flatMap(nodesOf)].filter((item) => item.type);
}

/**
 * @param {string} text
 * @returns {any}
 */
function parse(text) {
  const options = { ecmaVersion: "latest", allowReturnOutsideFunction: true };
  try {
    return acorn.parse(text, options);
  } catch {
    return acorn.parse(text, { ...options, sourceType: "module" });
  }
}

/**
 * @param {string} text
 * @returns {string[]} the modules that a file loads, the globals that it uses, and what it takes from those
 */
function outsideNames(text) {
  const nodes = nodesOf(parse(text));
  const declared = nodesOf(nodes.map((node) => [node.id, node.params, node.param, node.local]));
  /** @type {Map<string, string>} the full name that each local name stands for; empty if the file defines it */
  const known = new Map(declared.map((node) => [node.name, ""]));
  for (const name of ["exports", "module", "globalThis", "window"]) known.set(name, "");

  const moduleOf = (/** @type {any} */ node) => String(node?.value ?? "").replace(/^node:|^.*\.\/|\.[cm]?js$/g, "");
  const join = (/** @type {string} */ owner, /** @type {any} */ key) =>
    owner && key ? `${owner}.${key.name ?? key.value}` : owner;

  /** @type {(node: any) => string} */
  const dotted = (node) => {
    if (node?.type === "MemberExpression") return join(dotted(node.object), node.computed ? null : node.property);
    if (node?.type === "AwaitExpression") return dotted(node.argument);
    if (node?.type === "Identifier") return known.get(node.name) ?? node.name;
    return moduleOf(node?.callee?.name === "require" ? node.arguments[0] : node?.source);
  };

  // An import or a variable can give an outside name a local name.
  for (const node of nodes) {
    for (const item of node.type === "ImportDeclaration" ? node.specifiers : []) {
      known.set(item.local.name, join(dotted(node), item.imported));
    }
    if (node.type !== "VariableDeclarator") continue;
    for (const { key, value } of node.id.properties ?? [{ value: node.id }]) {
      if (value?.name) known.set(value.name, join(dotted(node.init), key));
    }
  }

  // A bare identifier may be a key or a label, so it counts only where it is called or extended.
  const uses = nodes.flatMap((node) => (node.type === "Identifier" ? [] : [node, node.callee, node.superClass]));
  return [...known.values(), ...uses.map(dotted), ...nodes.flatMap(computedLoad)];
}

/**
 * @param {any} node
 * @returns {string[]} a name of nimarena's own, if the node loads a module whose name is not written out
 */
function computedLoad(node) {
  if (node.callee?.name === "require" && node.arguments[0]?.type !== "Literal") return ["computed.require"];
  if (node.type === "ImportExpression" && node.source.type !== "Literal") return ["computed.import"];
  return [];
}

/**
 * Throws Node's own complaint, unless the text is a script or a module.
 * @param {string} text
 * @param {string} filename
 */
function checkSyntax(text, filename) {
  try {
    parse(text);
  } catch (error) {
    if (/^\s*(export|import)\b/m.test(text)) throw new Error(`${filename}: ${error}`, { cause: error });
    compileFunction(text, [], { filename });
  }
}

const [task, list] = process.argv.slice(-2);
/** @type {Record<string, string[]>} */
const sources = JSON.parse(readFileSync(list, "utf8"));
const own = Object.keys(sources).map((file) => parsePath(file).name);
for (const [file, [whole]] of Object.entries(sources)) {
  const text = whole.replace(/^#!/, "//");
  try {
    if (task === "names") {
      for (const name of new Set(outsideNames(text))) console.log(own.find((m) => name.startsWith(`${m}.`)) ?? name);
    } else {
      checkSyntax(text, basename(file));
    }
  } catch (error) {
    if (task === "names") continue; // it cannot run either
    console.error(String(/** @type {Error} */ (error).stack).split("\n    at ")[0]);
    process.exitCode = 1;
  }
}
