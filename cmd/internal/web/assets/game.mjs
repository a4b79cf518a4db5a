// This file talks to nimarena, and shows the game that it sends. Only nimarena knows the rules.
import { Board } from "./board.mjs";
import { byId, make, numeral } from "./dom.mjs";
import { Setup } from "./setup.mjs";

/**
 * @typedef {import("./dom.mjs").Answer} Answer
 * @typedef {import("./dom.mjs").Choices} Choices
 * @typedef {import("./dom.mjs").Played} Played
 * @typedef {import("./dom.mjs").Settings} Settings
 * @typedef {import("./dom.mjs").View} View
 */

const UNREACHABLE = "nimarena has stopped. Start it again, and open the address that it prints.";

/** A result stays for this many milliseconds, so that a second tap meant for the last move cannot dismiss it. */
const RESULT_PAUSE = 900;

/** @type {View | undefined} */
let game;
/** @type {Choices} */
let choices;
/** The run of nimarena that the game is from. */
let gameRun = "";
let busy = true;
let showHint = false;
let showWhy = sessionStorage.getItem("why") === "true";

const showChoice = () => {
  const chosen = board.chosen;
  byId("take").disabled = !chosen;
  byId("take").textContent = chosen
    ? `Take ${numeral(chosen.take)} from row ${chosen.pile + 1}`
    : "Choose your sticks";
  byId("not-allowed").textContent = board.refusal;
};

/** @type {(action: string, fields?: object) => Promise<Answer>} */
const ask = async (action, fields) => {
  const body = JSON.stringify({ run: gameRun, tab: game?.tab, revision: game?.revision, ...fields });
  try {
    const response = await fetch(`api/${action}`, { method: "POST", body });
    return await response.json();
  } catch {
    return { problem: UNREACHABLE };
  }
};

/** @param {boolean} now */
const setBusy = (now) => {
  busy = now;
  document.querySelector("main")?.setAttribute("aria-busy", String(now));
  board.enable(!now && Boolean(game?.advice));
};

/** @param {View} view */
const showScore = (view) => {
  const seats = view.settings.second ? [1, 0] : [0, 1];
  const [left, right] = seats.map((seat) => view.players[seat]);
  byId("score").replaceChildren(
    make("span", "name", left.name),
    make("strong", "tally", ` ${left.wins} : ${right.wins} `),
    make("span", "name", right.name),
  );
};

/** @param {View} view */
const showCoach = (view) => {
  const parts = [];
  if (view.ending?.output) parts.push(make("h2", "", "What the bot printed"), make("pre", "", view.ending.output));
  if (view.ending) parts.push(make("h2", "", "Review"), ...view.ending.review.map((line) => make("p", "", line)));
  if (showHint && view.advice) parts.push(make("p", "hint", view.advice.hint.text));
  if (showWhy && view.advice) {
    const valuesDiffer = view.rows.some((row) => row.value !== row.size);
    if (valuesDiffer) parts.push(make("p", "", "Each row shows its size → its value."));
    parts.push(...view.advice.why.split("\n").map((line) => make("p", "", line)));
  }

  byId("coach").replaceChildren(...parts);
  const output = byId("coach").querySelector("pre");
  output?.scrollTo(0, output.scrollHeight); // A traceback comes last.

  byId("why").setAttribute("aria-pressed", String(showWhy));
  byId("hint").disabled = !view.advice;
  byId("why").disabled = !view.advice;
  byId("undo").disabled = !view.canUndo;
};

/** @param {Played} move */
const describe = (move) => {
  const item = make("li", move.decided ? "decided" : "", move.text);
  const label = move.decided ? "This decided the game" : "A mistake";
  if (move.better) item.append(make("small", "", `${label}: ${move.better} would have won.`));
  return item;
};

/** @param {View} view */
const show = (view) => {
  const mover = view.players[view.toMove];
  const twoPeople = view.players.every((player) => player.person);
  board.draw(view.rows, showWhy ? view.advice : null);
  byId("turn").textContent = view.ending?.title ?? (twoPeople ? `${mover.name} to move` : "Your move");
  byId("turn").className = view.ending && view.players[view.ending.winner].person ? "won" : "";
  byId("latest").textContent = view.ending?.how ?? view.moves.at(-1)?.text ?? "Take sticks from any one row.";
  byId("rules").textContent = `This is ${view.rules}.`;
  byId("take").hidden = Boolean(view.ending);
  byId("again").hidden = !view.ending;
  byId("moves").replaceChildren(...view.moves.map(describe));
  byId("moves").scrollTop = byId("moves").scrollHeight;
  showScore(view);
  showCoach(view);
  if (view.ending && board.focused >= 0) byId("again").focus();
};

/** @param {Answer} answer */
const showProblem = (answer) => {
  byId("problem").textContent = answer.problem ?? "";
  byId("anew").hidden = !answer.gone;
  if (answer.problem) byId("problem").scrollIntoView({ block: "nearest" });
};

/** Applies an answer from nimarena, and animates the computer's move if it has just made one. */
const accept = async (/** @type {Answer} */ answer, animate = false) => {
  showProblem(answer);
  if (answer.game) {
    showHint = false;
    if (answer.game.tab !== game?.tab) await claim(answer.game.tab);
    game = answer.game;
    gameRun = choices.run;
    sessionStorage.setItem("tab", game.tab);

    const last = game.moves.at(-1);
    if (animate && !answer.problem && last && !game.players[last.seat].person) {
      const before = game.rows.map((row, i) => (i === last.pile ? { ...row, size: row.size + last.take } : row));
      board.draw(before, null);
      byId("turn").textContent = `${game.players[last.seat].name} moves`;
      byId("latest").textContent = last.text;
      await board.playOpponent(last);
    }
  }

  if (game) show(game);
  if (animate && answer.game?.ending) await Board.pause(RESULT_PAUSE);
  setBusy(false);
};

const take = async () => {
  const chosen = board.chosen;
  if (busy || !chosen || !game) return;
  setBusy(true);
  const other = game.players[1 - game.toMove];
  const answer = ask("move", chosen);
  await board.remove(chosen);
  if (!other.person) byId("turn").textContent = `${other.name} is thinking…`;
  await accept(await answer, true);
};

/** @type {(settings: Settings, run: string) => Promise<string>} */
const start = async (settings, run) => {
  setBusy(true);
  byId("turn").textContent = "Setting up…";
  const answer = await ask("new", { settings, run });
  if (answer.game) {
    setup.dialog.close();
    byId("coach").replaceChildren();
    byId("moves").replaceChildren();
  }
  await accept(setup.dialog.open ? {} : answer, true);
  return answer.problem ?? "";
};

/** Opens the dialog with what nimarena offers now, as it may have been started again. */
const change = async () => {
  try {
    choices = await (await fetch("api/choices")).json();
  } catch {
    showProblem({ problem: UNREACHABLE });
    return;
  }
  const current = choices.run === gameRun ? game : undefined;
  const inProgress = Boolean(current?.advice && (current.canUndo || busy));
  setup.open(choices.opponents, current?.settings ?? choices.settings, inProgress);
};

const hint = () => {
  if (busy || !game?.advice) return;
  const advice = game.advice;
  showHint = true;
  showCoach(game);
  byId("coach").firstElementChild?.scrollIntoView({ block: "nearest" });
  if (advice.hint.take) {
    board.choose({ pile: advice.hint.pile, take: advice.hint.take });
    board.controls[advice.hint.pile].focus({ preventScroll: true });
  }
};

const why = () => {
  if (busy || !game?.advice) return;
  showWhy = !showWhy;
  sessionStorage.setItem("why", String(showWhy));
  const chosen = board.chosen;
  setBusy(true);
  show(game);
  setBusy(false);
  if (chosen) board.choose(chosen);
};

const undo = async () => {
  if (busy || !game?.canUndo) return;
  setBusy(true);
  const answer = await ask("undo");
  await accept(answer);
  if (!answer.problem) byId("latest").textContent = "The last move was taken back.";
};

/**
 * Holds a game for as long as this page is open, and reports whether it could.
 * A duplicated tab inherits the game's id, and so finds it held.
 * @type {(id: string) => Promise<boolean>}
 */
const claim = (id) =>
  new Promise((answer) => {
    const hold = () => {
      answer(true);
      return new Promise(() => {});
    };
    if (held.has(id)) answer(true);
    else navigator.locks.request(id, { signal: AbortSignal.timeout(1000) }, hold).catch(() => answer(false));
    held.add(id);
  });

const open = async () => {
  choices = await (await fetch("api/choices")).json();
  const tab = sessionStorage.getItem("tab");
  const earlier = tab && (await claim(tab)) ? await ask("show", { tab, run: choices.run }) : {};
  if (earlier.game) await accept(earlier);
  else await start(choices.settings, choices.run);
};

/** A key that is held down acts once. @param {KeyboardEvent} event */
const ignoreRepeat = (event) => {
  const isTyping = event.target instanceof HTMLInputElement && event.key !== "Enter";
  if (event.repeat && !isTyping && /^(Enter| |h|w|u)$/i.test(event.key)) {
    event.preventDefault();
    event.stopPropagation();
  }
};

const held = new Set();
const board = new Board(showChoice, take);
/** @type {Setup} */
const setup = new Setup(async (settings) => {
  while (busy) await Board.pause(50); // A bot is still moving.
  return setup.dialog.open ? start(settings, choices.run) : "";
});

byId("change").addEventListener("click", change);
byId("anew").addEventListener("click", change);
byId("take").addEventListener("click", take);
byId("hint").addEventListener("click", hint);
byId("why").addEventListener("click", why);
byId("undo").addEventListener("click", undo);
byId("again").addEventListener("click", () => game && !busy && start(game.settings, gameRun));
document.addEventListener("keydown", ignoreRepeat, { capture: true });
document.addEventListener("keydown", (event) => {
  if (setup.dialog.open || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
  const shortcuts = new Map(Object.entries({ h: hint, w: why, u: undo }));
  shortcuts.get(event.key.toLowerCase())?.();
  if (event.key.startsWith("Arrow") && board.enabled && !board.controls.some((c) => c === event.target)) {
    event.preventDefault();
    board.focus(board.chosen?.pile ?? 0, 1);
  }
});
open().catch(() => showProblem({ problem: UNREACHABLE }));
