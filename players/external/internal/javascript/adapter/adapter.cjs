// Speaks the nimarena protocol for a JavaScript bot.
"use strict";

const { divertStreams, nextRequest, readNumbers, send, tell } = require("./channel.cjs");
const { evaluate, functions, hooks, makeBot } = require("./find.cjs");
const { Loader } = require("./load.cjs");
const { settings } = require("./source.cjs");
const {
  formatAnswer,
  formatError,
  formatFailure,
  isModuleSyntaxError,
  numbersIn,
  oneLine,
  printTrace,
} = require("./text.cjs");

/**
 * @typedef {import("./load.cjs").Loaded} Loaded
 * @typedef {(piles: number[], n: number, k: number, takes: number[], given: Function) => unknown} Call
 */

const HALF = -2; // the take limit that means half of a pile
// An answer to no position, such as the one after a result, has this request number.
const NO_REQUEST = 0;

/** A call cannot be made, for a reason that the message gives the user. */
class NoBotError extends Error {}

/**
 * Replaces Math.random, which cannot be seeded, with a generator that hashes a counter.
 * @param {number} state
 */
function seed(state) {
  const next32Bits = () => {
    state = (state + 0x9e3779b9) | 0;
    let x = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
    return (x ^ (x >>> 16)) >>> 0;
  };
  Math.random = () => ((next32Bits() >>> 11) * 2 ** 32 + next32Bits()) / 2 ** 53;
}

/**
 * Tells the hook gameOver(won, state) apart from a game's own gameOver(), which has no parameters.
 * @param {unknown} hook
 * @returns {boolean}
 */
function takesArguments(hook) {
  if (typeof hook !== "function") return false;
  const hasRestParameter = /^[^(]*\(\s*\.\.\./.test(String(hook));
  return hook.length > 0 || hasRestParameter;
}

/**
 * @param {object} bot
 * @returns {string[]} the names of its class, and of the classes that it extends
 */
function typesOf(bot) {
  const names = [];
  for (let kind = Object.getPrototypeOf(bot); kind; kind = Object.getPrototypeOf(kind)) {
    names.push(kind.constructor?.name);
  }
  return names;
}

/**
 * @param {Loaded} loaded
 * @param {string} call an expression, which may end in a semicolon or a comment
 * @returns {Call}
 */
function compileCall(loaded, call) {
  const expression = call.replace(/[;\s]+$/, "");
  try {
    return evaluate(loaded, `async (piles, n, k, takes, given) => (${expression}\n)`);
  } catch (error) {
    throw new NoBotError(`the call is not a JavaScript expression (${oneLine(String(error))})`);
  }
}

/**
 * Answers a request with the error that the bot threw.
 * @param {number} request
 * @param {unknown} error
 */
function sendError(request, error) {
  printTrace(error);
  send(`error ${request} ${formatError(error)}`);
}

/** One bot, and the state of its conversation with nimarena. */
class Adapter {
  loader = new Loader(settings.skipped ?? [], tell);
  /** @type {Loaded | undefined} the file, unless the next bot must load it again */
  loaded;
  /** The expression for the move or its class, as nimarena chose it from the list of functions. */
  ref = "";
  /** @type {any} the object that has the move and the optional functions */
  bot = {};

  /** @type {Call[]} */
  calls = [];
  callIndex = 0;
  /** @type {Function} */
  given = () => {};
  /** @type {(() => unknown) | undefined} reads the field in which given put the position */
  readGivenField;

  // A game is started at its first position, where a failure can be reported.
  // Until then, these hold the words of its "game" line and of its "takes" line.
  /** @type {string[] | undefined} */
  nextGame;
  /** @type {string[]} */
  nextTakes = [];
  maxTake = 0;
  /** @type {number[]} */
  takes = [];

  /** Answers requests until the input ends. */
  async serve() {
    for (let line = nextRequest(); line !== undefined; line = nextRequest()) {
      // Most requests are handled at once, and awaiting those too would slow down every move.
      const pending = this.handle(line);
      if (pending) await pending;
    }
    await this.close();
  }

  /**
   * @param {string} line
   * @returns {Promise<void> | undefined} a promise, if the request is not finished yet
   */
  handle(line) {
    if (line.startsWith("position ")) return this.answerPosition(line);

    const [kind, ...words] = line.split(" ");
    switch (kind) {
      case "game":
        this.nextGame = [...words, ...this.nextTakes];
        this.nextTakes = [];
        break;
      case "takes":
        this.nextTakes = words;
        break;
      case "call":
        this.callIndex = Number(words[0]);
        break;
      case "use":
        this.ref = Buffer.from(words.join(" "), "latin1").toString();
        break;
      case "over":
        return this.gameOver(words);
      case "list":
        return this.listFunctions();
      case "nim":
        return this.greet();
    }
    return undefined;
  }

  /** Loads the bot's file, and sends nimarena the functions that could be called. */
  async listFunctions() {
    this.loaded = await this.loader.load(settings.path);
    for (const item of functions(this.loaded)) tell(`function ${JSON.stringify(item)}`);
    send("name");
  }

  /** Creates a new bot, reports its optional functions, and answers with its name. */
  async greet() {
    try {
      await this.makeBot();
    } catch (error) {
      if (!(error instanceof NoBotError)) throw error;
      tell(`nobot ${error.message}`);
      await this.listFunctions(); // which ends the greeting
      return;
    }

    if (takesArguments(this.bot.gameOver)) tell("listens gameOver");
    if (typeof this.bot.close === "function") tell("closes");

    const name = typeof this.bot.name === "function" ? this.bot.name() : this.bot.name;
    send(`name ${typeof name === "string" ? oneLine(name) : ""}`);
  }

  /** Creates the bot's object. If the bot has no class, its file is run again instead. */
  async makeBot() {
    const loaded = this.loaded ?? (await this.loader.load(settings.path));
    const hasClass = this.ref.startsWith("new ");
    this.loaded = hasClass ? loaded : undefined;

    if (settings.calls) {
      this.calls = settings.calls.map((/** @type {string} */ call) => compileCall(loaded, call));
      this.given = this.give.bind(this, loaded);
      this.bot = hooks(loaded);
      return;
    }

    this.bot = makeBot(loaded, this.ref);
    this.calls = [(piles) => this.bot.move(piles)];
    tell(`types ${typesOf(this.bot).join(" ")}`);
  }

  /**
   * Asks the bot for its move, and sends that move or the bot's error.
   * @param {string} line
   * @returns {Promise<void> | undefined} a promise, if the move is not finished yet
   */
  answerPosition(line) {
    const piles = readNumbers(line);
    const request = Number(piles.shift());
    try {
      if (this.nextGame) this.startGame(this.nextGame);
      this.nextGame = undefined;

      const answer = settings.standard ? this.askStandardMove(piles) : this.evaluate(piles);
      if (typeof answer !== "string") {
        return answer.then(
          (text) => send(`move ${request} ${text}`),
          (error) => sendError(request, error),
        );
      }
      send(`move ${request} ${answer}`);
    } catch (error) {
      sendError(request, error);
    }
    return undefined;
  }

  /**
   * Seeds the bot, and tells it the rules.
   * @param {string[]} words the rest of the "game" line, followed by the allowed takes
   */
  startGame([ending, maxTake, gameSeed, ...takes]) {
    seed(Number(gameSeed));

    this.maxTake = Number(maxTake);
    this.bot.setRules?.(ending === "normal", this.maxTake);

    this.takes = takes.map(Number);
    if (this.takes.length > 0) this.bot.setTakes?.([...this.takes]);
  }

  /**
   * @param {number[]} piles
   * @returns {string | Promise<string>} what the move returns, as a promise if the move is async
   */
  askStandardMove(piles) {
    const answer = this.bot.move(piles);
    return answer instanceof Promise ? answer.then(formatAnswer) : formatAnswer(answer);
  }

  /**
   * @param {number[]} piles
   * @returns {Promise<string>} what the call returns, a semicolon, and the piles as the call leaves them
   */
  async evaluate(piles) {
    const n = Math.max(...piles);
    const k = this.maxTake === HALF ? Math.max(n >> 1, 1) : this.maxTake || n;
    this.readGivenField = undefined;
    const answer = await this.calls[this.callIndex](piles, n, k, [...this.takes], this.given);

    const after = this.pilesAfterCall(piles);
    return `${formatAnswer(numbersIn(answer))} ; ${formatAnswer(after).replaceAll(";", ",")}`;
  }

  /**
   * @param {number[]} piles the list that the call was passed
   * @returns {unknown} the field that given filled, or else that list
   */
  pilesAfterCall(piles) {
    return this.readGivenField ? numbersIn(this.readGivenField()) : piles;
  }

  /**
   * Puts the position in a field of an object, or else in a variable of the file.
   * @param {Loaded} loaded
   * @param {any} owner
   * @param {string} field
   * @param {number | number[]} value
   * @returns {any} the object, or one that has the file's names
   */
  give(loaded, owner, field, value) {
    const holder = owner ?? new Proxy({}, { get: (_, name) => loaded.evalInFile(String(name)) });
    this.readGivenField = () => holder[field];

    if (owner) {
      owner[field] = value;
    } else if (Array.isArray(value)) {
      holder[field].splice(0, Infinity, ...value); // the variable may be a constant
    } else {
      loaded.evalInFile(`${field} = ${value}`);
    }
    return holder;
  }

  /**
   * Tells the bot a result, and answers when the bot has dealt with it.
   * @param {string[]} words the rest of the "over" line
   */
  async gameOver([result, ...piles]) {
    try {
      await this.bot.gameOver(result === "won", piles.map(Number));
      send(`move ${NO_REQUEST}`);
    } catch (error) {
      sendError(NO_REQUEST, error);
    }
  }

  /** Lets the bot save. */
  async close() {
    try {
      if (typeof this.bot.close === "function") await this.bot.close();
    } catch (error) {
      sendError(NO_REQUEST, error);
    }
  }
}

/**
 * Ends the process after an error that kept the bot from loading.
 * @param {unknown} error
 */
function failToLoad(error) {
  tell(`failed ${formatFailure(error)}`);
  if (isModuleSyntaxError(error)) throw error; // so that Node prints it, with its line

  if (error instanceof Error) {
    printTrace(error);
  } else {
    console.error(formatError(error));
  }
  process.exit(1);
}

function main() {
  process.argv.splice(1, 1, settings.path);
  if (settings.channel === "stdio") divertStreams();
  seed(0);

  const adapter = new Adapter();
  adapter.loader.hookRequire(settings.own);
  adapter.serve().then(() => process.exit(0), failToLoad);
}

main();
