// This file shows a student's files, alone or beside a copy of their program.

import { ask, byId, make } from "./parts.mjs";

/** @typedef {import("./parts.mjs").SubmittedFile} SubmittedFile */

/**
 * An Owner is a student, or a private file of the course.
 * @typedef {{id: string, name: string, submission?: string}} Owner
 */

/** @type {Map<string, Promise<SubmittedFile[]>>} */
const fetched = new Map();

/** This says what is shown, or is being fetched to be shown. */
let wanted = "";

/** @param {Owner} [owner] */
const keyOf = (owner) => JSON.stringify([owner?.id, owner?.submission]);

/**
 * Returns an owner's files, which are fetched only once.
 * @param {Owner} owner
 */
export function filesOf(owner) {
  const key = keyOf(owner);
  const files = fetched.get(key) ?? ask("files?of=" + encodeURIComponent(owner.id));
  fetched.set(key, files);
  files.catch(() => fetched.delete(key));
  return /** @type {Promise<SubmittedFile[]>} */ (files);
}

/**
 * Shows all of a student's files or, if there is another owner, their two programs side by side.
 * @param {Owner} student
 * @param {Owner} [other]
 */
export async function drawFiles(student, other) {
  const key = keyOf(student) + keyOf(other);
  if (wanted === key) {
    return;
  }
  wanted = key;
  byId("files").replaceChildren();
  byId("other").replaceChildren();
  byId("other").hidden = !other;
  document.body.classList.toggle("comparing", Boolean(other));

  try {
    const own = await filesOf(student);
    const theirs = other ? await filesOf(other) : [];
    if (wanted === key) {
      byId("files").replaceChildren(...(other ? drawProgram(student, own) : own.map(drawFile)));
      byId("other").replaceChildren(...(other ? drawProgram(other, theirs) : []));
      byId("reading").scrollTop = 0;
    }
  } catch (error) {
    wanted = "";
    throw error;
  }
}

/** @type {(owner: Owner, files: SubmittedFile[]) => HTMLElement[]} */
const drawProgram = (owner, files) =>
  files.filter((file) => file.program).map((file) => drawFile({ ...file, name: `${owner.name}: ${file.name}` }));

/** @param {SubmittedFile} file */
function drawFile(file) {
  const body = file.runs ? make("pre", ...drawLines(file.runs)) : drawNote(file);
  return make("article", make("h3", file.name), body);
}

/**
 * Returns an element for each line, which the style sheet numbers.
 * @param {[string, string][]} runs
 */
function drawLines(runs) {
  const lines = [make("code")];
  for (const [className, run] of runs) {
    run.split("\n").forEach((text, i) => {
      if (i > 0) {
        lines.push(make("code"));
      }
      if (text) {
        lines[lines.length - 1].append(className ? Object.assign(make("span", text), { className }) : text);
      }
    });
  }

  const endsWithNewline = !lines[lines.length - 1].hasChildNodes();
  return endsWithNewline ? lines.slice(0, -1) : lines;
}

/**
 * Says why a file is not shown, and how to open it.
 * @param {SubmittedFile} file
 */
function drawNote(file) {
  const note = make("p", file.note ?? "");
  note.className = "not-shown";
  if (file.link) {
    note.append(" ", Object.assign(make("a", "Open it"), { href: file.link, target: "_blank", rel: "noopener" }));
  }
  if (file.path) {
    note.append(make("br"), "It is saved as ", make("samp", file.path));
  }
  return note;
}
