// Speaks the nimarena protocol for a JavaScript bot.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { inspect } = require("node:util");
const { evaluate, functions, hooks, makeBot } = require("./find.cjs");
const { Loader } = require("./load.cjs");
const { settings } = require("./source.cjs");

const HALF = -2; // the take limit that means half of a pile

process.argv.splice(1, 1, settings.path);
const [input, output] = settings.channel === "fds" ? [3, 4] : [0, 1];
const { readSync, writeSync } = fs;

/** Keeps the bot's input and output away from the protocol, when that uses the standard streams. */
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

const tell = (/** @type {string} */ line) => send(`nimarena ${line}`);
const oneLine = (/** @type {string} */ text) => text.replace(/\s+/g, " ").slice(0, 300);

/**
 * Replaces Math.random, which cannot be seeded, with a generator that hashes a counter.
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

/**
 * Prints the bot's part of a stack trace.
 * @param {unknown} error
 * @returns {string} the error on one line, with its place in the bot's code
 */
function describe(error) {
  if (!(error instanceof Error)) return oneLine(`threw ${inspect(error)}`);

  // The trace is printed without the adapter's frames, and without the code that the loader added.
  const isAdapters = (/** @type {string} */ line) => line.includes(__dirname) || /node:(internal|vm)|eval at/.test(line);
  const stack = String(error.stack).replace(/\?nimarena\d+/g, "");
  const lines = stack.split("\n").filter((line) => !isAdapters(line));
  console.error(lines.join("\n").replace(/("use strict";)?nimarenaPeek.*?\)\);|;nimarenaStep\(\d+\);/g, ""));

  // The place of the error is the innermost frame in one of the bot's folders.
  /** @type {string[]} */
  const folders = settings.own.map((/** @type {string} */ file) => path.dirname(file));
  const isOwn = (/** @type {string} */ line) =>
    folders.some((folder) => line.includes(folder) || line.includes(pathToFileURL(folder).href));
  const own = lines.find((line) => /^\s+at /.test(line) && isOwn(line));
  const [, name, line] = own?.match(/([^/\\]+):(\d+):\d+\)?$/) ?? [];
  const where = name ? ` (${own?.includes("file://") ? decodeURIComponent(name) : name}:${line})` : "";
  return oneLine(String(error)) + where;
}

/**
 * Writes an answer as numbers. Any other value is written as words, so that it is not taken for a move.
 * @param {any} answer
 * @returns {string}
 */
function formatAnswer(answer) {
  const isTypedArray = ArrayBuffer.isView(answer) && "join" in answer;
  if (Array.isArray(answer) || isTypedArray) {
    const piles = /** @type {unknown[]} */ (answer);
    // Unlike every, findIndex visits the holes of a sparse array.
    if (piles.findIndex((n) => !Number.isInteger(n) && typeof n !== "bigint") < 0) return piles.join(" ");
  }
  return (typeof answer === "number" ? "number " : "") + oneLine(inspect(answer));
}

/**
 * @param {any} answer
 * @returns {unknown} a number, or the two fields of an object, as a list
 */
function numbersIn(answer) {
  if (typeof answer === "number") return [answer];
  if (answer instanceof Map && answer.size === 1) return [...answer][0];
  const isPair = answer && typeof answer === "object" && Object.keys(answer).length === 2;
  return isPair ? Object.values(answer) : answer;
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

/**
 * Tells the hook gameOver(won, state) apart from a game's own gameOver(), which has no parameters.
 * @param {unknown} hook
 * @returns {boolean}
 */
function takesArguments(hook) {
  return typeof hook === "function" && (hook.length > 0 || /^[^(]*\(\s*\.\.\./.test(String(hook)));
}

class Adapter {
  loader = new Loader(settings.skipped ?? [], tell);
  /** @type {import("./load.cjs").Loaded | undefined} the file, unless the next bot must load it again */
  loaded;
  ref = "";
  /** @type {(() => unknown) | undefined} reads the field in which the position was put */
  held;
  /** @type {any} */
  bot = {};
  /** @type {((piles: number[], n: number, k: number, takes: number[], given: Function) => unknown)[]} */
  calls = [];
  /** @type {Function} */
  given = () => {};
  call = 0;
  maxTake = 0;
  /** @type {number[]} */
  takes = [];
  /** @type {string[] | undefined} the last "game" line, until its first position, where a failure can be reported */
  game;

  /** Creates the bot's object. If the bot has no class, its file is run again instead. */
  async makeBot() {
    const loaded = this.loaded ?? (await this.loader.load(settings.path));
    this.loaded = this.ref.startsWith("new ") ? loaded : undefined;
    if (settings.calls) {
      const compile = (/** @type {string} */ call) =>
        evaluate(loaded, `async (piles, n, k, takes, given) => (${call.replace(/[;\s]+$/, "")}\n)`);
      this.calls = settings.calls.map(compile);
      this.given = this.give.bind(this, loaded);
      this.bot = hooks(loaded);
      return;
    }

    this.bot = makeBot(loaded, this.ref);
    const types = [];
    for (let kind = this.bot; (kind = Object.getPrototypeOf(kind)); ) types.push(kind.constructor?.name);
    tell(`types ${types.join(" ")}`);
    this.calls = [(piles) => this.bot.move(piles)];
  }

  /**
   * Puts the position in a field of an object, or else in a variable of the file.
   * @param {import("./load.cjs").Loaded} loaded
   * @param {any} owner
   * @param {string} field
   * @param {number | number[]} value
   * @returns {any} the object, or one that has the file's names
   */
  give(loaded, owner, field, value) {
    const holder = owner ?? new Proxy({}, { get: (_, name) => loaded.see(String(name)) });
    this.held = () => holder[field];
    if (owner) {
      owner[field] = value;
    } else if (Array.isArray(value)) {
      holder[field].splice(0, Infinity, ...value); // the variable may be a constant
    } else {
      loaded.see(`${field} = ${value}`);
    }
    return holder;
  }

  /** @param {string[]} words the "game" line, followed by the allowed takes */
  startGame(words) {
    seed(Number(words[3]));
    this.maxTake = Number(words[2]);
    this.bot.setRules?.(words[1] === "normal", this.maxTake);
    this.takes = words.slice(4).map(Number);
    if (this.takes.length > 0) this.bot.setTakes?.([...this.takes]);
  }

  /**
   * @param {number[]} piles
   * @returns {Promise<string>} what the call returns, and the piles as it leaves them
   */
  async evaluate(piles) {
    const n = Math.max(...piles);
    const k = this.maxTake === HALF ? Math.max(n >> 1, 1) : this.maxTake || n;
    const answer = await this.calls[this.call](piles, n, k, [...this.takes], this.given);
    const after = this.held ? numbersIn(this.held()) : piles;
    return `${formatAnswer(numbersIn(answer))} ; ${formatAnswer(after).replaceAll(";", ",")}`;
  }

  /**
   * Tells the bot a result, and answers that as request 0.
   * @param {string[]} words
   */
  async gameOver(words) {
    try {
      await this.bot.gameOver(words[1] === "won", words.slice(2).map(Number));
      send("move 0");
    } catch (error) {
      send(`error 0 ${describe(error)}`);
    }
  }

  /** Creates a new bot, reports its optional functions, and answers with its name. */
  async greet() {
    await this.makeBot();
    if (takesArguments(this.bot.gameOver)) tell("listens gameOver");
    if (typeof this.bot.close === "function") tell("closes");

    const name = typeof this.bot.name === "function" ? this.bot.name() : this.bot.name;
    send(`name ${typeof name === "string" ? oneLine(name) : ""}`);
  }

  /** Lets the bot save, and reports a failure as an error of request 0. */
  async close() {
    try {
      if (typeof this.bot.close === "function") await this.bot.close();
    } catch (error) {
      send(`error 0 ${describe(error)}`);
    }
  }

  /** Answers requests until the input ends. */
  async serve() {
    let takes = ""; // the allowed takes of the next game
    for (let line; (line = nextRequest()) !== undefined; ) {
      if (line.startsWith("position ")) {
        const piles = numbersOf(line);
        const request = piles.shift();
        try {
          if (this.game) this.startGame(this.game);
          this.game = undefined;

          if (settings.standard) {
            const answer = this.bot.move(piles);
            send(`move ${request} ${formatAnswer(answer instanceof Promise ? await answer : answer)}`);
          } else {
            this.held = undefined;
            send(`move ${request} ${await this.evaluate(piles)}`);
          }
        } catch (error) {
          send(`error ${request} ${describe(error)}`);
        }
      } else if (line.startsWith("game ")) {
        this.game = (line + takes).split(" ");
        takes = "";
      } else if (line.startsWith("takes ")) {
        takes = line.slice("takes".length);
      } else if (line.startsWith("over ")) {
        await this.gameOver(line.split(" "));
      } else if (line.startsWith("call ")) {
        this.call = numbersOf(line)[0];
      } else if (line === "list") {
        this.loaded = await this.loader.load(settings.path);
        for (const item of functions(this.loaded)) tell(`function ${JSON.stringify(item)}`);
        send("name");
      } else if (line.startsWith("use ")) {
        this.ref = Buffer.from(line.slice("use ".length), "latin1").toString();
      } else if (line.startsWith("nim ")) {
        await this.greet();
      }
    }

    await this.close();
  }
}

if (settings.channel === "stdio") divertStreams();
seed(0);

const adapter = new Adapter();
adapter.loader.hookRequire(settings.own);
adapter.serve().then(
  () => process.exit(0),
  (error) => {
    // Only Node itself can show where a module's syntax is wrong.
    if (error instanceof SyntaxError && /node:internal\/modules\/esm/.test(String(error.stack))) throw error;
    describe(error);
    process.exit(1);
  },
);
