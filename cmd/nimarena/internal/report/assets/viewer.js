// This script steps through the page's games. Names reach the page as text only.
"use strict";
{
  /**
   * @typedef {{pile: number, take: number, better?: string}} Move
   * @typedef {{
   *   players: string[], start: number[], moves: Move[], ending: string, decider: number, decided: string
   * }} Game
   */

  const MAX_STICKS = Number(document.body.dataset.maxDrawn);
  const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const chooser = /** @type {HTMLSelectElement} */ (byId("game"));
  /** @type {Game[]} */
  const games = JSON.parse(byId("replays")?.textContent ?? "[]");
  let game = games[0];
  let step = 0;
  let timer = 0; // the timer for the next step, while "Play all" is on

  /** @type {(tag: string, className: string, ...children: (string | Node)[]) => HTMLElement} */
  const element = (tag, className, ...children) => {
    const e = document.createElement(tag);
    e.className = className;
    e.append(...children);
    return e;
  };

  /** @type {(i: number) => string} */
  const describe = (i) =>
    `${i + 1}. ${game.players[i % 2]} takes ${game.moves[i].take} from row ${game.moves[i].pile + 1}`;

  /** @type {(pile: number, size: number, taken: number) => HTMLElement} */
  const drawRow = (pile, size, taken) => {
    const words = `${size} left${taken ? `, ${taken} taken` : ""}`;
    const sticks = element("div", "", words);
    if (size + taken <= MAX_STICKS) {
      sticks.replaceChildren(...Array.from({ length: size + taken }, (_, i) => element("i", i < size ? "" : "taken")));
      sticks.setAttribute("role", "img");
      sticks.setAttribute("aria-label", words);
    }
    return element("div", "row", element("span", "", `Row ${pile + 1}`), sticks);
  };

  /** @type {(to: number) => void} */
  const show = (to) => {
    step = Math.max(0, Math.min(to, game.moves.length));
    const state = [...game.start];
    for (const m of game.moves.slice(0, step)) state[m.pile] -= m.take;
    const last = game.moves[step - 1];
    const over = step === game.moves.length;
    const rows = state.map((size, pile) => drawRow(pile, size, pile === last?.pile ? last.take : 0));
    byId("board").replaceChildren(...rows);

    const status = [element("p", "", last ? `${describe(step - 1)}.` : `The start: ${game.players[0]} moves first.`)];
    if (game.moves.length === 0) status.push(element("p", "", "This game ended before any move was made."));
    if (last?.better) status.push(element("p", "mistake", `✗ Mistake: ${last.better} would have won.`));
    if (over) status.push(element("p", "", element("strong", "", game.ending)));
    const isDecidingMove = step > 0 && step === game.decider;
    if (over || isDecidingMove) status.push(element("p", "", game.decided));
    byId("status").replaceChildren(...status);

    const list = byId("moves");
    list.querySelectorAll("button").forEach((button, i) => {
      button.setAttribute("aria-current", String(i === step - 1));
      if (i === Math.max(step - 1, 0)) list.scrollTop = button.offsetTop - list.clientHeight / 2;
    });
    for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", String(step === 0));
    for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", String(over));
  };

  const stop = () => {
    window.clearTimeout(timer);
    timer = 0;
    byId("play").textContent = "Play all";
  };

  /** @type {(to: number) => void} */
  const stepTo = (to) => {
    stop();
    show(to);
  };

  const play = () => {
    if (step < game.moves.length) {
      show(step + 1);
    } else {
      chooser.selectedIndex = (chooser.selectedIndex + 1) % games.length;
      open();
    }
    byId("play").textContent = "Pause";
    timer = window.setTimeout(play, step === game.moves.length ? 4000 : 1200);
  };

  const open = () => {
    game = games[chooser.selectedIndex];
    const longestRow = Math.min(Math.max(...game.start, 1), MAX_STICKS);
    byId("board").style.setProperty("--longest", String(longestRow));

    byId("moves").replaceChildren(
      ...game.moves.map((m, i) => {
        const decider = i + 1 === game.decider;
        const mark = decider
          ? element("span", "mistake", " ✗ decided the game")
          : element("span", "quiet", " ✗ mistake");
        const button = element("button", "", describe(i), m.better ? mark : "");
        button.addEventListener("click", () => stepTo(i + 1));
        return element("li", "", button);
      }),
    );
    show(0);
  };

  if (game) {
    chooser.addEventListener("change", open);
    // After the Back button, a browser may restore the chooser once this script has run.
    window.addEventListener("pageshow", () => game === games[chooser.selectedIndex] || open());
    byId("play").addEventListener("click", () => (timer ? stop() : play()));
    byId("first").addEventListener("click", () => stepTo(0));
    byId("back").addEventListener("click", () => stepTo(step - 1));
    byId("next").addEventListener("click", () => stepTo(step + 1));
    byId("last").addEventListener("click", () => stepTo(Infinity));

    /** @type {Element?} */
    let tabbedTo = null;
    document.addEventListener("keyup", (event) => {
      if (event.key === "Tab") tabbedTo = document.activeElement;
    });
    document.addEventListener("pointerdown", () => {
      tabbedTo = null;
    });
    document.addEventListener("keydown", (event) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      // A table that was reached by the Tab key keeps the arrows, to scroll with.
      const scrollsTable = event.target === tabbedTo && tabbedTo?.matches(".scroll");
      if (by && !scrollsTable && !event.altKey && !event.metaKey && !event.ctrlKey) {
        event.preventDefault();
        stepTo(step + by);
      }
    });
    open();
  }
}
