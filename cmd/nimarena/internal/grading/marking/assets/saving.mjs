// Saves each change, one at a time. A change stays here, in sight, until the server has it.

import { ask } from "./parts.mjs";

/**
 * @typedef {object} Change
 * @property {string} student
 * @property {string} column
 * @property {string} before What the cell had, so that an edit made elsewhere is never overwritten.
 * @property {string} text
 * @property {boolean} ready It is not still being typed.
 * @property {string} [problem]
 * @property {string} [conflict] What the cell has now.
 */

/** @type {Change[]} */
export const unsaved = [];

let sending = false;

/** @type {(student: string, column: string) => Change | undefined} */
export const unsavedIn = (student, column) => unsaved.find((c) => c.student === student && c.column === column);

/** @type {(student: string, column: string, before: string, text: string) => Change} */
export const edit = (student, column, before, text) => {
  const change = unsavedIn(student, column) ?? { student, column, before, text, ready: false };
  if (!unsaved.includes(change)) {
    unsaved.push(change);
  }
  return Object.assign(change, { text, ready: false });
};

/** @param {Change} change */
export function drop(change) {
  unsaved.splice(unsaved.indexOf(change), 1);
}

/**
 * Sends a change, after those that wait.
 * @param {Change} change
 * @param {(view?: import("./parts.mjs").Class) => void} show is called after each answer
 */
export async function save(change, show) {
  change.ready = true;
  if (sending) {
    return;
  }
  sending = true;
  for (let next = firstReady(); next; next = firstReady()) {
    show(await send(next));
  }
  sending = false;
}

function firstReady() {
  return unsaved.find((change) => change.ready);
}

/** @param {Change} change */
async function send(change) {
  const { student, column, before, text } = change;
  change.ready = false;
  try {
    /** @type {import("./parts.mjs").Class} */
    const view = await ask("mark", { student, column, before, text });
    change.problem = view.problem;
    change.conflict = view.conflict;
    if (view.problem) {
      return undefined;
    }
    change.before = view.students.find((s) => s.id === student)?.marks[column] ?? "";
    if (change.text === text && unsaved.includes(change)) {
      drop(change);
    }
    return view;
  } catch (error) {
    change.problem = /** @type {Error} */ (error).message;
    return undefined;
  }
}
