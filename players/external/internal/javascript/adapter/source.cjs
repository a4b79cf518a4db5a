// Reads a bot's source, and splits it into its top-level statements.
"use strict";

const fs = require("node:fs");
const vm = require("node:vm");

/**
 * @param {string} file
 * @returns {string} its text, in whatever encoding it was saved
 */
function read(file) {
  const data = fs.readFileSync(file);
  const even = data.length % 2 === 0;
  let text = data.toString("utf8");
  if (even && (data[0] === 0xff || (data[0] !== 0 && data[1] === 0))) {
    text = data.toString("utf16le");
  } else if (even && (data[0] === 0xfe || data[0] === 0)) {
    text = data.swap16().toString("utf16le");
  } else if (!Buffer.from(text).equals(data)) {
    text = data.toString("latin1");
  }
  return text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n").replace(/^#!/, "//");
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
  return file.endsWith(".mjs") || (/^\s*(export[\s{]|import[\s{*"'])/m.test(text) && !compiles(text));
}

/**
 * A statement ends before a line that starts a new one, if what came before is whole.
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
 * @returns {string[]} the words that may be names which it declares
 */
function declared(text) {
  const found = text.matchAll(/\b(?:function|class|const|let|var)\s+([\p{L}_$][\p{L}\p{N}_$]*)/gu);
  return [...new Set([...found].map((match) => match[1]))];
}

module.exports = { read, compiles, isModule, statements, declared };
