// Shows one student at a time.

import { ask, button, byId, drawFile, make, setOptions } from "./parts.mjs";
import { drop, edit, save, unsaved, unsavedIn } from "./saving.mjs";

/** @typedef {import("./parts.mjs").Class} Class */
/** @typedef {import("./parts.mjs").Student} Student */
/** @typedef {import("./parts.mjs").WorkFile} WorkFile */

const typingPause = 700;
const mostEarlier = 9;
const form = /** @type {HTMLFormElement} */ (document.getElementById("marks"));

/** @type {Class} */
let view = { title: "", lines: [], students: [] };
let currentID = decodeURIComponent(location.hash.slice(1));
let trouble = "";
let saves = 0;
/** @type {Map<string, Promise<WorkFile[]>>} */
const fetched = new Map();

const current = () => view.students.find((s) => s.id === currentID) ?? view.students[0];
const fields = () => /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")]);
const commentField = () => /** @type {HTMLTextAreaElement} */ (form.querySelector("textarea"));
/** @param {string} id */
const nameOf = (id) => view.students.find((s) => s.id === id)?.name ?? id;

/** @param {unknown} error */
function report(error) {
  trouble = /** @type {Error} */ (error).message;
  drawProblems();
}

/** Takes up what a spreadsheet or another tab has changed. */
async function refresh() {
  const before = saves;
  /** @type {Class} */
  const latest = await ask("class");
  trouble = latest.problem ?? "";
  showClass(before === saves ? latest : undefined); // the answer to a save is newer
}

/** @param {Class} [latest] */
function showSaved(latest) {
  saves++;
  showClass(latest);
}

/** @param {Class} [latest] */
function showClass(latest = view) {
  if (JSON.stringify(latest.lines) !== JSON.stringify(view.lines)) {
    byId("lines").replaceChildren(...latest.lines.map((line) =>
      make("label", `${line.name}, of ${line.points}`, Object.assign(make("input"), { name: line.name, inputMode: "decimal" }))));
  }
  view = latest;
  currentID = current().id;
  byId("title").textContent = view.title;
  setOptions(byId("partners"), view.students.map((s) => [s.name, s.id]));
  draw();
}

function draw() {
  const count = (/** @type {string} */ status) => view.students.filter((s) => s.status === status).length;
  byId("left").textContent = `${count("unmarked")} unmarked and ${count("review")} to review, of ${view.students.length}`;
  const listed = view.students.filter((s) => fitsFilter(s) || s.id === currentID);
  setOptions(byId("students"), listed.map((s) => [`${s.name} (${s.id}): ${s.score}`, s.id]));
  byId("students").value = currentID;
  const student = current();
  byId("name").textContent = `${student.name} (${student.id})`;
  byId("score").textContent = student.score;
  drawFields(student);
  drawEarlier();
  drawProblems();
  Promise.all([drawResults(student), drawFiles(student)]).then(() => {
    document.querySelector("main")?.setAttribute("aria-busy", "false");
  }, report);
}

/** @param {Student} student */
function drawFields(student) {
  const partner = view.students.find((s) => s.id === student.partner);
  for (const field of fields()) {
    const change = unsavedIn(student.id, field.name);
    const text = change?.text ?? student.marks[field.name];
    // The server trims a text, and the space that was just typed has to stay.
    if (field.value.trim() !== text.trim()) {
      field.value = text;
    }
    field.placeholder = field.name === "override" ? "" : (partner?.marks[field.name] ?? "");
    field.ariaInvalid = String(Boolean(change?.problem));
  }
}

function drawProblems() {
  const failed = unsaved.filter((change) => change.problem).map((change) => make("p",
    `Not saved: ${change.column} for ${nameOf(change.student)}. ${change.problem}.`,
    button(change.conflict === undefined ? "Try again" : "Use mine", () => {
      change.before = change.conflict ?? change.before;
      save(change, showSaved);
    }),
    button("Drop mine", () => {
      drop(change);
      draw();
      refresh().catch(report);
    })));
  byId("problems").replaceChildren(...(trouble ? [make("p", trouble + ".")] : []), ...failed);
  byId("saved").textContent = unsaved.length > 0 ? "Not saved yet." : "All is saved in marks.csv.";
}

/** Offers the lines of earlier comments that fit the line being typed, the commonest first. */
function drawEarlier() {
  const own = commentField().value.split("\n");
  /** @type {Map<string, number>} */
  const uses = new Map();
  for (const line of view.students.flatMap((s) => s.id === currentID ? [] : s.marks.comment.split("\n"))) {
    uses.set(line, (uses.get(line) ?? 0) + 1);
  }
  const all = [...uses].sort((a, b) => b[1] - a[1]).map(([line]) => line).filter((line) => line && !own.includes(line));
  const fitting = all.filter((line) => line.toLowerCase().includes(own[own.length - 1].toLowerCase()));
  const kept = fitting.length > 0 ? own.slice(0, -1) : own;
  byId("earlier").replaceChildren(...(fitting.length > 0 ? fitting : all).slice(0, mostEarlier).map((line) =>
    make("li", button(line, () => {
      commentField().value = [...kept, line, ""].join("\n");
      commentField().focus();
      commentField().dispatchEvent(new Event("change", { bubbles: true }));
    }))));
}

/** @param {Student} student */
async function drawResults(student) {
  /** @type {import("./parts.mjs").Results} */
  const results = await ask("results?of=" + encodeURIComponent(student.id));
  if (student !== current()) {
    return;
  }
  byId("notes").replaceChildren(...(results.notes ?? []).map((note) => make("li", note)));
  byId("feedback").textContent = results.feedback;
  byId("same").replaceChildren(...(results.sameAs ?? []).map((other) =>
    button(`Same program as ${nameOf(other)}: compare`, () => compare(student, other).catch(report))));
}

/** @param {string} id of a student, or the name of a private file */
function filesOf(id) {
  const key = id + " " + view.students.find((s) => s.id === id)?.work;
  const files = fetched.get(key) ?? ask("files?of=" + encodeURIComponent(id));
  fetched.set(key, files);
  files.catch(() => fetched.delete(key));
  return files;
}

/** @param {Student} student */
async function drawFiles(student) {
  const key = student.id + " " + student.work;
  if (byId("files").dataset.of === key) {
    return;
  }
  byId("files").dataset.of = "";
  byId("files").replaceChildren();
  byId("other").hidden = true;
  const files = await filesOf(student.id);
  if (student.id !== currentID) {
    return;
  }
  byId("files").dataset.of = key;
  byId("files").replaceChildren(...files.map(drawFile));
  byId("reading").scrollTop = 0;
  await Promise.all([following(1, fitsFilter), following(1, isLeft)].map((next) => next && filesOf(next.id)));
}

/** Puts two programs side by side, or goes back to the student's own files. @type {(student: Student, other: string) => Promise<void>} */
const compare = async (student, other) => {
  const [own, theirs] = await Promise.all([filesOf(student.id), filesOf(other)]);
  const isShown = !byId("other").hidden && byId("other").dataset.of === other;
  /** @type {(files: WorkFile[], id: string) => HTMLElement[]} */
  const program = (files, id) => files.filter((f) => f.program).map((f) => drawFile({ ...f, name: `${nameOf(id)}: ${f.name}` }));
  if (student.id === currentID) {
    byId("files").replaceChildren(...(isShown ? own.map(drawFile) : program(own, student.id)));
    byId("other").replaceChildren(...program(theirs, other));
    byId("other").dataset.of = other;
    byId("other").hidden = isShown;
  }
};

/** @param {Student} s */
function fitsFilter(s) {
  return byId("filter").value === "" || s.status === byId("filter").value;
}

/** @param {Student} s */
function isLeft(s) {
  return (s.status === "unmarked" || s.status === "review") && fitsFilter(s);
}

/** Returns the next student in a direction who fits, going round. @type {(step: number, fits: (s: Student) => boolean) => Student | undefined} */
const following = (step, fits) => {
  const all = step > 0 ? view.students : [...view.students].reverse();
  const at = all.indexOf(current());
  return [...all.slice(at + 1), ...all.slice(0, at)].find(fits);
};

/** @type {(student: Student | undefined, focus?: boolean) => void} */
const go = (student, focus = true) => {
  unsaved.filter((change) => !change.problem).forEach((change) => save(change, showSaved));
  if (!student) {
    return;
  }
  currentID = student.id;
  history.replaceState(null, "", "#" + encodeURIComponent(currentID));
  byId("notes").replaceChildren();
  byId("same").replaceChildren();
  byId("feedback").textContent = "";
  for (const field of fields()) {
    field.value = "";
  }
  draw();
  if (focus) {
    fields()[0].select();
    fields()[0].focus();
  }
  refresh().catch(report);
};

/** @param {Event} event */
function noteTyping(event) {
  const field = /** @type {HTMLInputElement} */ (event.target);
  const before = current().marks[field.name];
  if (field.value.trim() === before && !unsavedIn(currentID, field.name)) {
    return;
  }
  const change = edit(currentID, field.name, before, field.value);
  const text = field.value;
  const isWhole = field.name === "comment" || field.name !== "partner" && /(^|\d)$/.test(text);
  if (event.type === "change") {
    save(change, showSaved);
  } else if (isWhole) {
    setTimeout(() => change.text === text && unsaved.includes(change) && save(change, showSaved), typingPause);
  }
  drawProblems();
  // The list stays as it is when the comment loses the focus, since that may be to a click on the list.
  if (event.type === "input" || !event.isTrusted) {
    drawEarlier();
  }
}

/** Returns what a key does here, if anything. @param {KeyboardEvent} event */
function actionOf(event) {
  const at = fields().indexOf(/** @type {HTMLInputElement} */ (event.target));
  const digit = /^Digit([1-9])$/.exec(event.code);
  const page = { PageDown: 1, PageUp: -1 }[event.key];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    return () => go(following(1, isLeft));
  }
  if (event.key === "Enter" && event.target instanceof HTMLInputElement) {
    return () => fields()[(at + 1) % fields().length].focus();
  }
  if (event.altKey && step) {
    return () => go(following(step, fitsFilter));
  }
  const offered = digit && byId("earlier").querySelectorAll("button")[Number(digit[1]) - 1];
  if (event.altKey && !event.ctrlKey && offered) {
    return () => offered.click();
  }
  return page && at >= 0 ? () => byId("reading").scrollBy(0, page * 0.8 * byId("reading").clientHeight) : undefined;
}

document.addEventListener("keydown", (event) => {
  const action = actionOf(event);
  if (action) {
    event.preventDefault();
    action();
  }
});
form.addEventListener("input", noteTyping);
form.addEventListener("change", noteTyping);
byId("previous").onclick = () => go(following(-1, fitsFilter));
byId("next").onclick = () => go(following(1, fitsFilter));
byId("next-left").onclick = () => go(following(1, isLeft));
byId("students").onchange = () => go(view.students.find((s) => s.id === byId("students").value), false);
byId("filter").onchange = () => go(fitsFilter(current()) ? current() : (following(1, fitsFilter) ?? current()), false);
addEventListener("focus", () => refresh().catch(report));
addEventListener("beforeunload", (event) => unsaved.length > 0 && event.preventDefault());

refresh().then(() => go(currentID === decodeURIComponent(location.hash.slice(1)) ? current() : (view.students.find(isLeft) ?? current())), report);
