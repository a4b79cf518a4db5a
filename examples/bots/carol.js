// Halves the largest pile, as far as the take limit allows.

let limit = Infinity;

/**
 * @param {boolean} _normal
 * @param {number} maxTake
 */
function setRules(_normal, maxTake) {
  limit = maxTake || Infinity;
}

/**
 * @param {number[]} state
 * @returns {number[]}
 */
function move(state) {
  const pile = state.indexOf(Math.max(...state));
  state[pile] -= Math.min(Math.ceil(state[pile] / 2), limit);
  return state;
}

module.exports = { name: "Carol", setRules, move };
