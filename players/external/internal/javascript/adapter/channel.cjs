// Reads nimarena's requests, and writes the replies.
"use strict";

// These are taken before the bot loads, in case it replaces them.
const { readSync, writeSync } = require("node:fs");
const { settings } = require("./source.cjs");

const [input, output] = settings.channel === "fds" ? [3, 4] : [0, 1];
const buffer = Buffer.alloc(65536);
let unread = "";

/** Keeps the bot's input and output away from the protocol, when that uses the standard streams. */
function divertStreams() {
  const { Readable } = require("node:stream");
  Object.defineProperty(process, "stdout", { value: process.stderr });
  Object.defineProperty(process, "stdin", { value: Readable.from([]) });
}

/** @returns {string | undefined} the next request, until the input ends */
function nextRequest() {
  let end = unread.indexOf("\n");
  while (end < 0) {
    const count = readSync(input, buffer, 0, buffer.length, null);
    if (count === 0) return undefined;
    unread += buffer.toString("latin1", 0, count);
    end = unread.indexOf("\n");
  }

  const line = unread.slice(0, end);
  unread = unread.slice(end + 1);
  return line;
}

/**
 * Reads the numbers after a request's first word. Splitting the line and
 * converting the pieces is slower.
 * @param {string} line
 * @returns {number[]}
 */
function readNumbers(line) {
  const codeOfZero = 48;
  const numbers = [];
  let number = 0;
  for (let i = line.indexOf(" ") + 1; i < line.length; i++) {
    if (line[i] === " ") {
      numbers.push(number);
      number = 0;
    } else {
      number = number * 10 + line.charCodeAt(i) - codeOfZero;
    }
  }

  numbers.push(number);
  return numbers;
}

/**
 * Writes a reply on a line of its own, even if the bot has printed part of a line.
 * @param {string} line
 */
function send(line) {
  const text = `\n${line}\n`;
  let written = writeSync(output, text);
  while (written < Buffer.byteLength(text)) {
    written += writeSync(output, Buffer.from(text), written);
  }
}

/**
 * Sends nimarena a line about the bot, as part of the greeting.
 * @param {string} line
 */
function tell(line) {
  send(`nimarena ${line}`);
}

module.exports = { divertStreams, nextRequest, readNumbers, send, tell };
