// This file has what the other scripts share. Names and output reach the page as text only.

/**
 * @typedef {{
 *   piles: string, normal: boolean, maxTake: number, takes: string, opponent: number, second: boolean, names: string[]
 * }} Settings
 * @typedef {{name: string, group: string, about: string}} Opponent
 * @typedef {{run: string, opponents: Opponent[], settings: Settings}} Choices
 * @typedef {{game?: View, problem?: string, gone?: boolean}} Answer
 * @typedef {{start: number, size: number, limit: number, takes: number[]?, value: number, bits: string}} Row
 * @typedef {{pile: number, take: number}} Selected
 * @typedef {Selected & {seat: number, text: string, better?: string, decided?: boolean}} Played
 * @typedef {{hint: Played, why: string, sum: number, sumBits: string}} Advice
 * @typedef {{winner: number, title: string, how: string, output?: string, review: string[]}} Ending
 * @typedef {object} View A game, as view.go sends it.
 * @property {string} tab
 * @property {number} revision
 * @property {Settings} settings
 * @property {string} rules
 * @property {{name: string, person: boolean, wins: number}[]} players
 * @property {number} toMove
 * @property {Row[]} rows
 * @property {Played[]} moves
 * @property {boolean} canUndo
 * @property {Advice?} advice
 * @property {Ending?} ending
 */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/** @type {(tag: string, className: string, ...children: (string | Node)[]) => HTMLElement} */
export const make = (tag, className, ...children) => {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
};

/** @param {number} n */
export function numeral(n) {
  return n.toLocaleString("en");
}
