// This file shows one student at a time, and handles the fields and the keys.

import { drawEarlierComments } from "./comments.mjs";
import { drawFiles, filesOf } from "./files.mjs";
import { ask, button, byId, make, redraw, setOptions } from "./parts.mjs";
import { drawProblems } from "./problems.mjs";
import { drop, edit, save, saveAll, startSaving, unsaved, unsavedIn } from "./saving.mjs";

/** @typedef {import("./parts.mjs").Class} Class */
/** @typedef {import("./parts.mjs").Student} Student */

/** A comment is saved after a pause of this many milliseconds. */
const typingPause = 700;

const form = /** @type {HTMLFormElement} */ (document.getElementById("marks"));
const commentField = /** @type {HTMLTextAreaElement} */ (form.querySelector("textarea"));
const linkedID = decodeURIComponent(location.hash.slice(1));

/** @type {Class} */
let view = { title: "", folder: "", lines: [], students: [], conflicts: [], notices: [] };
let currentID = linkedID;
let comparedID = "";
let loadError = "";
let saves = 0;

/** @param {string} [id] */
const find = (id) => view.students.find((s) => s.id === id);
/** @param {string} id */
const nameOf = (id) => find(id)?.name ?? id;
const current = () => find(currentID) ?? view.students[0];
const fields = () => /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")]);

/** @param {unknown} error */
function report(error) {
  loadError = /** @type {Error} */ (error).message;
  showProblems();
}

function showProblems() {
  drawProblems({ view, loadError, nameOf, update });
}

function update() {
  draw();
  refresh().catch(report);
}

/** Loads what a spreadsheet or another tab has changed, and saves what could not be delivered. */
async function refresh() {
  const savesBefore = saves;
  /** @type {Class} */
  const latest = await ask("class");
  loadError = latest.problem ?? "";

  const isOvertaken = saves !== savesBefore; // The answer to a save is newer.
  showClass(isOvertaken ? view : latest);
  saveAll("undelivered");
}

/** @param {Class} [latest] is missing if the change was not saved */
function showSaved(latest) {
  if (latest) {
    saves++;
    loadError = "";
    saveAll("undelivered");
  }
  showClass(latest ?? view);
}

/** @param {Class} latest */
function showClass(latest) {
  view = latest;
  currentID = current().id;

  byId("title").textContent = view.title;
  redraw(byId("lines"), view.lines, () => view.lines.map((line) => {
    const field = Object.assign(make("input"), { name: line.name, inputMode: "decimal" });
    return make("label", `${line.name}, out of ${line.points}`, field);
  }));
  setOptions(byId("partners"), view.students.map((s) => [s.name, s.id]));
  draw();
}

function draw() {
  const student = current();
  drawList();
  byId("name").textContent = `${student.name} (${student.id})`;
  byId("score").textContent = student.score;
  drawSharing(student);
  drawCopies(student);
  drawFields(student);
  offerComments();
  showProblems();

  const compared = comparedID ? (find(comparedID) ?? { id: comparedID, name: comparedID }) : undefined;
  Promise.all([drawResults(student), drawFiles(student, compared)]).then(() => {
    document.querySelector("main")?.setAttribute("aria-busy", "false");
    // The files of those who may come next are fetched ahead.
    return Promise.all([following(1, fitsFilter), following(1, needsMarking)].map((next) => next && filesOf(next)));
  }).catch(report);
}

function drawList() {
  /** @param {string} status */
  const count = (status) => view.students.filter((s) => s.status === status).length;
  const total = view.students.length;
  byId("left").textContent = `${count("unmarked")} unmarked and ${count("review")} to review, of ${total}`;

  const listed = view.students.filter((s) => fitsFilter(s) || s.id === currentID);
  setOptions(byId("students"), listed.map((s) => [listEntry(s), s.id]));
  byId("students").value = currentID;
}

/** @param {Student} student */
function listEntry(student) {
  const parts = [`${student.name} (${student.id}): ${student.score}`];
  if (student.author) {
    parts.push("partner of " + nameOf(student.author));
  }
  if (student.sameAs.length > 0) {
    parts.push("same program as " + student.sameAs.map(nameOf).join(", "));
  }
  return parts.join(" · ");
}

/**
 * Says who shares the submission, and what they share.
 * @param {Student} student
 */
function drawSharing(student) {
  const author = student.author ?? student.id;
  const others = view.students.filter((s) => s !== student && (s.author ?? s.id) === author);
  const names = others.map((s) => s.name).join(" and ");

  let text = "";
  if (student.author) {
    text = `Works with ${names}, and shares the submission of ${nameOf(author)}. The marks in grey come from there.`;
  } else if (others.length > 0) {
    text = `Shares this submission and its marks with ${names}.`;
  }
  byId("sharing").textContent = text && `${text} The comment and “Set the score” are for ${student.name} alone.`;
}

/** @param {Student} student */
function drawCopies(student) {
  redraw(byId("same"), [student.sameAs, comparedID], () => student.sameAs.map((id) => {
    const isShown = id === comparedID;
    return button(isShown ? "Stop comparing" : `Same program as ${nameOf(id)}: compare`, () => {
      comparedID = isShown ? "" : id;
      draw();
    });
  }));
}

/** @param {Student} student */
function drawFields(student) {
  for (const field of fields()) {
    const change = unsavedIn(student.id, field.name);
    const text = change?.text ?? student.marks[field.name];
    // The server trims a text, and the space that was just typed has to stay.
    if (field.value.trim() !== text.trim()) {
      field.value = text;
      if (field === document.activeElement) {
        prepareToType(field);
      }
    }
    field.placeholder = student.shared[field.name] ?? "";
    field.ariaInvalid = String(Boolean(change?.problem));
  }
}

function offerComments() {
  drawEarlierComments(commentField, view.students.filter((s) => s.id !== currentID).map((s) => s.marks.comment));
}

/** @param {Student} student */
async function drawResults(student) {
  /** @type {import("./parts.mjs").Results} */
  const results = await ask("results?of=" + encodeURIComponent(student.id));
  if (student === current()) {
    byId("notes").replaceChildren(...(results.notes ?? []).map((note) => make("li", note)));
    byId("feedback").textContent = results.feedback;
  }
}

/** @param {Student} student */
function fitsFilter(student) {
  const filter = byId("filter").value;
  return filter === "copies" ? student.sameAs.length > 0 : filter === "" || student.status === filter;
}

/** @param {Student} [student] */
const isWaiting = (student) => student?.status === "unmarked" || student?.status === "review";

/**
 * Reports whether a student is still to be marked. Partners are marked once, where the submission is.
 * @param {Student} student
 */
function needsMarking(student) {
  const waitsForPartner = student.status === "unmarked" && find(student.author)?.status === "unmarked";
  return isWaiting(student) && !waitsForPartner && fitsFilter(student);
}

/**
 * Returns the nearest student who fits, forwards (step 1) or backwards (step -1). The search wraps around.
 * @type {(step: number, fits: (s: Student) => boolean) => Student | undefined}
 */
const following = (step, fits) => {
  const all = step > 0 ? view.students : [...view.students].reverse();
  const at = all.indexOf(current());
  return [...all.slice(at + 1), ...all.slice(0, at)].find(fits);
};

/**
 * Saves what was typed, and shows another student.
 * @param {Student | undefined} student
 * @param {boolean} [focus] puts the cursor in the first field that the student lacks
 */
function goTo(student, focus = true) {
  saveAll("typing");
  if (!student) {
    return;
  }

  currentID = student.id;
  comparedID = "";
  history.replaceState(null, "", "#" + encodeURIComponent(currentID));
  byId("notes").replaceChildren();
  byId("feedback").textContent = "";
  for (const field of fields()) {
    field.value = "";
  }
  update();

  if (focus) {
    const field = fields().find((f) => student.lacks.includes(f.name) && f.value === "") ?? fields()[0];
    field.focus();
    prepareToType(field);
  }
}

/**
 * Selects a saved mark, so that typing replaces it and does not add digits to it. A comment is not selected.
 * @param {HTMLInputElement} field
 */
function prepareToType(field) {
  const isBeingTyped = unsavedIn(currentID, field.name)?.state === "typing";
  if (field.name !== "comment" && !isBeingTyped) {
    field.select();
  }
}

/**
 * Records a keystroke. A number may be half typed, so it waits until the instructor leaves its field.
 * @param {HTMLInputElement} field
 */
function noteTyping(field) {
  const saved = current().marks[field.name];
  const text = field.value;

  if (text.trim() !== saved || unsavedIn(currentID, field.name)) {
    const change = edit(currentID, field.name, saved, text);
    const line = view.lines.find((l) => l.name === field.name);
    const isFullMarks = saved === "" && text === String(line?.points); // No digit can follow.
    if (field.name === "comment" || isFullMarks) {
      const isUnchanged = () => change.text === text && change.state === "typing" && unsaved.includes(change);
      setTimeout(() => isUnchanged() && save(change), typingPause);
    }
  }
  showProblems();
  offerComments();
}

/**
 * Saves a field that the instructor has finished.
 * @param {HTMLInputElement} field
 */
function finishTyping(field) {
  const change = unsavedIn(currentID, field.name);
  if (change?.state === "typing") {
    save(change);
    showProblems();
  }
}

/** @param {HTMLInputElement} field */
function leaveField(field) {
  // A field stays active when the instructor turns to another window, perhaps in the middle of a number.
  const mayBeHalfTyped = field === document.activeElement && field.name !== "comment";
  if (!mayBeHalfTyped || current().marks[field.name] === "") {
    finishTyping(field);
  }
}

/** @param {HTMLInputElement} field */
function undoTyping(field) {
  const change = unsavedIn(currentID, field.name);
  if (change) {
    drop(change);
    update();
  }
}

/**
 * Returns what a key does on this page, if anything.
 * @param {KeyboardEvent} event
 */
function actionOf(event) {
  const field = /** @type {HTMLInputElement} */ (event.target);
  const at = fields().indexOf(field);
  const inOneLineField = at >= 0 && field.name !== "comment";

  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    return () => goTo(following(1, needsMarking));
  }
  if (event.key === "Enter" && inOneLineField) {
    return () => {
      finishTyping(field);
      fields()[(at + 1) % fields().length].focus();
    };
  }
  if (event.key === "Escape" && inOneLineField) {
    return () => undoTyping(field);
  }

  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.altKey && step) {
    return () => goTo(following(step, fitsFilter));
  }

  const digit = /^Digit([1-9])$/.exec(event.code);
  const offered = digit && byId("earlier").querySelectorAll("button")[Number(digit[1]) - 1];
  if (event.altKey && !event.ctrlKey && offered) {
    return () => offered.click();
  }

  const page = { PageDown: 1, PageUp: -1 }[event.key];
  if (page && at >= 0) {
    return () => byId("reading").scrollBy(0, page * 0.8 * byId("reading").clientHeight);
  }
  return undefined;
}

/** @type {(type: string, handle: (field: HTMLInputElement) => void) => void} */
const onField = (type, handle) => form.addEventListener(type, (event) => {
  const field = fields().find((f) => f === event.target);
  if (field && view.students.length > 0) {
    handle(field);
  }
});

async function start() {
  view = await ask("class");
  loadError = view.problem ?? "";
  startSaving(view.folder, showSaved);
  showClass(view);
  goTo(find(linkedID) ?? view.students.find(needsMarking) ?? current());
  addEventListener("focus", () => refresh().catch(report));
}

document.addEventListener("keydown", (event) => {
  const action = actionOf(event);
  if (action) {
    event.preventDefault();
    action();
  }
});
onField("focusin", prepareToType);
onField("input", noteTyping);
onField("focusout", leaveField);
byId("previous").onclick = () => goTo(following(-1, fitsFilter));
byId("next").onclick = () => goTo(following(1, fitsFilter));
byId("next-left").onclick = () => goTo(following(1, needsMarking));
byId("students").onchange = () => goTo(find(byId("students").value), false);
byId("filter").onchange = () => {
  const student = fitsFilter(current()) ? current() : following(1, fitsFilter);
  goTo(student ?? current(), false);
};
addEventListener("beforeunload", (event) => unsaved.length > 0 && event.preventDefault());

start().catch(report);
