// Speaks the nimarena protocol for a JavaScript bot.
// Arguments: the channel and the bot's file.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { inspect } = require("node:util");

/**
 * @typedef {object} Bot
 * @property {(state: number[]) => unknown} move
 * @property {(normal: boolean, maxTake: number) => unknown} [setRules]
 * @property {unknown} [name]
 */

const [channel, file] = process.argv.splice(2);
const [input, output] = channel === "fds" ? [3, 4] : [0, 1];
const { readSync, writeSync } = fs;

/** Moves the bot's own streams off the protocol, where that shares them. */
function divertStreams() {
  const { Readable } = require("node:stream");
  Object.defineProperty(process, "stdout", { value: process.stderr });
  Object.defineProperty(process, "stdin", { value: Readable.from([]) });
}

const buffer = Buffer.alloc(65536);
let unread = "";

/** @returns {string | undefined} the next request, until the input ends */
function nextRequest() {
  let end;
  while ((end = unread.indexOf("\n")) < 0) {
    const n = readSync(input, buffer, 0, buffer.length, null);
    if (n === 0) return undefined;
    unread += buffer.toString("latin1", 0, n);
  }
  const line = unread.slice(0, end);
  unread = unread.slice(end + 1);
  return line;
}

/** @param {string} line */
function send(line) {
  const text = `\n${line}\n`;
  let done = writeSync(output, text);
  while (done < Buffer.byteLength(text)) done += writeSync(output, Buffer.from(text), done);
}

const oneLine = (/** @type {string} */ text) => text.replace(/\s+/g, " ").slice(0, 300);

/**
 * Replaces Math.random, which cannot be seeded, with a counter put through a hash.
 * @param {number} state
 */
function seed(state) {
  const next = () => {
    state = (state + 0x9e3779b9) | 0;
    let x = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
    return (x ^ (x >>> 16)) >>> 0;
  };
  Math.random = () => ((next() >>> 11) * 2 ** 32 + next()) / 2 ** 53;
}

/** @returns {Promise<any>} what the bot's file exports */
async function load() {
  const source = fs.readFileSync(file, "utf8");
  if (!file.endsWith(".mjs") && !/^\s*(export\s|import[\s{*"'])/m.test(source)) {
    return require(file);
  }
  try {
    return await import(pathToFileURL(file).href);
  } catch (error) {
    if (!/Unexpected token 'export'|outside a module/.test(String(error))) {
      throw error;
    }
    // Node took the file for CommonJS, as old versions do without a package.json.
    const labelled = `${source}\n//# sourceURL=${pathToFileURL(file).href}`;
    return import(`data:text/javascript,${encodeURIComponent(labelled)}`);
  }
}

/**
 * @param {any} exported
 * @returns {Bot}
 */
function findBot(exported) {
  for (const item of [exported, exported?.default]) {
    if (typeof item?.move === "function") return item;
    if (typeof item?.prototype?.move === "function") return new item();
    if (typeof item === "function") {
      return { move: item, setRules: exported.setRules, name: item === exported ? "" : exported.name };
    }
  }
  console.error("no bot found: export move(state), as in module.exports = { move }");
  return process.exit(1);
}

/**
 * Prints the bot's part of a stack trace.
 * @param {unknown} error
 * @returns {string} the error on one line, with its place in the bot's code
 */
function describe(error) {
  if (!(error instanceof Error)) return oneLine(`threw ${inspect(error)}`);
  const lines = String(error.stack).split("\n").filter((l) => !/adapter\.cjs|node:internal/.test(l));
  console.error(lines.join("\n"));
  const folder = path.dirname(file);
  const own = lines.find((l) => /^\s+at /.test(l) && (l.includes(folder) || l.includes(pathToFileURL(folder).href)));
  const [, name, line] = own?.match(/([^/\\]+):(\d+):\d+\)?$/) ?? [];
  const where = name ? ` (${own?.includes("file://") ? decodeURIComponent(name) : name}:${line})` : "";
  return oneLine(String(error)) + where;
}

/**
 * Writes an answer as numbers, or else so that it cannot pass for them.
 * @param {any} answer
 * @returns {string}
 */
function spell(answer) {
  if (Array.isArray(answer) || (ArrayBuffer.isView(answer) && "join" in answer)) {
    const piles = /** @type {unknown[]} */ (answer);
    // Unlike every, findIndex visits the holes of a sparse array.
    if (piles.findIndex((n) => !Number.isInteger(n) && typeof n !== "bigint") < 0) return piles.join(" ");
  }
  return (typeof answer === "number" ? "number " : "") + oneLine(inspect(answer));
}

/**
 * Reads the numbers after a request's first word. Splitting the line and
 * converting the pieces is slower.
 * @param {string} line
 * @returns {number[]}
 */
function numbersOf(line) {
  const numbers = [];
  for (let i = line.indexOf(" ") + 1, n = 0; i <= line.length; i++) {
    if (i < line.length && line[i] !== " ") {
      n = n * 10 + line.charCodeAt(i) - 48;
    } else {
      numbers.push(n);
      n = 0;
    }
  }
  return numbers;
}

async function main() {
  if (channel === "stdio") divertStreams();
  seed(0);
  const bot = findBot(await load());
  const name = typeof bot.name === "function" ? bot.name() : bot.name;

  /** @type {string[] | undefined} started at its first position, where a failure can be reported */
  let game;
  for (let line; (line = nextRequest()) !== undefined; ) {
    if (line.startsWith("position ")) {
      const state = numbersOf(line);
      const request = state.shift();
      try {
        if (game) {
          seed(Number(game[3]));
          bot.setRules?.(game[1] === "normal", Number(game[2]));
          game = undefined;
        }
        const answer = bot.move(state);
        send(`move ${request} ${spell(answer instanceof Promise ? await answer : answer)}`);
      } catch (error) {
        send(`error ${request} ${describe(error)}`);
      }
    } else if (line.startsWith("game ")) {
      game = line.split(" ");
    } else if (line.startsWith("nim ")) {
      send(`name ${typeof name === "string" ? oneLine(name) : ""}`);
    }
  }
  process.exit(0);
}

// A failure to load is left uncaught, since only Node itself can show where a module's syntax is wrong.
main();
