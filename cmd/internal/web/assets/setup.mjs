// This file runs the dialog that sets up a new game.
import { byId, make } from "./dom.mjs";

/**
 * @typedef {import("./dom.mjs").Opponent} Opponent
 * @typedef {import("./dom.mjs").Settings} Settings
 */

export class Setup {
  dialog = /** @type {HTMLDialogElement} */ (document.getElementById("setup"));

  /** @type {Opponent[]} */
  opponents = [];

  /** @param {(settings: Settings) => Promise<string>} start begins a game, or says why not */
  constructor(start) {
    for (const button of byId("boards").querySelectorAll("button")) {
      button.addEventListener("click", () => {
        byId("piles").value = button.textContent ?? "";
      });
    }
    byId("form").addEventListener("change", () => this.update());
    byId("cancel").addEventListener("click", () => this.dialog.close());
    byId("form").addEventListener("submit", async (event) => {
      event.preventDefault();
      byId("start").disabled = true;
      byId("refusal").textContent = await start(this.read());
      byId("start").disabled = false;
    });
  }

  /** @param {Opponent[]} opponents */
  list(opponents) {
    this.opponents = opponents;
    byId("opponent").replaceChildren();
    for (const name of new Set(opponents.map((opponent) => opponent.group))) {
      const group = make("optgroup", "");
      group.setAttribute("label", name);
      opponents.forEach((opponent, i) => {
        if (opponent.group === name) group.append(new Option(opponent.name, String(i)));
      });
      byId("opponent").append(group);
    }
  }

  /** @type {(opponents: Opponent[], settings: Settings, inProgress: boolean) => void} */
  open(opponents, settings, inProgress) {
    this.list(opponents);
    byId("ends").hidden = !inProgress;
    byId("start").textContent = inProgress ? "End it and start" : "Start";
    byId("opponent").value = String(settings.opponent);
    byId("piles").value = settings.piles;
    byId("normal").value = String(settings.normal);
    byId("second").value = String(settings.second);
    byId("limit").value = settings.maxTake > 0 ? "count" : String(settings.maxTake);
    if (settings.takes) byId("limit").value = "list";
    byId("takes").value = settings.takes || "1,3,4";
    byId("most").value = String(settings.maxTake > 0 ? settings.maxTake : 3);
    settings.names.forEach((name, i) => {
      byId(`name${i}`).value = name;
    });
    byId("refusal").textContent = "";
    this.update();
    this.dialog.showModal();
  }

  update() {
    const opponent = this.opponents[Number(byId("opponent").value)];
    const twoPeople = opponent.group === "People";
    byId("about").textContent = opponent.about;
    byId("names").hidden = !twoPeople;
    for (const [id, limit] of Object.entries({ most: "count", takes: "list" })) {
      byId(`${id}-label`).hidden = byId("limit").value !== limit;
      byId(id).disabled = byId("limit").value !== limit;
    }
    byId("second").children[0].textContent = twoPeople ? "Player 1" : "You";
    byId("second").children[1].textContent = twoPeople ? "Player 2" : "Your opponent";
  }

  /** @returns {Settings} */
  read() {
    const limit = byId("limit").value;
    return {
      opponent: Number(byId("opponent").value),
      piles: byId("piles").value,
      normal: byId("normal").value === "true",
      second: byId("second").value === "true",
      maxTake: Number({ count: byId("most").value, list: 0 }[limit] ?? limit),
      takes: limit === "list" ? byId("takes").value : "",
      names: [byId("name0").value, byId("name1").value],
    };
  }
}
