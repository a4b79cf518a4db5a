/** Plays the textbook nim-sum rule, and forgets that here the last stick loses. */
public class Alice {
  /** Leaves a nim-sum of 0 if it can, and otherwise takes one stick. */
  public int[] move(int[] state) {
    int sum = 0;
    int largest = 0;
    for (int pile = 0; pile < state.length; pile++) {
      sum ^= state[pile];
      largest = state[pile] > state[largest] ? pile : largest;
    }
    for (int pile = 0; pile < state.length; pile++) {
      if ((state[pile] ^ sum) < state[pile]) {
        state[pile] ^= sum;
        return state;
      }
    }
    state[largest]--;
    return state;
  }
}
