import java.util.Scanner;

/** A solution that gets all the automatic points. Don't hand out this folder. */
public class Nim {
  private static final Scanner KEYBOARD = new Scanner(System.in);

  /** Plays games until the players have had enough. */
  public static void main(String[] args) {
    String[] names = {ask("Name of player 1: "), ask("Name of player 2: ")};
    int[] wins = new int[2];
    do {
      wins[play(names, askSize())]++;
    } while (ask("Play again (y/n)? ").equalsIgnoreCase("y"));
    System.out.println("Games played: " + (wins[0] + wins[1]));
    for (int player = 0; player < names.length; player++) {
      System.out.println("Games won by " + names[player] + ": " + wins[player]);
    }
  }

  /** Plays one game, and returns the index of the winner. */
  private static int play(String[] names, int size) {
    Board board = new Board(size - 2, size - 1, size);
    int[] taken = new int[2];
    int turns = 0;
    while (!board.isEmpty()) {
      System.out.print(board);
      taken[turns % 2] += takeTurn(board, names[turns % 2]);
      turns++;
    }
    System.out.println(names[turns % 2] + " wins.");
    System.out.println("Rounds: " + (turns + 1) / 2);
    for (int player = 0; player < names.length; player++) {
      System.out.println("Sticks taken by " + names[player] + ": " + taken[player]);
    }
    return turns % 2;
  }

  /** Asks until the move is a good one, and returns how many sticks it took. */
  private static int takeTurn(Board board, String name) {
    while (true) {
      Scanner line = new Scanner(ask(name + ", take from which row, and how many? "));
      int row = line.hasNextInt() ? line.nextInt() : 0;
      int count = line.hasNextInt() ? line.nextInt() : 0;
      if (board.removeSticks(row, count)) {
        return count;
      }
      System.out.println("That is not a move.");
    }
  }

  private static int askSize() {
    while (true) {
      String answer = ask("Size (3 to 9): ");
      if (answer.matches("[3-9]")) {
        return Integer.parseInt(answer);
      }
      System.out.println("That is not a size.");
    }
  }

  private static String ask(String question) {
    System.out.print(question);
    if (!KEYBOARD.hasNextLine()) {
      System.exit(0);
    }
    return KEYBOARD.nextLine().trim();
  }
}
