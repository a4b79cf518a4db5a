import java.util.IntSummaryStatistics;
import java.util.Scanner;

/** A solution that gets all the automatic points. Do not hand out this folder. */
public class Nim {
  private final Scanner keyboard = new Scanner(System.in);
  private final String[] names = new String[2];
  private final int[] wins = new int[2];
  private final IntSummaryStatistics roundsPerGame = new IntSummaryStatistics();

  /** Plays games until the players have had enough. */
  public static void main(String[] args) {
    Nim nim = new Nim();
    nim.askNames();
    do {
      nim.playGame();
    } while (nim.ask("Play again (y/n)? ").equalsIgnoreCase("y"));
    nim.printStatistics();
  }

  private void askNames() {
    names[0] = ask("Name of player 1: ");
    names[1] = ask("Name of player 2: ");
  }

  private void playGame() {
    Board board = new Board(askSize());
    int[] taken = new int[2];
    int rounds = 0;
    int player = 0;
    while (!board.isEmpty()) {
      Scanner line = new Scanner(ask(names[player] + ", enter a row and a number of sticks: "));
      int row = line.hasNextInt() ? line.nextInt() : 0;
      int count = line.hasNextInt() ? line.nextInt() : 0;
      if (!board.removeSticks(row, count)) {
        continue;
      }

      System.out.print(board);
      taken[player] += count;
      rounds++;
      player = 1 - player;
    }

    // The player who emptied the board has lost, so the winner is the one whose turn it would be.
    System.out.println(names[player] + " wins");
    System.out.println("Rounds: " + rounds);
    System.out.println("Sticks taken by " + names[0] + ": " + taken[0]);
    System.out.println("Sticks taken by " + names[1] + ": " + taken[1]);
    wins[player]++;
    roundsPerGame.accept(rounds);
  }

  private void printStatistics() {
    System.out.println("Games won by " + names[0] + ": " + wins[0]);
    System.out.println("Games won by " + names[1] + ": " + wins[1]);
    System.out.println("Average rounds: " + roundsPerGame.getAverage());
    System.out.println("Fewest rounds: " + roundsPerGame.getMin());
    System.out.println("Most rounds: " + roundsPerGame.getMax());
  }

  private int askSize() {
    while (true) {
      String answer = ask("Sticks in each row: ");
      if (answer.matches("[1-9][0-9]?")) {
        return Integer.parseInt(answer);
      }
      System.out.println("Type a number from 1 to 99.");
    }
  }

  private String ask(String question) {
    System.out.print(question);
    if (!keyboard.hasNextLine()) {
      System.exit(0);
    }
    return keyboard.nextLine().trim();
  }
}
