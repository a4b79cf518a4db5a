import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Checks that one of your programs sets up a game between MyPlayer and the right opponent. You need
 * not read this file. To use it, run: java ProgramCheck MyPlayerVsRandom RandomPlayer
 */
public final class ProgramCheck {
  private static final String BOT = "MyPlayer";
  private static final String[] PILES = {"3", "4", "5"};
  private static final PrintStream SCREEN = System.out;

  private static String program;
  private static String opponent;
  private static Loader loader;
  private static boolean hasPrinted;
  private static boolean hasCrashed;
  private static String wrongGame;

  private ProgramCheck() {}

  /** Takes the name of the program, and the name of the opponent's class. */
  public static void main(String[] args) throws Exception {
    program = args[0];
    opponent = args[1];
    loader = new Loader();

    System.setIn(new Typist());
    System.setOut(new PrintStream(new Sink()));
    Game.onStart = ProgramCheck::checkGame;
    Runtime.getRuntime().addShutdownHook(new Thread(ProgramCheck::checkEnd));

    try {
      Method main = loader.loadClass(program).getDeclaredMethod("main", String[].class);
      main.setAccessible(true);
      main.invoke(null, (Object) PILES);
    } catch (ClassNotFoundException | NoSuchMethodException e) {
      finish(false, "There is no class " + program + " with a main method.");
    } catch (InvocationTargetException e) {
      hasCrashed = true;
      e.getCause().printStackTrace();
    }
  }

  /** The first game between the right players settles it, however many the program would play. */
  private static void checkGame(NimPlayer first, NimPlayer second) {
    boolean botFirst = is(first, BOT) && is(second, opponent);
    boolean botSecond = is(first, opponent) && is(second, BOT);
    if (botFirst || botSecond) {
      pass();
    }
    wrongGame = first.getClass().getName() + " and " + second.getClass().getName();
  }

  private static boolean is(NimPlayer player, String name) {
    for (Class<?> type = player.getClass(); type != null; type = type.getSuperclass()) {
      if (type.getName().equals(name)) {
        return true;
      }
    }
    return false;
  }

  /** A program may also referee by itself. Then it must use both players, and show something. */
  private static void checkEnd() {
    if (wrongGame != null) {
      finish(false, program + " sets up a game between " + wrongGame + ".");
    }
    if (!hasCrashed && hasPrinted && loader.hasLoaded(BOT) && loader.hasLoaded(opponent)) {
      pass();
    }
    finish(false, program + " ends without a game between " + BOT + " and " + opponent + ".");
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
      boolean isShared = Arrays.asList("Game", "NimPlayer").contains(name);
      return isShared || findResource(name.replace('.', '/') + ".class") == null
          ? Class.forName(name)
          : super.findClass(name);
    }

    boolean hasLoaded(String name) {
      return findLoadedClass(name) != null;
    }
  }

  /** Takes the place of the screen. */
  private static final class Sink extends OutputStream {
    @Override
    public void write(int character) {
      hasPrinted = true;
    }
  }

  /** Answers 1 to any first questions, and then tries small moves in turn, a line at a time. */
  private static final class Typist extends InputStream {
    private static final int QUESTIONS = 3;
    private static final int MAX_LINES = 5000;

    private int lines;
    private ByteArrayInputStream line = new ByteArrayInputStream(new byte[0]);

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
        String move = (lines % 5 + 1) + " " + (lines / 5 % 5 + 1);
        String text = (lines < QUESTIONS ? "1" : move) + "\n";
        line = new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
        lines++;
      }
      return line;
    }
  }
}
