// A Nim bot. It plays legally, but not well: that part is yours.

const name = "MyBot";
const rules = { normal: false, maxTake: 0 };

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
 * @param {number[]} state the size of each pile
 * @returns {number[]} all the piles, with at least one stick gone from just one
 */
function move(state) {
  const pile = state.findIndex((size) => size > 0);
  state[pile] -= 1;
  return state;
}

module.exports = { name, setRules, move };
