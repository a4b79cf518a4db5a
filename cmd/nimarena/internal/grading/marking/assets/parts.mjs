// This file has what the other scripts share. Students' files and names reach the page as text only.

/**
 * @typedef {object} Student
 * @property {string} id
 * @property {string} name
 * @property {string} status
 * @property {string} score
 * @property {string} submission Changes when the student's files do.
 * @property {Record<string, string>} marks The student's own cells.
 * @property {Record<string, string>} shared The partner's marks, which count where the student's own are empty.
 * @property {string[]} lacks The columns that have to be filled in before the student has a score.
 * @property {string} [author] The partner whose submission the student shares.
 * @property {string[]} sameAs The students and the private files that have the same program.
 */

/**
 * @typedef {object} Class
 * @property {string} title
 * @property {string} folder Identifies the graded folder.
 * @property {{name: string, points: number}[]} lines The lines of the rubric that are marked by hand.
 * @property {Student[]} students
 * @property {SheetConflict[]} conflicts
 * @property {string[]} notices What has happened to marks.csv.
 * @property {string} [problem] Why the request failed.
 * @property {string} [conflict] What the cell has now, if a save failed because it had changed.
 */

/**
 * @typedef {{student: string, column: string, kept: string, other: string}} SheetConflict
 * @typedef {{notes: string[]?, feedback: string}} Results
 */

/**
 * @typedef {object} SubmittedFile
 * @property {string} name
 * @property {[string, string][]?} runs The text in pieces, each as a kind of token and its text.
 * @property {string} [note] Why the file is not shown.
 * @property {string} [path] Where a file that is not shown can be found.
 * @property {string} [link] The address that opens such a file.
 * @property {boolean} program Whether the file is compared with other students' files.
 */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/** @type {(tag: string, ...children: (string | Node)[]) => HTMLElement} */
export const make = (tag, ...children) => {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
};

/**
 * Returns a button that leaves the cursor in its field. A click on it therefore saves no half-typed mark.
 * @type {(label: string, act: () => void) => HTMLElement}
 */
export const button = (label, act) => Object.assign(make("button", label), {
  type: "button",
  onclick: act,
  onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
});

/**
 * Builds an element's children again only if what they show has changed.
 * A button that is replaced between the press and the release of the mouse would lose its click.
 * @type {(parent: HTMLElement, shown: unknown, build: () => HTMLElement[]) => void}
 */
export const redraw = (parent, shown, build) => {
  const key = JSON.stringify(shown);
  if (parent.dataset.shown !== key) {
    parent.dataset.shown = key;
    parent.replaceChildren(...build());
  }
};

/** @type {(path: string, body?: object) => Promise<any>} */
export const ask = async (path, body) => {
  try {
    const response = await fetch(path, body && { method: "POST", body: JSON.stringify(body) });
    return await response.json();
  } catch {
    throw new Error("nimarena mark does not answer. Start it again, and come back to this page to save your marks");
  }
};

/**
 * Changes only the options that differ, since a class may have hundreds.
 * @type {(list: HTMLElement, options: string[][]) => void}
 */
export const setOptions = (list, options) => {
  const old = [...list.querySelectorAll("option")];
  old.slice(options.length).forEach((option) => option.remove());

  options.forEach(([text, value], i) => {
    const option = old[i] ?? list.appendChild(new Option());
    if (option.textContent !== text || option.value !== value) {
      Object.assign(option, { text, value });
    }
  });
};
