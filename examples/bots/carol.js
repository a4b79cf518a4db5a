// Halves the largest pile, as far as the take limit allows.

let maxTake = 0; // 0 means no limit, and -2 half of the pile

/**
 * @param {boolean} _normal
 * @param {number} limit
 */
function setRules(_normal, limit) {
  maxTake = limit;
}

/**
 * @param {number[]} state
 * @returns {number[]}
 */
function move(state) {
  const pile = state.indexOf(Math.max(...state));
  const half = maxTake < 0 ? Math.max(1, Math.floor(state[pile] / 2)) : Math.ceil(state[pile] / 2);
  state[pile] -= maxTake > 0 ? Math.min(half, maxTake) : half;
  return state;
}

module.exports = { name: "Carol", setRules, move };
