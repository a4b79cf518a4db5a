// A Nim bot. It plays legally, but not well. To improve it, change move.

const name = "MyBot"; // the name in reports
const rules = { normal: false, maxTake: 0, least: 1 }; // least is the fewest sticks to take

/**
 * Remembers the rules. This function is optional, and is called before each game.
 * @param {boolean} normal whether taking the last stick wins, rather than loses
 * @param {number} maxTake the most sticks in one move; 0 is no limit, and -2 is half of a pile
 */
function setRules(normal, maxTake) {
  rules.normal = normal;
  rules.maxTake = maxTake;
}

/**
 * Remembers the smallest take. This function is optional too.
 * It is called only if a move must take one of a few numbers.
 * @param {number[]} takes those numbers, smallest first, such as [1, 3, 4]
 */
function setTakes(takes) {
  rules.least = takes[0];
}

/**
 * Makes a move. For the piles [1, 2, 3], one answer is [0, 2, 3].
 * @param {number[]} state the size of each pile
 * @returns {number[]} all the piles, with one made smaller
 */
function move(state) {
  // Take as few sticks as possible from the first pile that has enough.
  const pile = state.findIndex((size) => size >= rules.least);
  state[pile] -= rules.least;
  return state;
}

module.exports = { name, setRules, setTakes, move };
