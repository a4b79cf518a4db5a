// Reads a bot's source, and splits it into its top-level statements.
"use strict";

const fs = require("node:fs");
const vm = require("node:vm");

const settings = JSON.parse(fs.readFileSync(String(process.env.NIMARENA_SETTINGS), "utf8"));

/**
 * @param {string} file
 * @returns {string} its text
 */
function read(file) {
  return (settings.texts[file] ?? fs.readFileSync(file, "utf8")).replace(/^#!/, "//");
}

/** @param {string} text */
function compiles(text) {
  try {
    new vm.Script(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} file
 * @param {string} text
 */
function isModule(file, text) {
  if (file.endsWith(".mjs")) return true;
  const hasModuleSyntax = /^\s*(export[\s{]|import[\s{*"'])/m.test(text);
  return hasModuleSyntax && !compiles(text);
}

/**
 * Splits a script into top-level statements. A line that is not indented starts a new
 * statement, if the lines before it compile by themselves.
 * @param {string} text
 * @returns {{line: number, text: string}[]}
 */
function statements(text) {
  const found = [];
  const lines = text.split("\n");
  let start = 0;
  for (let i = 1; i <= lines.length; i++) {
    const startsAnother = i === lines.length || /^(?!(else|catch|finally|in|instanceof)\b)[\w$]/.test(lines[i]);
    if (!startsAnother) continue;
    const statement = lines.slice(start, i).join("\n");
    if (i === lines.length || compiles(statement)) {
      found.push({ line: start + 1, text: statement });
      start = i;
    }
  }
  return found;
}

/**
 * @param {string} text
 * @returns {string[]} the names that the text may declare
 */
function declared(text) {
  const found = text.matchAll(/\b(?:function|class|const|let|var)\s+([\p{L}_$][\p{L}\p{N}_$]*)/gu);
  return [...new Set([...found].map((match) => match[1]))];
}

module.exports = { settings, read, compiles, isModule, statements, declared };
