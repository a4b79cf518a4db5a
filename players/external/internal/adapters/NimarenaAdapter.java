import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Speaks the nimarena protocol for a Java bot. Its arguments are the channel, the name of the bot's
 * file, and the classes in that file, the likeliest first. It has no lambdas, which slow a start.
 */
public final class NimarenaAdapter {
  private static final int LONGEST_MESSAGE = 300;
  private static final int MOST_FRAMES = 10;

  private final Method move;
  private final Object bot;
  private final Method setRules;
  private final List<Random> generators = defaultGenerators();

  private NimarenaAdapter(List<String> classes) throws ReflectiveOperationException {
    Class<?> type = findBot(classes);
    move = moves(type).get(0);
    move.setAccessible(true);
    bot = construct(type, Modifier.isStatic(move.getModifiers()));
    setRules = optional(type, "setRules", boolean.class, int.class);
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
    try {
      new NimarenaAdapter(Arrays.asList(args).subList(2, args.length))
          .serve(new BufferedReader(new InputStreamReader(in, "UTF-8")), out, args[1]);
    } catch (ReflectiveOperationException | LinkageError e) {
      fail(describe(e, "", args[1]));
    }
    Runtime.getRuntime().halt(0); // whatever threads the bot has started
  }

  private void serve(BufferedReader in, OutputStream out, String file)
      throws IOException, ReflectiveOperationException {
    String[] game = null; // started at its first position, where a failure can be reported
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      String[] words = line.split(" ");
      StringBuilder reply = new StringBuilder("\n");
      if (words[0].equals("position")) {
        try {
          if (game != null) {
            startGame(game);
            game = null;
          }
          answer(words, reply);
        } catch (InvocationTargetException e) {
          String why = describe(e, move.getDeclaringClass().getName(), file);
          reply.append("error ").append(words[1]).append(' ').append(why);
        }
      } else if (words[0].equals("nim")) {
        reply.append("name ").append(name());
      } else {
        game = words[0].equals("game") ? words : game;
        continue;
      }
      out.write(reply.append('\n').toString().getBytes(StandardCharsets.UTF_8));
    }
  }

  private void startGame(String[] words) throws ReflectiveOperationException {
    long seed = Long.parseLong(words[3]);
    for (Random generator : generators) {
      seed = seed * 0x9e3779b97f4a7c15L + 1;
      generator.setSeed(seed);
    }
    if (setRules != null) {
      int limit = (int) Math.min(Long.parseLong(words[2]), Integer.MAX_VALUE);
      setRules.invoke(bot, words[1].equals("normal"), limit);
    }
  }

  private void answer(String[] words, StringBuilder reply) throws ReflectiveOperationException {
    int[] state = new int[words.length - 2];
    for (int i = 0; i < state.length; i++) {
      state[i] = Integer.parseInt(words[i + 2]);
    }
    int[] next = (int[]) move.invoke(bot, (Object) state);
    reply.append("move ").append(words[1]);
    if (next == null) {
      reply.append(" null");
      return;
    }
    for (int size : next) {
      reply.append(' ').append(size);
    }
  }

  private String name() throws ReflectiveOperationException {
    for (String getter : new String[] {"getName", "name"}) {
      Method method = optional(bot == null ? move.getDeclaringClass() : bot.getClass(), getter);
      Object name = method == null ? null : method.invoke(bot);
      if (name != null) {
        return oneLine(name.toString());
      }
    }
    return "";
  }

  /** Returns a public method that can be called on the bot, or null. */
  private Method optional(Class<?> type, String name, Class<?>... parameters) {
    try {
      Method method = type.getMethod(name, parameters);
      method.setAccessible(true);
      return bot != null || Modifier.isStatic(method.getModifiers()) ? method : null;
    } catch (NoSuchMethodException e) {
      return null;
    }
  }

  private static Class<?> findBot(List<String> classes) throws ClassNotFoundException {
    String problem = "no bot found: a class needs a method public int[] move(int[] state)";
    for (String name : classes) {
      Class<?> type = Class.forName(name, false, NimarenaAdapter.class.getClassLoader());
      List<Method> moves = moves(type);
      if (moves.size() != 1 || !moves.get(0).getName().equals("move")) {
        refuseNearMiss(type);
      }
      if (moves.size() == 1) {
        return type;
      }
      if (moves.size() > 1) {
        problem = name + " has several public methods from int[] to int[]: name one of them move";
      }
    }
    fail(problem);
    return null;
  }

  /** Fails on a move of the wrong type, rather than play some other method in its place. */
  private static void refuseNearMiss(Class<?> type) {
    for (Method m : type.getDeclaredMethods()) {
      Class<?> state = m.getParameterCount() == 1 ? m.getParameterTypes()[0] : void.class;
      boolean fits = state == int[].class && m.getReturnType() == int[].class;
      if (m.getName().equals("move") && !fits && !state.isPrimitive()) {
        fail("found " + m + ", but it must be public int[] move(int[] state)");
      }
    }
  }

  /** Returns the method called move, or else all public ones of its shape. */
  private static List<Method> moves(Class<?> type) {
    List<Method> methods = new ArrayList<>(Arrays.asList(type.getMethods()));
    methods.addAll(Arrays.asList(type.getDeclaredMethods()));
    List<Method> found = new ArrayList<>();
    for (Method m : methods) {
      boolean callable =
          Modifier.isStatic(m.getModifiers()) || !Modifier.isAbstract(type.getModifiers());
      if (callable
          && m.getReturnType() == int[].class
          && Arrays.equals(m.getParameterTypes(), new Class<?>[] {int[].class})) {
        if (m.getName().equals("move")) {
          return Collections.singletonList(m);
        }
        if (Modifier.isPublic(m.getModifiers()) && !found.contains(m)) {
          found.add(m);
        }
      }
    }
    return found;
  }

  private static Object construct(Class<?> type, boolean optional)
      throws ReflectiveOperationException {
    if (Modifier.isAbstract(type.getModifiers())) {
      return null;
    }
    for (Class<?>[] parameters : new Class<?>[][] {{}, {String.class}}) {
      for (Constructor<?> constructor : type.getDeclaredConstructors()) {
        // A class of static methods may have a private constructor that only throws.
        boolean wanted = !optional || !Modifier.isPrivate(constructor.getModifiers());
        if (wanted && Arrays.equals(constructor.getParameterTypes(), parameters)) {
          constructor.setAccessible(true);
          return parameters.length == 0
              ? constructor.newInstance()
              : constructor.newInstance(type.getSimpleName());
        }
      }
    }
    if (!optional) {
      fail(type.getName() + " needs a constructor without parameters");
    }
    return null;
  }

  /** Returns the generators behind Math.random and Collections.shuffle, where the JDK allows. */
  private static List<Random> defaultGenerators() {
    Collections.shuffle(new ArrayList<Object>()); // which makes its generator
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
  private static String describe(Throwable thrown, String botClass, String file) {
    Throwable error = thrown;
    while (error.getCause() != null
        && (error instanceof InvocationTargetException
            || error instanceof ExceptionInInitializerError)) {
      error = error.getCause();
    }
    if (error instanceof OutOfMemoryError) {
      fail("java.lang.OutOfMemoryError: out of memory");
    }
    System.err.println(error);
    String where = "";
    int shown = 0;
    for (StackTraceElement frame : error.getStackTrace()) {
      if (frame.getClassName().matches("(javax?|jdk|sun)\\..*|NimarenaAdapter")) {
        continue;
      }
      // The bot's file was compiled under the name of its class.
      String source = frame.getClassName().equals(botClass) ? file : frame.getFileName();
      String place = " (" + source + ":" + frame.getLineNumber() + ")";
      where = where.isEmpty() ? place : where;
      System.err.println("  at " + frame.getClassName() + "." + frame.getMethodName() + place);
      if (++shown == MOST_FRAMES) {
        break;
      }
    }
    return oneLine(error.toString()) + where;
  }

  private static String oneLine(String text) {
    String start = text.substring(0, Math.min(text.length(), LONGEST_MESSAGE));
    return start.replace('\n', ' ').replace('\r', ' ');
  }

  private static void fail(String message) {
    System.err.println(message);
    Runtime.getRuntime().halt(1);
  }
}
