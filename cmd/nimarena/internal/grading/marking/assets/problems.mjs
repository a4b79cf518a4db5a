// This file lists what is not saved, and the conflicts that the instructor has to settle.

import { button, byId, make, redraw } from "./parts.mjs";
import { drop, edit, save, unsaved } from "./saving.mjs";

/**
 * @typedef {object} Context
 * @property {import("./parts.mjs").Class} view
 * @property {string} loadError Why the page could not be brought up to date, if it could not.
 * @property {(id: string) => string} nameOf
 * @property {() => void} update Draws the page again, and reloads the class.
 */

/** @type {Map<string, boolean>} This maps each notice that has come to whether it is still shown. */
const notices = new Map();

/** @param {Context} context */
export function drawProblems(context) {
  const { view, loadError } = context;
  for (const notice of view.notices) {
    notices.set(notice, notices.get(notice) ?? true);
  }
  const shownNotices = [...notices.keys()].filter((notice) => notices.get(notice));
  const failed = unsaved.filter((change) => change.problem);

  const shown = [loadError, failed.map((c) => [c.student, c.column, c.problem]), view.conflicts, shownNotices];
  redraw(byId("problems"), shown, () => [
    ...(loadError ? [make("p", loadError + ".")] : []),
    ...failed.map((change) => drawFailure(change, context)),
    ...view.conflicts.map((conflict) => drawConflict(conflict, context)),
    ...shownNotices.map((notice) => drawNotice(notice, context)),
  ]);
  byId("saved").textContent = savedText(context);
}

/** @param {Context} context */
function savedText({ view, loadError }) {
  if (unsaved.some((change) => change.state === "typing" && change.column !== "comment")) {
    return "Not saved yet. Press Enter to save, or Esc to undo.";
  }
  if (unsaved.length > 0) {
    return "Not saved yet.";
  }
  return loadError || view.conflicts.length > 0 ? "See the message at the top." : "Everything is saved.";
}

/** @type {(change: import("./saving.mjs").Change, context: Context) => HTMLElement} */
const drawFailure = (change, { nameOf, update }) => make("p",
  `Not saved: ${change.column} for ${nameOf(change.student)}. ${change.problem}.`,
  button(change.conflict === undefined ? "Try again" : "Use mine", () => {
    change.before = change.conflict ?? change.before;
    save(change);
  }),
  button("Discard mine", () => {
    drop(change);
    update();
  }));

/** @type {(conflict: import("./parts.mjs").SheetConflict, context: Context) => HTMLElement} */
const drawConflict = ({ student, column, kept, other }, { nameOf }) => make("p",
  `${column} for ${nameOf(student)} was changed in two places. `,
  `The saved one is "${kept}", and an older copy of marks.csv has "${other}".`,
  button("Keep the saved one", () => save(edit(student, column, kept, kept))),
  button("Use the other one", () => save(edit(student, column, kept, other))));

/** @type {(notice: string, context: Context) => HTMLElement} */
const drawNotice = (notice, { update }) => {
  const dismiss = button("OK", () => {
    notices.set(notice, false);
    update();
  });
  return Object.assign(make("p", notice, dismiss), { className: "notice" });
};
