import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.BiConsumer;

/**
 * Checks that one of your programs sets up a game between MyPlayer and the right opponent. You need
 * not read this file. To use it, run: java ProgramCheck MyPlayerVsRandom RandomPlayer
 */
public final class ProgramCheck {
  private static final String BOT = "MyPlayer";
  private static final PrintStream SCREEN = System.out;

  private static String program;
  private static String packagePrefix;
  private static String opponent;
  private static String[] piles;
  private static Loader loader;
  private static boolean hasPrinted;
  private static boolean hasCrashed;
  private static boolean hasUsedAllInput;
  private static String wrongGame;

  private ProgramCheck() {}

  /** Takes the name of the program, and the name of the opponent's class. */
  public static void main(String[] args) throws Exception {
    program = args[0];
    packagePrefix = program.substring(0, program.lastIndexOf('.') + 1);
    opponent = args[1].substring(args[1].lastIndexOf('.') + 1);
    piles = Arrays.stream(NimRules.start()).mapToObj(String::valueOf).toArray(String[]::new);
    loader = new Loader();

    Sink sink = new Sink();
    System.setIn(new Typist(sink));
    System.setOut(new PrintStream(sink));
    watchGames();
    Runtime.getRuntime().addShutdownHook(new Thread(ProgramCheck::checkEnd));

    try {
      Method main = loader.loadClass(program).getDeclaredMethod("main", String[].class);
      main.setAccessible(true);
      main.invoke(null, (Object) piles.clone());
    } catch (ClassNotFoundException | NoSuchMethodException e) {
      finish(false, "There is no class " + program + " with a main method. "
          + "Check that its file is there, and that the class in the file has that name.");
    } catch (InvocationTargetException e) {
      hasCrashed = true;
      e.getCause().printStackTrace();
    }
  }

  /** Asks the program's own copy of Game, which may be in a package, to report each game. */
  private static void watchGames() throws IllegalAccessException {
    try {
      Field onStart = loader.loadClass(packagePrefix + "Game").getDeclaredField("onStart");
      onStart.setAccessible(true);
      onStart.set(null, (BiConsumer<Object, Object>) ProgramCheck::checkGame);
    } catch (ClassNotFoundException | NoSuchFieldException e) {
      // The program referees by itself, so checkEnd judges it.
    }
  }

  /** The first game between the right players settles it, however many the program would play. */
  private static void checkGame(Object first, Object second) {
    boolean botFirst = is(first, BOT) && is(second, opponent);
    boolean botSecond = is(first, opponent) && is(second, BOT);
    if (botFirst || botSecond) {
      pass();
    }
    wrongGame = first.getClass().getName() + " and " + second.getClass().getName();
  }

  private static boolean is(Object player, String name) {
    for (Class<?> type = player.getClass(); type != null; type = type.getSuperclass()) {
      if (type.getSimpleName().equals(name)) {
        return true;
      }
    }
    return false;
  }

  /** A program may also referee by itself. Then it must play with both, and show something. */
  private static void checkEnd() {
    if (wrongGame != null) {
      finish(false, program + " sets up a game between " + wrongGame + ", not between " + BOT
          + " and " + opponent + ".");
    }

    // Each opponent consults NimRules in order to move.
    boolean hasPlayed =
        loader.hasLoaded(BOT) && loader.hasLoaded(opponent) && loader.hasLoaded("NimRules");
    if (hasPlayed && hasPrinted && !hasCrashed) {
      pass();
    }
    if (hasUsedAllInput) {
      finish(false, program + " kept asking for input. This check can answer a question only"
          + " if the question shows (y/n), or accepts 1 as its answer.");
    }
    finish(false, "java " + program + " " + String.join(" ", piles)
        + " ends without a game between " + BOT + " and " + opponent + ".");
  }

  private static void pass() {
    finish(true, "The program sets up the right game.");
  }

  private static void finish(boolean passed, String message) {
    SCREEN.println(message);
    SCREEN.flush();
    Runtime.getRuntime().halt(passed ? 0 : 1);
  }

  /** Loads the program's classes itself, so that it can tell which of them were used. */
  private static final class Loader extends URLClassLoader {
    Loader() throws Exception {
      super(classPath(), null);
    }

    private static URL[] classPath() throws Exception {
      String[] paths = System.getProperty("java.class.path").split(File.pathSeparator);
      URL[] urls = new URL[paths.length];
      for (int i = 0; i < paths.length; i++) {
        urls[i] = new File(paths[i]).getAbsoluteFile().toURI().toURL();
      }
      return urls;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      return findResource(name.replace('.', '/') + ".class") == null
          ? Class.forName(name)
          : super.findClass(name);
    }

    boolean hasLoaded(String name) {
      return findLoadedClass(packagePrefix + name) != null;
    }
  }

  /** Takes the place of the screen. */
  private static final class Sink extends OutputStream {
    private static final int MAX_QUESTION = 80;

    private final StringBuilder recent = new StringBuilder();

    @Override
    public void write(int character) {
      hasPrinted = true;
      recent.append((char) character);
      if (recent.length() > MAX_QUESTION) {
        recent.deleteCharAt(0);
      }
    }

    /** Returns the end of what was printed since the last call, in lower case. */
    String takeQuestion() {
      String question = recent.toString().toLowerCase(Locale.ROOT);
      recent.setLength(0);
      return question;
    }
  }

  /** Takes the place of a person at the keyboard, and types a line at a time. */
  private static final class Typist extends InputStream {
    private static final int QUESTIONS = 3;
    private static final int MAX_LINES = 5000;

    private final Sink screen;
    private int lines;
    private int choices;
    private ByteArrayInputStream line = new ByteArrayInputStream(new byte[0]);

    Typist(Sink screen) {
      this.screen = screen;
    }

    @Override
    public int read() {
      return currentLine().read();
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
      return currentLine().read(buffer, offset, length);
    }

    private ByteArrayInputStream currentLine() {
      if (line.available() == 0 && lines < MAX_LINES) {
        String text = answer(screen.takeQuestion()) + "\n";
        line = new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
        lines++;
        hasUsedAllInput = lines == MAX_LINES;
      }
      return line;
    }

    /**
     * Says yes to the first few choices, and then no, so that the games start and also end. It
     * answers 1 to any other first questions, and then tries small moves in turn.
     */
    private String answer(String question) {
      if (question.matches("(?s).*\\byes\\W+(or\\W+)?no\\b.*")) {
        return choices++ < QUESTIONS ? "yes" : "no";
      }
      if (question.matches("(?s).*\\by\\W+(or\\W+)?n\\b.*")) {
        return choices++ < QUESTIONS ? "y" : "n";
      }
      if (lines - choices < QUESTIONS) {
        return "1";
      }
      return (lines % 5 + 1) + " " + (lines / 5 % 5 + 1);
    }
  }
}
