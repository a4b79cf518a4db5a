// This file draws the rows of sticks, lets the person choose some, and animates their removal.
import { byId, make, numeral } from "./dom.mjs";

/**
 * @typedef {import("./dom.mjs").Advice} Advice
 * @typedef {import("./dom.mjs").Row} Row
 * @typedef {import("./dom.mjs").Selected} Selected
 */

/**
 * Returns the numbers that may be taken from a drawn row, smallest first.
 * @param {Row} row
 */
const takesOf = (row) => row.takes ?? Array.from({ length: Math.min(row.limit, row.size) }, (_, i) => i + 1);

/** @type {(row: Row, take: number) => boolean} */
const allows = (row, take) => row.takes?.includes(take) ?? (take >= 1 && take <= row.limit);

/**
 * Says why a number cannot be taken, and names the nearest that can.
 * @type {(row: Row, take: number) => string}
 */
const refusalOf = (row, take) => {
  if (!row.takes) return `Take a whole number from 1 to ${numeral(row.limit)}.`;
  const nearest = [row.takes.filter((n) => n < take).pop(), row.takes.find((n) => n > take)];
  const suggestions = nearest.flatMap((n) => (n ? numeral(n) : []));
  return `You cannot take ${numeral(take)} from this row. Try ${suggestions.join(" or ")}.`;
};

/** @type {(a: Selected?, b: Selected?) => boolean} */
const isSameMove = (a, b) => a?.pile === b?.pile && a?.take === b?.take;

/** A row with more sticks than this may need a second line on a phone. */
const MAX_ON_ONE_LINE = 12;

export class Board {
  static MAX_DRAWN = 24;

  /** @type {Row[]} */
  rows = [];
  /** @type {HTMLElement[]} The control of each row. */
  controls = [];
  /** @type {Selected?} What the Take button takes. */
  chosen = null;
  /** @type {WeakMap<Element, Selected>} The move that a click on each stick stands for. */
  moves = new WeakMap();
  /** @type {{x: number, y: number}?} Where the mouse was last seen. */
  mouse = null;
  /** The kind of pointer that last pressed a stick, such as "mouse" or "touch". */
  lastPress = "";
  /** Why the number that was typed cannot be taken, if it cannot. */
  refusal = "";
  /** The digits typed on the chosen row. */
  typed = "";
  enabled = false;
  /** The row that gets the focus back after a move by keyboard, or -1. */
  focused = -1;

  /**
   * @param {() => void} onChoose is called when the choice changes
   * @param {() => void} onTake is called when the person confirms it
   */
  constructor(onChoose, onTake) {
    this.onChoose = onChoose;
    this.onTake = onTake;
    document.addEventListener("pointermove", (event) => {
      this.mouse = event.pointerType === "mouse" ? { x: event.clientX, y: event.clientY } : null;
      this.point();
    });
    document.documentElement.addEventListener("pointerleave", () => {
      this.mouse = null;
      this.point();
    });
  }

  /**
   * @param {Row[]} rows
   * @param {Advice?} advice whose values to show beside the rows
   */
  draw(rows, advice) {
    this.rows = rows;
    this.controls = rows.map((row, pile) => (row.size > Board.MAX_DRAWN ? this.counter(pile) : this.sticks(pile)));
    const lines = rows.map((row, pile) => {
      const label = make("span", "label", `Row ${pile + 1}`);
      const line = make("div", "row", label, this.controls[pile].closest(".counter") ?? this.controls[pile]);
      line.append(advice ? this.value(row, advice) : this.size(row));
      return line;
    });
    if (advice?.sumBits) {
      const sum = this.binary(numeral(advice.sum), advice.sumBits, advice.sumBits);
      lines.push(make("div", "row sum", make("span", ""), make("span", "label", "nim-sum"), sum));
    }

    const widest = Math.max(...this.controls.map((control) => control.childElementCount));
    byId("board").style.setProperty("--rows", String(Math.max(lines.length, 4)));
    byId("board").style.setProperty("--sticks", String(widest));
    byId("board").style.setProperty("--bits", String(rows[0].bits.length));
    byId("board").classList.toggle("long", rows.some((row) => row.size >= 64));
    byId("board").classList.toggle("wide", widest > 8);
    byId("board").replaceChildren(...lines);
    this.choose(null);
  }

  /** @param {Row} row */
  size(row) {
    const size = make("span", "size", row.size > Board.MAX_DRAWN ? "" : String(row.size));
    size.setAttribute("aria-hidden", "true");
    return size;
  }

  /**
   * Draws a row's size and value, with its binary digits if the nim-sum decides the game.
   * @type {(row: Row, advice: Advice) => HTMLElement}
   */
  value(row, advice) {
    const plain = this.rows.every((other) => other.value === other.size);
    const value = plain ? numeral(row.value) : `${numeral(row.size)} → ${numeral(row.value)}`;
    return advice.sumBits ? this.binary(value, row.bits, advice.sumBits) : make("span", "binary", value);
  }

  /** @type {(value: string, bits: string, sum: string) => HTMLElement} */
  binary(value, bits, sum) {
    const digits = [...bits].map((bit, i) => make("b", `bit${bit}${sum[i] === "1" ? " odd" : ""}`, bit));
    return make("span", "binary", `${value} = `, make("span", "", ...digits));
  }

  /** @param {number} pile */
  sticks(pile) {
    const row = this.rows[pile];
    const control = make("div", "sticks");
    const gone = row.start <= Board.MAX_DRAWN ? row.start - row.size : 0;
    control.classList.toggle("many", gone + row.size > MAX_ON_ONE_LINE);
    for (let i = 0; i < gone; i++) control.append(make("i", "gone"));

    const takes = takesOf(row);
    for (let place = 1; place <= row.size; place++) {
      const take = takes.find((n) => n >= place); // the smallest take that includes this stick
      const stick = make("i", take ? "stick" : "stick beyond");
      if (take) {
        this.moves.set(stick, { pile, take });
        stick.addEventListener("click", (event) => {
          const byMouse = event.isTrusted && this.lastPress === "mouse";
          this.tap({ pile, take }, byMouse);
        });
        stick.addEventListener("pointerdown", (event) => {
          this.lastPress = event.pointerType;
        });
      }
      control.append(stick);
    }

    // Only the keyboard may focus a row, because focusing a row also chooses it.
    control.addEventListener("mousedown", (event) => {
      event.preventDefault();
      for (const other of this.controls) other.blur();
    });
    control.addEventListener("focus", () => this.chosen?.pile === pile || this.choose({ pile, take: takes[0] }));
    control.addEventListener("keydown", (event) => this.press(event, pile));

    control.setAttribute("role", row.limit ? "slider" : "img");
    control.setAttribute("aria-label", `Row ${pile + 1}, with ${row.size}`);
    if (row.limit) {
      control.setAttribute("aria-valuemin", String(takes[0]));
      control.setAttribute("aria-valuemax", String(row.limit));
    }
    return control;
  }

  /**
   * Draws a row that is too long for sticks as a number, and returns its input field.
   * @param {number} pile
   */
  counter(pile) {
    const row = this.rows[pile];
    const input = document.createElement("input");
    Object.assign(input, { type: "number", min: 1, max: row.limit, placeholder: "take…", disabled: !row.limit });
    input.setAttribute("aria-label", `Row ${pile + 1}, with ${row.size}: how many to take, up to ${row.limit}`);
    input.addEventListener("input", () => this.chooseTyped(pile, input.value));
    input.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && this.chosen?.pile === pile) this.onTake();
      if (event.key === "ArrowUp" || event.key === "ArrowDown") this.press(event, pile);
    });
    make("div", "counter", make("i", "stick"), make("strong", "", `× ${numeral(row.size)}`), input);
    return input;
  }

  /** Previews the move under the mouse, whether or not the mouse has just moved. It leaves the choice as it is. */
  point() {
    const under = this.enabled && this.mouse ? document.elementFromPoint(this.mouse.x, this.mouse.y) : null;
    this.mark((under && this.moves.get(under)) ?? null, "pointed");
  }

  /**
   * Makes a move if the person has already seen it marked, and otherwise only chooses it.
   * The marked move is the chosen one or, if none is chosen, the one under the mouse.
   * @type {(move: Selected, byMouse: boolean) => void}
   */
  tap(move, byMouse) {
    const isShown = this.chosen ? isSameMove(this.chosen, move) : byMouse;
    this.choose(move);
    if (isShown) this.onTake();
  }

  /**
   * Chooses the number that was typed, or says at once why it cannot be taken.
   * @type {(pile: number, text: string) => void}
   */
  chooseTyped(pile, text) {
    const take = Number(text);
    if (Number.isInteger(take) && allows(this.rows[pile], take)) this.choose({ pile, take });
    else this.choose(null, text === "" ? "" : refusalOf(this.rows[pile], take));
  }

  /** @type {(event: KeyboardEvent, pile: number) => void} */
  press(event, pile) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "ArrowUp") this.focus(pile - 1, -1);
    else if (event.key === "ArrowDown") this.focus(pile + 1, 1);
    else if (event.key === "Enter" || event.key === " ") this.onTake();
    else if (/^(\d|Backspace)$/.test(event.key)) this.type(event.key, pile);
    else if (/^(ArrowLeft|ArrowRight|Home|End)$/.test(event.key)) this.step(event.key, pile);
    else return;
    event.preventDefault();
  }

  /** Moves through a row's takes. @type {(key: string, pile: number) => void} */
  step(key, pile) {
    const takes = takesOf(this.rows[pile]);
    const now = this.chosen?.pile === pile ? takes.indexOf(this.chosen.take) : -1;
    const to = { ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0 }[key] ?? Infinity;
    this.choose({ pile, take: takes[Math.max(0, Math.min(to, takes.length - 1))] });
  }

  /**
   * Adds a digit to the number being typed. If the number gets too large, the digit starts a new one.
   * @type {(key: string, pile: number) => void}
   */
  type(key, pile) {
    const row = this.rows[pile];
    let typed = key === "Backspace" ? this.typed.slice(0, -1) : this.typed + key;
    if (Number(typed) > row.limit) typed = typed.slice(-1);
    this.chooseTyped(pile, typed);
    this.typed = typed;
  }

  /**
   * Focuses the nearest row that has a move. The search starts at from, and goes down (step 1) or up (step -1).
   * @type {(from: number, step: number) => void}
   */
  focus(from, step) {
    const n = this.rows.length;
    const order = this.rows.map((_, i) => (from + step * i + 2 * n) % n);
    const pile = order.find((i) => this.rows[i].limit > 0);
    if (pile !== undefined) this.controls[pile].focus();
  }

  /**
   * Turns choosing on or off. The focus returns to the same row when it is turned on again.
   * @param {boolean} enabled
   */
  enable(enabled) {
    const at = this.controls.findIndex((control) => control === document.activeElement);
    if (this.enabled && !enabled) this.focused = at;
    this.enabled = enabled;
    byId("board").classList.toggle("enabled", enabled);
    if (enabled && this.focused >= 0) this.focus(this.focused, 1);
    this.point();
  }

  /**
   * @param {Selected?} choice
   * @param {string} [refusal] says why there is no choice
   */
  choose(choice, refusal = "") {
    if (choice && !this.enabled) return;
    this.chosen = choice;
    this.refusal = refusal;
    this.typed = "";
    this.mark(choice, "chosen");

    // The Tab key stops at one row only, so it can leave the board without choosing another.
    const stop = choice?.pile ?? this.rows.findIndex((row) => row.limit > 0);
    this.controls.forEach((control, pile) => {
      if (!this.rows[pile].limit) return;
      const take = pile === choice?.pile ? choice.take : 0;
      control.tabIndex = pile === stop ? 0 : -1;
      if (control instanceof HTMLInputElement) {
        if (take || control !== document.activeElement) control.value = take ? String(take) : "";
      } else {
        control.setAttribute("aria-valuenow", String(take));
        control.setAttribute("aria-valuetext", take ? `take ${take}` : "nothing chosen");
      }
    });
    this.onChoose();
  }

  /** Gives a class to the sticks of a move, and to no others. @type {(move: Selected?, name: string) => void} */
  mark(move, name) {
    [...byId("board").children].forEach((line, pile) => {
      const take = pile === move?.pile ? move.take : 0;
      line.querySelectorAll(".stick").forEach((stick, i) => stick.classList.toggle(name, i < take));
    });
  }

  /** Animates the removal of a move's sticks. @param {Selected} move */
  async remove(move) {
    this.mark(move, "leaving");
    await Board.pause(350);
    const rows = this.rows.map((row, pile) => (pile === move.pile ? { ...row, size: row.size - move.take } : row));
    if (!byId("board").querySelector(".binary")) this.draw(rows, null);
  }

  /** Marks the opponent's sticks, and then removes them. @param {Selected} move */
  async playOpponent(move) {
    await Board.pause(250);
    this.mark(move, "theirs");
    await Board.pause(650);
    await this.remove(move);
  }

  /** @param {number} ms */
  static pause(ms) {
    return new Promise((done) => setTimeout(done, ms));
  }
}
