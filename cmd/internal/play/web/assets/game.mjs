// Talks to nimarena, and shows the game that it sends. The rules are all on its side.
import { Board } from "./board.mjs";
import { byId, make, numeral } from "./dom.mjs";
import { Setup } from "./setup.mjs";

/**
 * @typedef {import("./dom.mjs").Played} Played
 * @typedef {import("./dom.mjs").Settings} Settings
 * @typedef {import("./dom.mjs").View} View
 */

const UNREACHABLE = "nimarena has stopped. Start it again, and open the address that it prints.";

/** @type {View | undefined} */
let game;
/** @type {Setup} */
let setup;
let busy = true;
let showWhy = sessionStorage.getItem("why") === "true";

const showChoice = () => {
  const chosen = board.chosen;
  byId("take").disabled = !chosen;
  byId("take").textContent = chosen
    ? `Take ${numeral(chosen.take)} from row ${chosen.pile + 1}`
    : "Choose your sticks";
};

/** @type {(action: string, fields?: object) => Promise<{game?: View, problem?: string}>} */
const ask = async (action, fields) => {
  const body = JSON.stringify({ tab: game?.tab, revision: game?.revision, ...fields });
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
    make("span", "", left.name),
    make("strong", "tally", ` ${left.wins} : ${right.wins} `),
    make("span", "", right.name),
  );
};

/** @param {View} view */
const showCoach = (view) => {
  const parts = [];
  if (view.ending?.output) parts.push(make("h2", "", "What the bot printed"), make("pre", "", view.ending.output));
  if (view.ending) parts.push(make("h2", "", "Review"), ...view.ending.review.map((line) => make("p", "", line)));
  else if (showWhy) parts.push(make("p", "", view.advice?.why ?? ""));
  byId("coach").replaceChildren(...parts);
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

/** Takes on an answer, showing the computer's move if it has just made one. */
const accept = async (/** @type {{game?: View, problem?: string}} */ answer, animate = false) => {
  byId("problem").textContent = answer.problem ?? "";
  if (answer.game) {
    if (answer.game.tab !== game?.tab) await claim(answer.game.tab);
    game = answer.game;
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

/** @param {Settings} settings */
const start = async (settings) => {
  setBusy(true);
  byId("turn").textContent = "Setting up…";
  const answer = await ask("new", { settings });
  if (answer.game) {
    setup.dialog.close();
    byId("coach").replaceChildren();
    byId("moves").replaceChildren();
  }
  await accept(setup.dialog.open ? {} : answer, true);
  return answer.problem ?? "";
};

const hint = () => {
  if (busy || !game?.advice) return;
  const advice = game.advice;
  showCoach(game);
  byId("coach").prepend(make("p", "hint", advice.hint.text));
  if (advice.hint.take) {
    board.choose({ pile: advice.hint.pile, take: advice.hint.take });
    board.controls[advice.hint.pile].focus({ preventScroll: true });
  }
};

const why = () => {
  if (busy || !game?.advice) return;
  showWhy = !showWhy;
  sessionStorage.setItem("why", String(showWhy));
  setBusy(true);
  show(game);
  setBusy(false);
};

const undo = async () => {
  if (busy || !game?.canUndo) return;
  setBusy(true);
  await accept(await ask("undo"));
  byId("latest").textContent = "The last move was taken back.";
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
  const choices = await (await fetch("api/choices")).json();
  setup = new Setup(choices.opponents, async (settings) => (busy ? "" : start(settings)));
  byId("change").addEventListener("click", () => setup.open(game?.settings ?? choices.settings));
  const tab = sessionStorage.getItem("tab");
  const earlier = tab && (await claim(tab)) ? await ask("show", { tab }) : {};
  if (earlier.game) await accept(earlier);
  else await start(choices.settings);
};

const held = new Set();
const board = new Board(showChoice, take);
byId("take").addEventListener("click", take);
byId("hint").addEventListener("click", hint);
byId("why").addEventListener("click", why);
byId("undo").addEventListener("click", undo);
byId("again").addEventListener("click", () => game && !busy && start(game.settings));
document.addEventListener("keydown", (event) => {
  if (setup?.dialog.open || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
  const shortcuts = new Map(Object.entries({ h: hint, w: why, u: undo }));
  shortcuts.get(event.key.toLowerCase())?.();
  if (event.key.startsWith("Arrow") && board.enabled && !board.controls.some((c) => c === event.target)) {
    event.preventDefault();
    board.focus(0, 1);
  }
});
open().catch(() => {
  byId("problem").textContent = UNREACHABLE;
});
