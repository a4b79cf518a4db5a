import java.io.File;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Holds the bot's object, and calls its methods by reflection. */
final class NimarenaBot {
  private final boolean isCall;
  private final Class<?> type;
  private final Method move;
  private final Object bot;
  private final Method setRules;

  private NimarenaBot(Class<?> type, Method move, boolean isCall)
      throws ReflectiveOperationException {
    this.type = type;
    this.move = move;
    this.isCall = isCall;
    move.setAccessible(true);
    bot = isCall && isStatic() ? null : construct(type, isStatic());
    setRules = optional("setRules", boolean.class, int.class);
  }

  /**
   * Creates a bot whose moves are the calls that nimarena added to its first class. If that is not
   * possible, it throws a NoSuchMethodException whose message is for the user.
   */
  static NimarenaBot forCalls(List<Class<?>> types) throws ReflectiveOperationException {
    if (types.isEmpty()) {
      throw new NoSuchMethodException("the file has no class");
    }
    Class<?>[] parameters = {int.class, int[].class, int.class, int.class, int[].class};
    Class<?> type = types.get(0);
    return new NimarenaBot(type, type.getDeclaredMethod("nimarenaCall", parameters), true);
  }

  /** Creates a bot whose move is a method that takes the piles. */
  static NimarenaBot of(ClassLoader loader, String owner, String name)
      throws ReflectiveOperationException {
    Class<?> type = Class.forName(owner, false, loader);
    try {
      return new NimarenaBot(type, type.getMethod(name, int[].class), false);
    } catch (NoSuchMethodException notPublic) {
      return new NimarenaBot(type, type.getDeclaredMethod(name, int[].class), false);
    }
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

  /** Returns the method that receives results, or null. */
  Method listener() {
    return optional("gameOver", boolean.class, int[].class);
  }

  void gameOver(boolean won, int[] piles) throws ReflectiveOperationException {
    listener().invoke(bot, won, piles);
  }

  /** Returns the method in which the bot may save, or null. */
  Method closer() {
    return optional("close");
  }

  void close() throws ReflectiveOperationException {
    Method close = closer();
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

  /** Creates an object. If no constructor fits, it returns null if optional, or else throws. */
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
      throw new NoSuchMethodException(
          "nimarena could not create " + type.getName() + ". Add a constructor with no parameters");
    }
    return null;
  }
}
