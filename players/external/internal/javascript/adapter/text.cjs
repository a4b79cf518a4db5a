// Writes a bot's answers and errors as text for the protocol.
"use strict";

const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { inspect } = require("node:util");
const { settings } = require("./source.cjs");

// These match what the loader adds to a file's address and to its code.
const RELOAD_SUFFIX = /\?nimarena\d+/g;
const ADDED_CODE = /("use strict";)?nimarenaPeek.*?\)\);|;nimarenaStep\(\d+\);/g;

/**
 * @param {string} text
 * @returns {string} the start of the text, without line breaks
 */
function oneLine(text) {
  return text.replace(/\s+/g, " ").slice(0, 300);
}

/**
 * @param {any} value
 * @returns {boolean} whether it is an array or a typed array of whole numbers
 */
function isListOfIntegers(value) {
  const isTypedArray = ArrayBuffer.isView(value) && "join" in value;
  if (!Array.isArray(value) && !isTypedArray) return false;

  // Unlike every, findIndex visits the holes of a sparse array.
  const items = /** @type {unknown[]} */ (value);
  return items.findIndex((item) => !Number.isInteger(item) && typeof item !== "bigint") < 0;
}

/**
 * Writes an answer as numbers. Any other value is written as words, so that it is not taken for a move.
 * @param {any} answer
 * @returns {string}
 */
function formatAnswer(answer) {
  if (isListOfIntegers(answer)) return answer.join(" ");

  const words = oneLine(inspect(answer));
  return typeof answer === "number" ? `number ${words}` : words;
}

/**
 * @param {any} answer
 * @returns {unknown} a number or a pair of any kind as a list, and any other answer as it is
 */
function numbersIn(answer) {
  if (typeof answer === "number") return [answer];
  if (answer instanceof Map && answer.size === 1) return [...answer][0];

  const hasTwoFields = answer && typeof answer === "object" && Object.keys(answer).length === 2;
  return hasTwoFields ? Object.values(answer) : answer;
}

/**
 * @param {Error} error
 * @returns {string[]} the lines of its stack trace, without the frames of the adapter and of Node
 */
function traceOf(error) {
  const lines = String(error.stack).replace(RELOAD_SUFFIX, "").split("\n");
  return lines.filter((line) => !line.includes(__dirname) && !/node:(internal|vm)|eval at/.test(line));
}

/**
 * Prints the bot's part of a stack trace.
 * @param {unknown} error
 */
function printTrace(error) {
  if (error instanceof Error) console.error(traceOf(error).join("\n").replace(ADDED_CODE, ""));
}

/**
 * @param {string} line a line of a stack trace
 * @returns {boolean} whether it names a file in one of the bot's folders
 */
function namesBotsFile(line) {
  /** @type {string[]} */
  const files = settings.own;
  const folders = files.map((file) => path.dirname(file));
  return folders.some((folder) => line.includes(folder) || line.includes(pathToFileURL(folder).href));
}

/**
 * @param {Error} error
 * @returns {string} the innermost line of the bot's own code, such as bot.js:3, or ""
 */
function placeOf(error) {
  const frame = traceOf(error).find((line) => /^\s+at /.test(line) && namesBotsFile(line)) ?? "";
  const match = frame.match(/([^/\\]+):(\d+):\d+\)?$/);
  if (!match) return "";

  const [, file, line] = match;
  return `${frame.includes("file://") ? decodeURIComponent(file) : file}:${line}`;
}

/**
 * @param {unknown} error
 * @returns {string} the error on one line, with its place in the bot's code
 */
function formatError(error) {
  if (!(error instanceof Error)) return oneLine(`threw ${inspect(error)}`);

  const text = oneLine(String(error));
  const place = placeOf(error);
  return place ? `${text} (${place})` : text;
}

/**
 * @param {any} error
 * @returns {boolean} whether it is a syntax error in an ES module, whose place only Node itself can show
 */
function isModuleSyntaxError(error) {
  const isFromModuleLoader = String(error?.stack).includes("node:internal/modules/esm");
  return error instanceof SyntaxError && isFromModuleLoader && placeOf(error) === "";
}

/**
 * @param {any} error
 * @returns {string} the kind and the place of an error that kept the bot from loading
 */
function formatFailure(error) {
  if (!(error instanceof Error)) return "error";
  if (isModuleSyntaxError(error)) return "syntax";

  // The trace of a syntax error in a script starts with the file and the line.
  const [firstLine] = traceOf(error);
  if (error instanceof SyntaxError && /:\d+$/.test(firstLine) && namesBotsFile(firstLine)) {
    return `syntax\t${path.basename(firstLine)}`;
  }

  const isMissingModule = "code" in error && String(error.code).endsWith("MODULE_NOT_FOUND");
  return `${isMissingModule ? "import" : "error"}\t${placeOf(error)}`;
}

module.exports = { formatAnswer, formatError, formatFailure, isModuleSyntaxError, numbersIn, oneLine, printTrace };
