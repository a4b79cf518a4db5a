// This file offers the lines of earlier comments for reuse.

import { button, byId, make, redraw } from "./parts.mjs";

const maxOffered = 9;

/**
 * Offers the lines that fit the line being typed, the commonest first.
 * @param {HTMLTextAreaElement} field
 * @param {string[]} comments the other students' comments
 */
export function drawEarlierComments(field, comments) {
  /** @type {Map<string, number>} */
  const uses = new Map();
  for (const line of comments.flatMap((comment) => comment.split("\n"))) {
    uses.set(line, (uses.get(line) ?? 0) + 1);
  }

  const own = field.value.split("\n");
  const begun = own[own.length - 1].toLowerCase();
  const commonestFirst = [...uses].sort((a, b) => b[1] - a[1]).map(([line]) => line);
  const all = commonestFirst.filter((line) => line && !own.includes(line));
  const fitting = all.filter((line) => line.toLowerCase().includes(begun));

  // A line that fits replaces the line that was begun. Any other comes after it.
  const kept = fitting.length > 0 ? own.slice(0, -1) : own;
  const offered = (fitting.length > 0 ? fitting : all).slice(0, maxOffered);
  redraw(byId("earlier"), [kept, offered], () => offered.map((line) => make("li", button(line, () => {
    field.value = [...kept, line, ""].join("\n");
    field.focus();
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }))));
}
