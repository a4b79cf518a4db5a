// Steps through the page's games. Names reach the page as text only.
"use strict";
{
  /**
   * @typedef {{pile: number, take: number, better?: string}} Move
   * @typedef {{players: string[], start: number[], moves: Move[], ending: string}} Game
   */

  const MOST_STICKS = Number(document.body.dataset.maxDrawn);
  const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const chooser = /** @type {HTMLSelectElement} */ (byId("game"));
  /** @type {Game[]} */
  const games = JSON.parse(byId("replays")?.textContent ?? "[]");
  let game = games[0];
  let step = 0;

  /** @type {(tag: string, className: string, ...children: (string | Node)[]) => HTMLElement} */
  const element = (tag, className, ...children) => {
    const e = document.createElement(tag);
    e.className = className;
    e.append(...children);
    return e;
  };

  /** @type {(i: number) => string} */
  const describe = (i) => `${i + 1}. ${game.players[i % 2]} takes ${game.moves[i].take} from row ${game.moves[i].pile + 1}`;

  /** @type {(pile: number, size: number, taken: number) => HTMLElement} */
  const drawRow = (pile, size, taken) => {
    const words = `${size} left${taken ? `, ${taken} taken` : ""}`;
    const sticks = element("div", "", words);
    if (size + taken <= MOST_STICKS) {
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
    byId("board").replaceChildren(...state.map((size, pile) => drawRow(pile, size, pile === last?.pile ? last.take : 0)));

    const status = [element("p", "", last ? `${describe(step - 1)}.` : `The start: ${game.players[0]} moves first.`)];
    if (last?.better) status.push(element("p", "mistake", `✗ Mistake: ${last.better} would have won.`));
    if (over) status.push(element("p", "", element("strong", "", game.ending)));
    byId("status").replaceChildren(...status);

    const list = byId("moves");
    list.querySelectorAll("button").forEach((button, i) => {
      button.setAttribute("aria-current", String(i === step - 1));
      if (i === Math.max(step - 1, 0)) list.scrollTop = button.offsetTop - list.clientHeight / 2;
    });
    for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", String(step === 0));
    for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", String(over));
  };

  const open = () => {
    game = games[chooser.selectedIndex];
    byId("moves").replaceChildren(
      ...game.moves.map((m, i) => {
        const button = element("button", "", describe(i), element("span", "mistake", m.better ? " ✗ mistake" : ""));
        button.addEventListener("click", () => show(i + 1));
        return element("li", "", button);
      }),
    );
    show(0);
  };

  if (game) {
    chooser.addEventListener("change", open);
    byId("first").addEventListener("click", () => show(0));
    byId("back").addEventListener("click", () => show(step - 1));
    byId("next").addEventListener("click", () => show(step + 1));
    byId("last").addEventListener("click", () => show(Infinity));
    document.addEventListener("keydown", (event) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const scrollsTable = event.target instanceof Element && event.target.closest(".scroll");
      if (by && !scrollsTable && !event.altKey && !event.metaKey && !event.ctrlKey) {
        event.preventDefault();
        show(step + by);
      }
    });
    open();
  }
}
