// This file saves each change, one at a time. Until the server has a change, the
// browser stores it, so it outlasts both the page and the command.

import { ask } from "./parts.mjs";

/**
 * @typedef {object} Change
 * @property {string} student
 * @property {string} column
 * @property {string} before What the cell had, so that an edit made elsewhere is never overwritten.
 * @property {string} text
 * @property {"typing" | "waiting" | "sending" | "refused" | "undelivered"} state
 * @property {string} [problem] Why the last attempt to save it failed.
 * @property {string} [conflict] What the cell has now.
 */

/** @type {Change[]} */
export const unsaved = [];

let sending = false;
let storagePrefix = "";

/** @type {(view?: import("./parts.mjs").Class) => void} */
let onAnswer = () => {};

/**
 * Loads the changes that an earlier page left unsaved, and saves those that were complete.
 * @param {string} folder
 * @param {typeof onAnswer} listener is called after each attempt to save, with the class if it succeeded
 */
export function startSaving(folder, listener) {
  storagePrefix = `unsaved ${folder} `;
  onAnswer = listener;

  useStorage((storage) => {
    const keys = Object.keys(storage).filter((key) => key.startsWith(storagePrefix));
    unsaved.push(...keys.map((key) => JSON.parse(storage[key])));
  });
  for (const change of unsaved) {
    if (change.state === "typing" && change.column !== "comment") {
      change.state = "refused";
      change.problem = `You had typed "${change.text}", and had not finished`;
    } else if (change.state !== "refused") {
      save(change);
    }
  }
}

/** @param {(storage: Storage) => void} use */
function useStorage(use) {
  try {
    use(localStorage);
  } catch {
    // A browser may forbid storage. The changes then last as long as the page, which warns before it closes.
  }
}

/** @param {Change} change */
const keyOf = (change) => storagePrefix + JSON.stringify([change.student, change.column]);

/** @type {(change: Change, state: Change["state"]) => void} */
const setState = (change, state) => {
  change.state = state;
  useStorage((storage) => storage.setItem(keyOf(change), JSON.stringify(change)));
};

/** @type {(student: string, column: string) => Change | undefined} */
export const unsavedIn = (student, column) => unsaved.find((c) => c.student === student && c.column === column);

/**
 * Records what is being typed in a cell. It is not sent until save is called.
 * @type {(student: string, column: string, before: string, text: string) => Change}
 */
export const edit = (student, column, before, text) => {
  let change = unsavedIn(student, column);
  if (!change) {
    change = { student, column, before, text, state: "typing" };
    unsaved.push(change);
  }
  change.text = text;
  setState(change, "typing");
  return change;
};

/** @param {Change} change */
export function drop(change) {
  if (unsaved.includes(change)) {
    unsaved.splice(unsaved.indexOf(change), 1);
    useStorage((storage) => storage.removeItem(keyOf(change)));
  }
}

/**
 * Saves every change that is in a state.
 * @param {Change["state"]} state
 */
export function saveAll(state) {
  unsaved.filter((change) => change.state === state).forEach(save);
}

/**
 * Sends a change, after those that are waiting.
 * @param {Change} change
 */
export async function save(change) {
  setState(change, "waiting");
  if (sending) {
    return;
  }

  sending = true;
  const firstWaiting = () => unsaved.find((c) => c.state === "waiting");
  for (let next = firstWaiting(); next; next = firstWaiting()) {
    onAnswer(await send(next));
  }
  sending = false;
}

/**
 * Returns the class as it is after the change, or nothing if the change was not saved.
 * @param {Change} change
 */
async function send(change) {
  const { student, column, before, text } = change;
  const isUntouched = () => change.state === "sending" && unsaved.includes(change);
  setState(change, "sending");

  /** @type {import("./parts.mjs").Class | undefined} */
  let view;
  try {
    view = await ask("mark", { student, column, before, text });
    change.problem = view?.problem;
    change.conflict = view?.conflict;
  } catch (error) {
    change.problem = /** @type {Error} */ (error).message;
  }

  if (!view || view.problem) {
    if (isUntouched()) {
      setState(change, view ? "refused" : "undelivered");
    }
    return undefined;
  }

  change.before = view.students.find((s) => s.id === student)?.marks[column] ?? "";
  if (isUntouched()) {
    drop(change);
  }
  return view;
}
