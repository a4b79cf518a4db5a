import java.util.Scanner;

/** Asks a person for each move, until the move is legal. */
public class HumanPlayer implements NimPlayer {
  private static final Scanner KEYBOARD = new Scanner(System.in);

  @Override
  public String getName() {
    return "Human";
  }

  @Override
  public int[] move(int[] state) {
    while (true) {
      System.out.print("Type a row and how many to take, such as 2 1: ");
      if (!KEYBOARD.hasNextLine()) {
        System.out.println("\nGoodbye.");
        System.exit(0);
      }
      Scanner line = new Scanner(KEYBOARD.nextLine());
      int row = line.hasNextInt() ? line.nextInt() : 0;
      int count = line.hasNextInt() ? line.nextInt() : 0;
      if (row >= 1 && row <= state.length && NimRules.allows(state[row - 1], count)) {
        int[] next = state.clone();
        next[row - 1] -= count;
        return next;
      }
      System.out.println("The rules do not allow that move.");
    }
  }
}
