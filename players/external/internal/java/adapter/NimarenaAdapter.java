import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Speaks the nimarena protocol for a Java bot.
 *
 * <p>Its arguments are the channel, the bot's shape ("standard", "form" or "call"), the name of the
 * bot's file, and the classes in that file, with the likeliest first. The adapter uses no lambdas,
 * because they slow down the start of a JVM.
 */
public final class NimarenaAdapter {
  private static final int MAX_FRAMES = 10;
  private static final int HALF = -2; // the take limit that means half of a pile

  private final String shape;
  private final String file;
  private final List<String> classes;
  private final List<Random> generators = defaultGenerators();
  private NimarenaBot bot;

  // A game is started at its first position, because only there can a failure be reported.
  private String[] game;
  private String[] ref; // the words of the "use" request: "use", a class and a method
  private int maxTake;
  private int[] takes = {};
  private int[] nextTakes = {};
  private int call; // the index of the call to make

  private NimarenaAdapter(String[] args) {
    shape = args[1];
    file = args[2];
    classes = Arrays.asList(args).subList(3, args.length);
  }

  /** Answers requests until the input ends. */
  public static void main(String[] args) throws IOException {
    boolean fds = args[0].equals("fds");
    FileInputStream in =
        fds ? new FileInputStream("/dev/fd/3") : new FileInputStream(FileDescriptor.in);
    OutputStream out =
        fds ? new FileOutputStream("/dev/fd/4") : new FileOutputStream(FileDescriptor.out);
    System.setIn(new ByteArrayInputStream(new byte[0]));
    System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, "UTF-8"));
    System.setOut(System.err);

    NimarenaAdapter adapter = new NimarenaAdapter(args);
    try {
      adapter.serve(new BufferedReader(new InputStreamReader(in, "UTF-8")), out);
    } catch (ReflectiveOperationException | LinkageError e) {
      adapter.failToLoad(e, out);
    }
    System.exit(0); // this runs the bot's shutdown hooks, and ends its threads
  }

  /** Ends the process after an error that kept the bot from loading. */
  private void failToLoad(Throwable thrown, OutputStream out) throws IOException {
    List<StackTraceElement> frames = botFrames(unwrap(thrown));
    String place = frames.isEmpty() ? "" : placeOf(frames.get(0));
    out.write(("\nnimarena failed error\t" + place + "\n").getBytes(StandardCharsets.UTF_8));

    describe(thrown);
    Runtime.getRuntime().halt(1);
  }

  private void serve(BufferedReader in, OutputStream out)
      throws IOException, ReflectiveOperationException {
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      String[] words = line.split(" ");
      StringBuilder reply = new StringBuilder("\n");
      if (words[0].equals("position")) {
        answer(words, reply);
      } else if (words[0].equals("nim")) {
        greet(reply);
      } else if (words[0].equals("list")) {
        NimarenaFunctions.list(load(NimarenaAdapter.class.getClassLoader()), reply);
        reply.append("name");
      } else if (words[0].equals("use")) {
        ref = words;
      } else if (words[0].equals("game")) {
        game = words;
        takes = nextTakes;
        nextTakes = new int[0];
      } else if (words[0].equals("takes")) {
        nextTakes = numbersIn(words, 1);
      } else if (words[0].equals("over")) {
        gameOver(words, reply);
      } else if (words[0].equals("call")) {
        call = Integer.parseInt(words[1]);
      }

      if (reply.length() > 1) {
        out.write(reply.append('\n').toString().getBytes(StandardCharsets.UTF_8));
      }
    }

    try {
      if (bot != null) {
        bot.close();
      }
    } catch (InvocationTargetException e) {
      out.write(("\nerror 0 " + describe(e) + "\n").getBytes(StandardCharsets.UTF_8));
    }
  }

  /** Creates a new bot. If its move is static, its classes are loaded again instead. */
  private void greet(StringBuilder reply) throws IOException, ReflectiveOperationException {
    ClassLoader loader = NimarenaAdapter.class.getClassLoader();
    if (bot != null && bot.isStatic()) {
      loader = NimarenaBot.newLoader();
    }

    List<Class<?>> types = load(loader);
    try {
      bot = ref == null ? NimarenaBot.forCalls(types) : NimarenaBot.of(loader, ref[1], ref[2]);
      reply.append("nimarena types").append(bot.types()).append('\n');
      reply.append(bot.listener() == null ? "" : "nimarena listens gameOver\n");
      reply.append(bot.closer() == null ? "" : "nimarena closes\n");
      reply.append("name ").append(NimarenaText.oneLine(bot.name()));
    } catch (NoSuchMethodException e) {
      NimarenaFunctions.list(types, reply);
      reply.append("nimarena nobot ").append(e.getMessage()).append("\nname");
    }
  }

  private List<Class<?>> load(ClassLoader loader) throws ClassNotFoundException {
    List<Class<?>> types = new ArrayList<>();
    for (String name : classes) {
      types.add(Class.forName(name, false, loader));
    }
    return types;
  }

  /** Seeds the bot's generators, and tells it the rules. */
  private void startGame(String[] words) throws ReflectiveOperationException {
    long seed = Long.parseLong(words[3]);
    for (Random generator : generators) {
      seed = seed * 0x9e3779b97f4a7c15L + 1;
      generator.setSeed(seed);
    }

    maxTake = (int) Math.min(Long.parseLong(words[2]), Integer.MAX_VALUE);
    bot.setRules(words[1].equals("normal"), maxTake, takes.clone());
  }

  private static int[] numbersIn(String[] words, int first) {
    int[] numbers = new int[words.length - first];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = Integer.parseInt(words[first + i]);
    }
    return numbers;
  }

  /** Tells the bot a result, and answers that as request 0. */
  private void gameOver(String[] words, StringBuilder reply) throws ReflectiveOperationException {
    try {
      bot.gameOver(words[1].equals("won"), numbersIn(words, 2));
      reply.append("move 0");
    } catch (InvocationTargetException e) {
      reply.append("error 0 ").append(describe(e));
    }
  }

  /** Asks the bot for its move, and adds the answer to the reply. */
  private void answer(String[] words, StringBuilder reply) throws ReflectiveOperationException {
    int[] piles = numbersIn(words, 2);
    int n = 0;
    for (int size : piles) {
      n = Math.max(n, size);
    }

    try {
      if (game != null) {
        startGame(game);
        game = null;
      }
      Object answer = bot.move(call, piles, n, takeLimit(n), takes);

      reply.append("move ").append(words[1]);
      NimarenaText.appendAnswer(answer, reply);
      if (!shape.equals("standard")) {
        NimarenaText.appendAnswer(NimarenaGiven.takeBack(piles), reply.append(" ;"));
      }
    } catch (InvocationTargetException | LinkageError e) {
      // A class of static methods is initialised by its first move, and that may fail too.
      if (shape.equals("call")) {
        NimarenaGiven.takeBack(piles);
      }
      reply.append("error ").append(words[1]).append(' ').append(describe(e));
    }
  }

  /** Returns the most that a move may take from a pile of n sticks. */
  private int takeLimit(int n) {
    if (maxTake == HALF) {
      return Math.max(n / 2, 1);
    }
    return maxTake > 0 ? maxTake : n;
  }

  /** Returns the generators behind Math.random and Collections.shuffle, where the JDK allows. */
  private static List<Random> defaultGenerators() {
    Collections.shuffle(new ArrayList<Object>()); // the first shuffle creates the generator
    String[][] fields = {
      {"java.lang.Math$RandomNumberGeneratorHolder", "randomNumberGenerator"},
      {"java.util.Collections", "r"},
    };

    List<Random> found = new ArrayList<>();
    for (String[] place : fields) {
      try {
        Field field = Class.forName(place[0]).getDeclaredField(place[1]);
        field.setAccessible(true);
        found.add((Random) field.get(null));
      } catch (ReflectiveOperationException | RuntimeException e) {
        System.err.println("nimarena: this JDK does not let " + place[0] + " be seeded");
      }
    }
    return found;
  }

  /** Prints the bot's part of a stack trace, and returns it as one line. */
  private String describe(Throwable thrown) {
    Throwable error = unwrap(thrown);
    if (error instanceof OutOfMemoryError) {
      System.err.println("java.lang.OutOfMemoryError: out of memory");
      Runtime.getRuntime().halt(1);
    }

    List<StackTraceElement> frames = botFrames(error);
    System.err.println(error);
    for (StackTraceElement frame : frames) {
      String method = frame.getClassName() + "." + frame.getMethodName();
      System.err.println("  at " + method + " (" + placeOf(frame) + ")");
    }

    String text = NimarenaText.oneLine(error.toString());
    return frames.isEmpty() ? text : text + " (" + placeOf(frames.get(0)) + ")";
  }

  /** Returns the innermost few frames of an error that are neither the JDK's nor the adapter's. */
  private static List<StackTraceElement> botFrames(Throwable error) {
    List<StackTraceElement> frames = new ArrayList<>();
    for (StackTraceElement frame : error.getStackTrace()) {
      boolean isOurs =
          frame.getClassName().matches("(javax?|jdk|sun)\\..*|Nimarena.*")
              || frame.getMethodName().contains("nimarena");
      if (!isOurs) {
        frames.add(frame);
      }
      if (frames.size() == MAX_FRAMES) {
        break;
      }
    }
    return frames;
  }

  /** Returns the file and the line of a frame, such as Bot.java:3. */
  private String placeOf(StackTraceElement frame) {
    // The bot's file was compiled under the name of its class.
    boolean isInBotsFile = classes.contains(frame.getClassName().replaceAll("\\$.*", ""));
    return (isInBotsFile ? file : frame.getFileName()) + ":" + frame.getLineNumber();
  }

  /** Returns the error that the bot threw, without what reflection wraps around it. */
  private static Throwable unwrap(Throwable thrown) {
    Throwable error = thrown;
    while (isWrapper(error) && error.getCause() != null) {
      error = error.getCause();
    }
    return error;
  }

  /** Reports whether an error only wraps the one that the bot threw. */
  private static boolean isWrapper(Throwable error) {
    return error instanceof InvocationTargetException
        || error instanceof ExceptionInInitializerError;
  }
}
