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
      System.out.print("Type a row and how many sticks to take, such as 2 1: ");
      if (!KEYBOARD.hasNextLine()) {
        System.out.println("\nGoodbye.");
        System.exit(0);
      }

      String[] words = KEYBOARD.nextLine().trim().split("\\s+");
      String problem = problemWith(words, state);
      if (problem == null) {
        int[] next = state.clone();
        next[Integer.parseInt(words[0]) - 1] -= Integer.parseInt(words[1]);
        return next;
      }
      System.out.println(problem);
    }
  }

  /** Says what is wrong with the words that were typed, or returns null for a legal move. */
  private static String problemWith(String[] words, int[] state) {
    for (String word : words) {
      if (!word.isEmpty() && !word.matches("-?[0-9]{1,9}")) {
        return "\"" + word + "\" is not a number. Type two numbers, such as 2 1.";
      }
    }
    if (words.length != 2) {
      return "A move needs two numbers: first the row, and then how many sticks to take.";
    }

    int row = Integer.parseInt(words[0]);
    int take = Integer.parseInt(words[1]);
    if (row < 1 || row > state.length) {
      return "There is no row " + row + ". Choose a row from 1 to " + state.length + ".";
    }

    int size = state[row - 1];
    if (size == 0) {
      return "Row " + row + " is empty. Choose another row.";
    }
    if (take < 1) {
      return "You must take at least 1 stick.";
    }
    if (take > size) {
      return "Row " + row + " has only " + size + ", so you cannot take " + take + ".";
    }
    if (!NimRules.allows(size, take)) {
      return "The rules do not let you take " + take + " from a row of " + size + ".";
    }
    return null;
  }
}
