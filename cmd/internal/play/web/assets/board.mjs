// The rows of sticks: drawing them, choosing some, and showing them go.
import { byId, make, numeral } from "./dom.mjs";

/**
 * @typedef {import("./dom.mjs").Advice} Advice
 * @typedef {import("./dom.mjs").Row} Row
 * @typedef {import("./dom.mjs").Selected} Selected
 */

export class Board {
  static MOST_DRAWN = 24;

  /** @type {Row[]} */
  rows = [];
  /** @type {HTMLElement[]} The control of each row. */
  controls = [];
  /** @type {Selected?} */
  chosen = null;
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
  }

  /**
   * @param {Row[]} rows
   * @param {Advice?} advice whose binary table to show beside the rows
   */
  draw(rows, advice) {
    this.rows = rows;
    this.chosen = null;
    this.controls = rows.map((row, pile) => (row.size > Board.MOST_DRAWN ? this.counter(pile) : this.sticks(pile)));
    const lines = rows.map((row, pile) => {
      const label = make("span", "label", `Row ${pile + 1}`);
      const line = make("div", "row", label, this.controls[pile].closest(".counter") ?? this.controls[pile]);
      line.append(advice ? this.binary(row.value, row.bits, advice.sumBits) : this.size(row));
      return line;
    });
    if (advice) {
      const sum = this.binary(advice.sum, advice.sumBits, advice.sumBits);
      lines.push(make("div", "row sum", make("span", ""), make("span", "label", "nim-sum"), sum));
    }
    const widest = Math.max(...this.controls.map((control) => control.childElementCount));
    byId("board").style.setProperty("--rows", String(Math.max(lines.length, 4)));
    byId("board").style.setProperty("--sticks", String(widest));
    byId("board").style.setProperty("--bits", String(rows[0].bits.length));
    byId("board").replaceChildren(...lines);
    this.choose(null);
  }

  /** @param {Row} row */
  size(row) {
    const size = make("span", "size", row.size > Board.MOST_DRAWN ? "" : String(row.size));
    size.setAttribute("aria-hidden", "true");
    return size;
  }

  /** @type {(value: number, bits: string, sum: string) => HTMLElement} */
  binary(value, bits, sum) {
    const digits = [...bits].map((bit, i) => make("b", `bit${bit}${sum[i] === "1" ? " odd" : ""}`, bit));
    return make("span", `binary${bits.length > 6 ? " long" : ""}`, `${numeral(value)} = `, make("span", "", ...digits));
  }

  /** @param {number} pile */
  sticks(pile) {
    const row = this.rows[pile];
    const control = make("div", "sticks");
    const gone = row.start <= Board.MOST_DRAWN ? row.start - row.size : 0;
    for (let i = 0; i < gone; i++) control.append(make("i", "gone"));
    for (let take = 1; take <= row.size; take++) {
      const stick = make("i", take <= row.limit ? "stick" : "stick beyond");
      const choice = { pile, take: Math.min(take, row.limit) };
      stick.addEventListener("pointermove", (event) => {
        if (event.pointerType === "mouse") this.choose(choice);
      });
      // A mouse has chosen by hovering, so its click takes. A finger chooses with its first tap.
      stick.addEventListener("click", () => {
        if (this.chosen?.pile === pile && this.chosen.take === take) this.onTake();
        else this.choose(choice);
      });
      control.append(stick);
    }
    // The focus is the keyboard's alone, since a row that has it previews a move.
    control.addEventListener("mousedown", (event) => {
      event.preventDefault();
      for (const other of this.controls) other.blur();
    });
    control.addEventListener("focus", () => this.choose(this.chosen?.pile === pile ? this.chosen : { pile, take: 1 }));
    control.addEventListener("keydown", (event) => this.press(event, pile));
    control.setAttribute("role", row.size ? "slider" : "img");
    control.setAttribute("aria-label", `Row ${pile + 1}, with ${row.size}`);
    if (row.size) {
      control.tabIndex = 0;
      control.setAttribute("aria-valuemin", "1");
      control.setAttribute("aria-valuemax", String(row.limit));
    }
    return control;
  }

  /** @param {number} pile */
  counter(pile) {
    const row = this.rows[pile];
    const input = document.createElement("input");
    Object.assign(input, { type: "number", min: 1, max: row.limit, placeholder: "take…" });
    input.setAttribute("aria-label", `Row ${pile + 1}, with ${row.size}: how many to take, up to ${row.limit}`);
    input.addEventListener("input", () => {
      this.choose(input.value && input.validity.valid ? { pile, take: input.valueAsNumber } : null);
    });
    input.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && input.reportValidity()) this.onTake();
      if (event.key === "ArrowUp" || event.key === "ArrowDown") this.press(event, pile);
    });
    make("div", "counter", make("i", "stick"), make("strong", "", `× ${numeral(row.size)}`), input);
    return input;
  }

  /** @type {(event: KeyboardEvent, pile: number) => void} */
  press(event, pile) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const limit = this.rows[pile].limit;
    const now = this.chosen?.pile === pile ? this.chosen.take : 0;
    const take = { ArrowLeft: now - 1, ArrowRight: now + 1, Home: 1, End: limit }[event.key] ?? parseInt(event.key);
    if (event.key === "ArrowUp") this.focus(pile - 1, -1);
    else if (event.key === "ArrowDown") this.focus(pile + 1, 1);
    else if (event.key === "Enter" || event.key === " ") this.onTake();
    else if (Number.isInteger(take)) this.choose({ pile, take: Math.max(1, Math.min(take, limit)) });
    else return;
    event.preventDefault();
  }

  /** Focuses the first row with sticks from a row on, in a direction. @type {(from: number, step: number) => void} */
  focus(from, step) {
    const n = this.rows.length;
    const order = this.rows.map((_, i) => (from + step * i + 2 * n) % n);
    const pile = order.find((i) => this.rows[i].size > 0);
    if (pile !== undefined) this.controls[pile].focus();
  }

  /** Lets the person choose, or not. The keyboard keeps its place meanwhile. @param {boolean} enabled */
  enable(enabled) {
    const at = this.controls.findIndex((control) => control === document.activeElement);
    if (this.enabled && !enabled) this.focused = at;
    this.enabled = enabled;
    byId("board").classList.toggle("enabled", enabled);
    if (enabled && this.focused >= 0) this.focus(this.focused, 1);
  }

  /** Previews a move. @param {Selected?} choice */
  choose(choice) {
    if (choice && !this.enabled) return;
    this.chosen = choice;
    this.mark(choice, "chosen");
    this.controls.forEach((control, pile) => {
      const take = pile === choice?.pile ? choice.take : 0;
      if (control instanceof HTMLInputElement) {
        if (take || control !== document.activeElement) control.value = take ? String(take) : "";
      } else if (this.rows[pile].size) {
        control.setAttribute("aria-valuenow", String(take || 1));
        control.setAttribute("aria-valuetext", `take ${take || 1}`);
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

  /** Shows a move's sticks leave. @param {Selected} move */
  async remove(move) {
    this.mark(move, "leaving");
    await Board.pause(350);
    const rows = this.rows.map((row, pile) => (pile === move.pile ? { ...row, size: row.size - move.take } : row));
    if (!byId("board").querySelector(".binary")) this.draw(rows, null);
  }

  /** Shows the opponent reach for its sticks, and take them. @param {Selected} move */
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
