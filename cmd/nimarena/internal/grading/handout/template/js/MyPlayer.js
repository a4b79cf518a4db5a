// This is your player. It does not make a move yet: that part is yours.

/**
 * Makes a move. For the piles [1, 2, 3], one answer is [1, 2, 0].
 * @param {number[]} state the size of each pile; some piles may be empty
 * @returns {number[]} all the piles, with just one of them made smaller
 */
function move(state) {
  // Take some sticks here. Returning the piles unchanged is not a legal move.
  return state;
}

module.exports = { move };
