// This program plays one game of Nim. Each player is human, random or mine, which is your MyPlayer.
// The piles may follow:
//
//     node play.js human mine 1 2 3 4 5

const fs = require("node:fs");
const path = require("node:path");
const readline = require("node:readline");

/** @typedef {{name: string, ask: (state: number[]) => number[] | Promise<number[]>}} Player */

/** @type {{last_move_wins: boolean, max_take: number, at_most_half: boolean, takes: number[], start: number[]}} */
const rules = JSON.parse(fs.readFileSync(path.join(__dirname, "nim-rules.json"), "utf8"));

/** @type {AsyncIterator<string> | undefined} */
let keyboard;

/**
 * Reports whether a move may take that many sticks from a pile of that size.
 * @param {number} size
 * @param {number} take
 */
function allows(size, take) {
  const most = rules.at_most_half ? Math.max(Math.floor(size / 2), 1) : rules.max_take || size;
  const isListed = rules.takes.length === 0 || rules.takes.includes(take);
  return take >= 1 && take <= Math.min(size, most) && isListed;
}

/**
 * Returns the piles that each legal move would leave.
 * @param {number[]} state
 */
function nextStates(state) {
  const all = [];
  for (const [pile, size] of state.entries()) {
    for (let take = 1; take <= size; take++) {
      if (allows(size, take)) {
        all.push(state.map((sticks, i) => (i === pile ? sticks - take : sticks)));
      }
    }
  }
  return all;
}

/**
 * Makes every legal move with the same probability.
 * @param {number[]} state
 */
function askRandom(state) {
  const all = nextStates(state);
  return all[Math.floor(Math.random() * all.length)];
}

/**
 * Asks a person for a move, until the move is legal.
 * @param {number[]} state
 */
async function askHuman(state) {
  keyboard = keyboard || readline.createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  for (;;) {
    process.stdout.write("Type a row and how many sticks to take, such as 2 1: ");
    const line = await keyboard.next();
    if (line.done) {
      console.log("\nGoodbye.");
      process.exit(0);
    }

    const [row, take] = line.value.trim().split(/\s+/).map(Number);
    if (!Number.isInteger(row) || !Number.isInteger(take)) {
      console.log("Type two numbers: first the row, and then how many sticks to take.");
    } else if (row < 1 || row > state.length) {
      console.log(`There is no row ${row}. Choose a row from 1 to ${state.length}.`);
    } else if (!allows(state[row - 1], take)) {
      console.log(`Row ${row} has ${state[row - 1]}, and the rules do not let you take ${take}.`);
    } else {
      state[row - 1] -= take;
      return state;
    }
  }
}

/** @type {Map<string, Player>} */
const players = new Map([
  ["human", { name: "Human", ask: askHuman }],
  ["random", { name: "Random", ask: askRandom }],
  ["mine", { name: "MyPlayer", ask: (state) => require(path.join(__dirname, "MyPlayer.js")).move(state) }],
]);

/**
 * Plays and shows one game, and returns the winner. An illegal move loses.
 * @param {Player} mover
 * @param {Player} other
 * @param {number[]} state
 */
async function play(mover, other, state) {
  while (nextStates(state).length > 0) {
    console.log();
    state.forEach((size, pile) => console.log(`Row ${pile + 1}:${" |".repeat(size)}`));
    console.log(`${mover.name} to move.`);

    const answer = JSON.stringify(await mover.ask([...state]));
    const next = nextStates(state).find((legal) => JSON.stringify(legal) === answer);
    if (!next) {
      console.log(`Given ${JSON.stringify(state)}, ${mover.name} returned ${answer}, which is not a legal move.`);
      return other;
    }
    state = next;
    [mover, other] = [other, mover];
  }
  return rules.last_move_wins ? other : mover;
}

/**
 * Plays the game that the program's arguments ask for, and returns the exit status.
 * @param {string[]} args
 */
async function main(args) {
  const [first, second] = (args.length > 0 ? args.slice(0, 2) : ["human", "random"]).map((word) => players.get(word));
  if (!first || !second) {
    console.error("Name two of human, random and mine, as in: node play.js human mine 1 2 3");
    return 2;
  }
  const bad = args.slice(2).find((word) => !/^[1-9]\d{0,2}$/.test(word));
  if (bad !== undefined) {
    console.error(`${bad} is not a pile: give numbers from 1 to 999, such as 1 2 3`);
    return 2;
  }

  const winner = await play(first, second, args.length > 2 ? args.slice(2).map(Number) : rules.start);
  console.log(`${winner.name} wins.`);
  return 0;
}

if (require.main === module) {
  main(process.argv.slice(2)).then(process.exit);
}
