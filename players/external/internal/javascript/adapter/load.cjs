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
 * @property {(code: string) => any} evalInFile evaluates an expression that may use the file's names
 * @property {string[]} names the names that the file may have declared
 * @property {boolean} isModule
 *
 * @typedef {{cause: string, place: string, detail: string}} Skip
 * @typedef {{line: number, text: string}} Statement
 */

/** Thrown in place of exiting, while the bot loads. */
class ExitRefused extends Error {}

const NEEDS_PAGE = /^ReferenceError: (document|window|\$|jQuery|alert|localStorage|navigator) is not defined/;
const NEEDS_INPUT = /^ReferenceError: (prompt|confirm) is not/;
// This matches "use strict" at the top of a file, after any comments.
const USES_STRICT = /^(\s|\/\/.*|\/\*[^]*?\*\/)*["']use strict["']/;
// A script gets what CommonJS gives it, and the two functions that our added code calls.
const PARAMETERS = ["exports", "require", "module", "__filename", "__dirname", "nimarenaPeek", "nimarenaStep"];

/**
 * Puts a call of nimarenaStep before a statement, which tells us that the statement is about to run.
 * No line number changes.
 * @param {Statement} statement
 * @param {boolean} isLeftOut whether to keep only its line breaks
 * @returns {string}
 */
function instrument({ line, text }, isLeftOut) {
  if (isLeftOut) return text.replace(/[^\n]/g, "");
  const isDefinition = /^(async )?function\b/.test(text);
  return isDefinition ? text : `;nimarenaStep(${line});${text}`;
}

/** Runs the bot's files, and tells nimarena what it skips. */
class Loader {
  /**
   * @param {Skip[]} known statements that must not run
   * @param {(line: string) => void} tell
   */
  constructor(known, tell) {
    this.known = known;
    this.tell = tell;
    this.hasSkipped = false;
    this.place = ""; // the file and line of the running statement
    this.moduleLoads = 0;
  }

  /**
   * @param {any} error
   * @returns {string} why the statement that threw it may be skipped, or "" if it may not
   */
  causeOf(error) {
    if (error?.code === "MODULE_NOT_FOUND") return "missing";
    if (NEEDS_INPUT.test(String(error))) return "input";
    if (error instanceof ExitRefused) return "exit";
    return this.hasSkipped || NEEDS_PAGE.test(String(error)) ? "error" : "";
  }

  /** @param {Skip} skip */
  report({ cause, place, detail }) {
    this.hasSkipped = true;
    this.tell(`skipped ${cause}\t${place}\t${detail}`);
  }

  /**
   * Reports a failed statement as skipped. If it may not be skipped, throws its error again.
   * @param {any} error
   * @param {string} place
   */
  skip(error, place) {
    const cause = this.causeOf(error);
    if (!cause) {
      this.tell("loading"); // with no place, so that no later start skips it either
      throw error;
    }

    const [firstLine] = String(error).split("\n");
    this.report({ cause, place, detail: firstLine.slice(0, 200) });
  }

  /**
   * Tells nimarena which statement is running, so that the next start can skip it if it hangs.
   * @param {string} place
   */
  enter(place) {
    this.place = place;
    this.tell(`loading ${place}`);
  }

  /**
   * Runs a script or a CommonJS module. If a statement fails and may be skipped, the file
   * is run again without it.
   * @param {any} module
   * @param {string} file
   * @returns {Loaded}
   */
  runScript(module, file) {
    const text = source.read(file);
    const name = path.basename(file);

    // A syntax error is found before we add any code, so that Node points at the right column.
    vm.compileFunction(text, PARAMETERS, { filename: file });
    const statements = source.compiles(text) ? source.statements(text) : [{ line: 1, text }];

    const known = this.known.filter((skip) => skip.place.startsWith(`${name}:`));
    for (const skip of known) this.report(skip);
    const leftOut = new Set(known.map((skip) => skip.place));

    const outerPlace = this.place;
    for (;;) {
      this.place = "";
      const code = statements.map((s) => instrument(s, leftOut.has(`${name}:${s.line}`))).join("\n");
      try {
        const evalInFile = this.runCode(module, file, code, USES_STRICT.test(text));
        this.enter(outerPlace);
        return { exported: module.exports, evalInFile, names: source.declared(text), isModule: false };
      } catch (error) {
        if (!this.place || leftOut.has(this.place)) throw error;
        this.skip(error, this.place);
        leftOut.add(this.place);
      }
    }
  }

  /**
   * Runs the instrumented code of a script once.
   * @param {any} module
   * @param {string} file
   * @param {string} code
   * @param {boolean} isStrict
   * @returns {Loaded["evalInFile"]}
   */
  runCode(module, file, code, isStrict) {
    // The first thing that the code does is to call nimarenaPeek, with an eval that sees the file's names.
    const opening = `${isStrict ? '"use strict";' : ""}nimarenaPeek((nimarenaCode) => eval(nimarenaCode));`;
    /** @type {Loaded["evalInFile"]} */
    let evalInFile = () => undefined;
    const peek = (/** @type {Loaded["evalInFile"]} */ evaluate) => (evalInFile = evaluate);
    const step = (/** @type {number} */ line) => this.enter(`${path.basename(file)}:${line}`);

    module.exports = {};
    const values = [module.exports, Module.createRequire(file), module, file, path.dirname(file), peek, step];
    vm.compileFunction(opening + code, PARAMETERS, { filename: file }).apply(module.exports, values);
    return evalInFile;
  }

  /**
   * Runs an ES module. It cannot be split into statements, so it is skipped from its first failure on.
   * @param {string} file
   * @returns {Promise<Loaded>}
   */
  async runModule(file) {
    process.env.NIMARENA_BOT = file;
    const isFirstLoad = this.moduleLoads === 0;
    if (isFirstLoad) Module.register?.(pathToFileURL(path.join(__dirname, "hooks.mjs")).href);

    // Node runs a module only once for each address.
    this.moduleLoads++;
    const address = pathToFileURL(file).href + (isFirstLoad ? "" : `?nimarena${this.moduleLoads}`);

    // The code that hooks.mjs adds sets nimarenaEval, as soon as the file begins to run.
    const globals = /** @type {any} */ (globalThis);
    let exported = {};
    try {
      exported = await import(address);
    } catch (error) {
      if (!globals.nimarenaEval) throw error;
      this.skip(error, `the end of ${path.basename(file)}`);
    }

    const evalInFile = globals.nimarenaEval ?? (() => undefined);
    return { exported, evalInFile, names: source.declared(source.read(file)), isModule: true };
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
      const exportsNothing = !/\bexports\b/.test(source.read(file));
      if (exportsNothing) {
        for (const name of loaded.names) module.exports[name] = lookUp(loaded, name);
      }
      return undefined;
    };
  }

  /**
   * Runs the bot's own file, which may not exit meanwhile.
   * @param {string} file
   * @returns {Promise<Loaded>}
   */
  async load(file) {
    const exit = process.exit;
    process.exit = () => {
      throw new ExitRefused("exit");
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
    const value = loaded.evalInFile(name);
    const isBuiltIn = typeof value === "function" && String(value).includes("[native code]");
    return isBuiltIn ? undefined : value;
  } catch {
    return undefined;
  }
}

module.exports = { Loader, lookUp };
