// A Nim bot. It plays legally, but not well: that part is yours.

const name = "MyBot";
const rules = { normal: false, maxTake: 0, least: 1 };

/**
 * Optional; called before each game.
 * @param {boolean} normal unless this is true, the last stick loses
 * @param {number} maxTake the most sticks in one move; 0 is no limit, and -2 is half of a pile
 */
function setRules(normal, maxTake) {
  rules.normal = normal;
  rules.maxTake = maxTake;
}

/**
 * Optional; called if a move must take one of these numbers.
 * @param {number[]} takes smallest first
 */
function setTakes(takes) {
  rules.least = takes[0];
}

/**
 * @param {number[]} state the size of each pile
 * @returns {number[]} all the piles, with sticks gone from just one
 */
function move(state) {
  const pile = state.findIndex((size) => size >= rules.least);
  state[pile] -= rules.least;
  return state;
}

module.exports = { name, setRules, setTakes, move };
