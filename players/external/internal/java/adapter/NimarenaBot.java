import java.io.File;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The bot's object and its methods. */
final class NimarenaBot {
  private final boolean isCall;
  private final Class<?> type;
  private final Method move;
  private final Object bot;
  private final Method setRules;

  /**
   * Finds and makes the bot. The shape is standard, call, or form for a move that may return
   * anything. A NoSuchMethodException says why there is no bot.
   */
  NimarenaBot(List<Class<?>> types, String shape) throws ReflectiveOperationException {
    isCall = shape.equals("call");
    if (isCall && !types.isEmpty()) {
      type = types.get(0);
      Class<?>[] parameters = {int.class, int[].class, int.class, int.class, int[].class};
      move = type.getDeclaredMethod("nimarenaCall", parameters);
    } else {
      type = findType(types, shape.equals("form"));
      move = moves(type, shape.equals("form")).get(0);
    }
    move.setAccessible(true);
    bot = isCall && isStatic() ? null : construct(type, isStatic());
    setRules = optional("setRules", boolean.class, int.class);
  }

  /** Returns a loader that shares none of the bot's classes with an earlier one. */
  static ClassLoader newLoader() throws IOException {
    List<URL> urls = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      urls.add(new File(entry).toURI().toURL());
    }
    ClassLoader platform = ClassLoader.getSystemClassLoader().getParent();
    return new URLClassLoader(urls.toArray(new URL[0]), platform);
  }

  boolean isStatic() {
    return Modifier.isStatic(move.getModifiers());
  }

  String called() {
    String owner = isStatic() ? type.getSimpleName() : "new " + type.getSimpleName() + "()";
    return owner + "." + move.getName() + "(piles)";
  }

  /** Returns the names of the bot's class and of all that it extends or implements. */
  String types() {
    StringBuilder names = new StringBuilder();
    addTypes(type, names);
    return names.toString();
  }

  private static void addTypes(Class<?> type, StringBuilder names) {
    if (type != null) {
      names.append(' ').append(type.getName()).append(' ').append(type.getSimpleName());
      addTypes(type.getSuperclass(), names);
      for (Class<?> implemented : type.getInterfaces()) {
        addTypes(implemented, names);
      }
    }
  }

  Object move(int call, int[] piles, int n, int k, int[] takes)
      throws ReflectiveOperationException {
    if (isCall) {
      return move.invoke(bot, call, piles, n, k, takes.clone());
    }
    return move.invoke(bot, (Object) piles);
  }

  void setRules(boolean normal, int maxTake, int[] takes) throws ReflectiveOperationException {
    if (setRules != null) {
      setRules.invoke(bot, normal, maxTake);
    }
    Method setTakes = takes.length == 0 ? null : optional("setTakes", int[].class);
    if (setTakes != null) {
      setTakes.invoke(bot, (Object) takes);
    }
  }

  /** Returns the method that hears results, or null. */
  Method listener() {
    return optional("gameOver", boolean.class, int[].class);
  }

  void gameOver(boolean won, int[] piles) throws ReflectiveOperationException {
    listener().invoke(bot, won, piles);
  }

  void close() throws ReflectiveOperationException {
    Method close = optional("close");
    if (close != null) {
      close.invoke(bot);
    }
  }

  String name() throws ReflectiveOperationException {
    for (String getter : new String[] {"getName", "name"}) {
      Method method = optional(getter);
      Object name = method == null ? null : method.invoke(bot);
      if (name != null) {
        return name.toString();
      }
    }
    return "";
  }

  /** Returns a public method that can be called on the bot, or null. */
  private Method optional(String name, Class<?>... parameters) {
    try {
      // A compact source file has no need to make its methods public.
      Method method =
          Boolean.getBoolean("nimarena.compact")
              ? type.getDeclaredMethod(name, parameters)
              : type.getMethod(name, parameters);
      method.setAccessible(true);
      return bot != null || Modifier.isStatic(method.getModifiers()) ? method : null;
    } catch (NoSuchMethodException e) {
      return null;
    }
  }

  private static Class<?> findType(List<Class<?>> types, boolean anyResult)
      throws NoSuchMethodException {
    String problem = "a class needs a method public int[] move(int[] state)";
    for (Class<?> type : types) {
      List<Method> moves = moves(type, anyResult);
      boolean named = moves.size() == 1 && moves.get(0).getName().equals("move");
      Method nearMiss = named ? null : nearMiss(type);
      if (nearMiss != null) {
        problem = "found " + nearMiss + ", but it must be public int[] move(int[] state)";
      } else if (moves.size() == 1) {
        return type;
      } else if (moves.size() > 1) {
        problem = type.getName() + " has several methods from int[] to int[]: call one move";
      }
    }
    throw new NoSuchMethodException(problem);
  }

  /** Returns a move of the wrong type, in whose place no other method should play. */
  private static Method nearMiss(Class<?> type) {
    for (Method m : type.getDeclaredMethods()) {
      Class<?> state = m.getParameterCount() == 1 ? m.getParameterTypes()[0] : void.class;
      boolean fits = state == int[].class && m.getReturnType() == int[].class;
      if (m.getName().equals("move") && !fits && !state.isPrimitive()) {
        return m;
      }
    }
    return null;
  }

  /** Returns the method called move, or else all public ones of its shape. */
  private static List<Method> moves(Class<?> type, boolean anyResult) {
    List<Method> methods = new ArrayList<>(Arrays.asList(type.getMethods()));
    methods.addAll(Arrays.asList(type.getDeclaredMethods()));
    List<Method> found = new ArrayList<>();
    for (Method m : methods) {
      boolean callable =
          Modifier.isStatic(m.getModifiers()) || !Modifier.isAbstract(type.getModifiers());
      if (!callable || !Arrays.equals(m.getParameterTypes(), new Class<?>[] {int[].class})) {
        continue;
      }
      boolean givesPiles = m.getReturnType() == int[].class;
      if (m.getName().equals("move") && (givesPiles || anyResult)) {
        return Collections.singletonList(m);
      }
      if (givesPiles && Modifier.isPublic(m.getModifiers()) && !found.contains(m)) {
        found.add(m);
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
      throw new NoSuchMethodException(type.getName() + " needs a constructor without parameters");
    }
    return null;
  }
}
