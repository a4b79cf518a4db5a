import java.util.ArrayList;
import java.util.List;

/** Makes every legal move with the same probability. */
public class RandomPlayer implements NimPlayer {
  @Override
  public String getName() {
    return "Random";
  }

  @Override
  public int[] move(int[] state) {
    List<int[]> moves = new ArrayList<>();
    for (int pile = 0; pile < state.length; pile++) {
      for (int take = 1; take <= state[pile]; take++) {
        if (NimRules.allows(state[pile], take)) {
          moves.add(new int[] {pile, take});
        }
      }
    }
    int[] move = moves.get((int) (Math.random() * moves.size()));
    int[] next = state.clone();
    next[move[0]] -= move[1];
    return next;
  }
}
