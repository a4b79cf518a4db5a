/** Makes every legal move with the same probability. */
public class RandomPlayer implements NimPlayer {
  @Override
  public String getName() {
    return "Random";
  }

  @Override
  public int[] move(int[] state) {
    // Choose a stick, and take it with all that come after it in its pile.
    long stick = (long) (Math.random() * Game.sticks(state));
    int pile = 0;
    while (stick >= state[pile]) {
      stick -= state[pile];
      pile++;
    }
    int[] next = state.clone();
    next[pile] = (int) stick;
    return next;
  }
}
