/** Lets a person play GeniusPlayer. */
public class HumanVsGenius {
  /** Takes the sizes of the piles, as in java HumanVsGenius 1 2 3 4 5. */
  public static void main(String[] args) {
    Game.play(new HumanPlayer(), new GeniusPlayer(), Game.piles(args));
  }
}
