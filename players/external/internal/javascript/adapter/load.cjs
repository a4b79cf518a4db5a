// Runs a bot's file. A script may play, read input, exit or touch a web page as
// it loads. Such a statement is skipped, and the functions around it still get defined.
"use strict";

const Module = require("node:module");
const path = require("node:path");
const vm = require("node:vm");
const { pathToFileURL } = require("node:url");
const source = require("./source.cjs");

/**
 * @typedef {object} Loaded
 * @property {any} exported
 * @property {(code: string) => any} see evaluates an expression that may use the file's names
 * @property {string[]} names the names that the file may have declared
 * @property {boolean} isModule
 *
 * @typedef {{cause: string, place: string, detail: string}} Skip
 */

/** Thrown when a statement does something that is not allowed while the bot loads, such as exiting. */
class Refused extends Error {}

const BROWSER = /^ReferenceError: (document|window|\$|jQuery|alert|localStorage|navigator) is not defined/;

class Loader {
  /**
   * @param {Skip[]} known statements that must not run
   * @param {(line: string) => void} tell
   */
  constructor(known, tell) {
    this.known = known;
    this.tell = tell;
    this.skipped = false;
    this.place = "";
    this.loads = 0;
  }

  /**
   * Reports a failed statement as skipped. If it may not be skipped, throws its error again.
   * @param {any} error
   * @param {string} place
   */
  skip(error, place) {
    let cause = this.skipped || BROWSER.test(String(error)) ? "error" : "";
    if (error instanceof Refused) cause = error.message;
    if (/^ReferenceError: (prompt|confirm) is not/.test(String(error))) cause = "input";
    if (error?.code === "MODULE_NOT_FOUND") cause = "missing";
    if (!cause) {
      this.tell("loading");
      throw error;
    }

    this.skipped = true;
    this.tell(`skipped ${cause}\t${place}\t${String(error).split("\n")[0].slice(0, 200)}`);
  }

  /**
   * Runs a script or a CommonJS module. If a statement fails and may be skipped, the file
   * is run again without it.
   *
   * Two calls are added to the code. nimarenaPeek hands us an eval that sees the file's names,
   * and nimarenaStep tells us which statement is about to run.
   * @param {any} module
   * @param {string} file
   * @returns {Loaded}
   */
  runScript(module, file) {
    const text = source.read(file);
    const name = path.basename(file);
    /** @type {(code: string) => any} */
    let see = () => undefined;
    const run = (/** @type {string} */ body) => {
      const strict = /^(\s|\/\/.*|\/\*[^]*?\*\/)*["']use strict["']/.test(text) ? '"use strict";' : "";
      const parameters = ["exports", "require", "module", "__filename", "__dirname", "nimarenaPeek", "nimarenaStep"];
      const code = `${strict}nimarenaPeek((nimarenaCode) => eval(nimarenaCode));${body}`;
      const peek = (/** @type {typeof see} */ evaluate) => (see = evaluate);
      const step = (/** @type {number} */ line) => this.tell(`loading ${(this.place = `${name}:${line}`)}`);
      module.exports = {};
      const values = [module.exports, Module.createRequire(file), module, file, path.dirname(file), peek, step];
      vm.compileFunction(code, parameters, { filename: file }).apply(module.exports, values);
    };

    const parts = source.compiles(text) ? source.statements(text) : [{ line: 1, text }];
    const leftOut = new Set();
    for (const skip of this.known.filter((s) => s.place.startsWith(`${name}:`))) {
      leftOut.add(skip.place);
      this.skipped = true;
      this.tell(`skipped ${skip.cause}\t${skip.place}\t${skip.detail}`);
    }

    const outer = this.place;
    for (let done = false; !done; ) {
      this.place = "";
      const marked = parts.map((part) => {
        if (leftOut.has(`${name}:${part.line}`)) return part.text.replace(/[^\n]/g, "");
        return /^(async )?function\b/.test(part.text) ? part.text : `;nimarenaStep(${part.line});${part.text}`;
      });
      try {
        run(marked.join("\n"));
        done = true;
      } catch (error) {
        if (!this.place || leftOut.has(this.place)) throw error;
        this.skip(error, this.place);
        leftOut.add(this.place);
      }
    }

    this.place = outer;
    this.tell(`loading ${outer}`);
    return { exported: module.exports, see, names: source.declared(text), isModule: false };
  }

  /**
   * @param {string} file
   * @returns {Promise<Loaded>}
   */
  async runModule(file) {
    process.env.NIMARENA_BOT = file;
    if (this.loads === 0) Module.register?.(pathToFileURL(path.join(__dirname, "hooks.mjs")).href);
    const again = this.loads++ === 0 ? "" : `?nimarena${this.loads}`;
    const shared = /** @type {any} */ (globalThis);

    let exported = {};
    try {
      exported = await import(pathToFileURL(file).href + again);
    } catch (error) {
      if (!shared.nimarenaSee) throw error;
      this.skip(error, `the end of ${path.basename(file)}`);
    }

    const see = shared.nimarenaSee ?? (() => undefined);
    return { exported, see, names: source.declared(source.read(file)), isModule: true };
  }

  /**
   * Makes require load the bot's other files with runScript. If such a file exports nothing,
   * require returns all its top-level names.
   * @param {string[]} own
   */
  hookRequire(own) {
    const extensions = require.extensions;
    const usual = /** @type {NonNullable<typeof extensions[".js"]>} */ (extensions[".js"]);
    extensions[".js"] = (module, file) => {
      if (!own.includes(file) || source.isModule(file, source.read(file))) return usual(module, file);
      const loaded = this.runScript(module, file);
      if (/\bexports\b/.test(source.read(file))) return undefined;
      for (const name of loaded.names) module.exports[name] = lookUp(loaded, name);
      return undefined;
    };
  }

  /**
   * @param {string} file
   * @returns {Promise<Loaded>}
   */
  async load(file) {
    const exit = process.exit;
    process.exit = () => {
      throw new Refused("exit");
    };
    try {
      if (source.isModule(file, source.read(file))) return await this.runModule(file);
      const module = new Module(file);
      require.cache[file] = module;
      return this.runScript(module, file);
    } finally {
      process.exit = exit;
    }
  }
}

/**
 * @param {Loaded} loaded
 * @param {string} name
 * @returns {any} what a top-level name holds, if there is such a name
 */
function lookUp(loaded, name) {
  try {
    const value = loaded.see(name);
    return /\[native code\]/.test(typeof value === "function" ? String(value) : "") ? undefined : value;
  } catch {
    return undefined;
  }
}

module.exports = { Loader, lookUp };
