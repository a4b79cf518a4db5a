/** Lets a person play RandomPlayer. */
public class HumanVsRandom {
  /** Takes the sizes of the piles, as in java HumanVsRandom 1 2 3 4 5. */
  public static void main(String[] args) {
    Game.play(new HumanPlayer(), new RandomPlayer(), Game.piles(args));
  }
}
