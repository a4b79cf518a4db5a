/** Plays perfectly. Students get only its class file, so don't hand out this folder. */
public class GeniusPlayer implements NimPlayer {
  @Override
  public String getName() {
    return "Genius";
  }

  @Override
  public int[] move(int[] state) {
    int sum = 0;
    int large = 0;
    int largest = 0;
    for (int pile = 0; pile < state.length; pile++) {
      sum ^= state[pile];
      large += state[pile] > 1 ? 1 : 0;
      largest = state[pile] > state[largest] ? pile : largest;
    }
    int[] next = state.clone();
    if (large == 1) {
      next[largest] = (sum ^ state[largest]) ^ 1; // leave an odd number of single sticks
      return next;
    }
    for (int pile = 0; pile < state.length; pile++) {
      if ((state[pile] ^ sum) < state[pile]) {
        next[pile] = state[pile] ^ sum;
        return next;
      }
    }
    next[largest]--;
    return next;
  }
}
