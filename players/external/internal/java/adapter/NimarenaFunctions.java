import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Lists the methods that could be called in place of a standard move. */
final class NimarenaFunctions {
  private static final String AS_LIST =
      "new java.util.ArrayList<>(java.util.Arrays.asList("
          + "java.util.Arrays.stream(%s).boxed().toArray(Integer[]::new)))";

  private NimarenaFunctions() {}

  /** Adds a line for each. A call is compiled into the first class, so sees what that sees. */
  static void list(List<Class<?>> types, StringBuilder reply) {
    List<String> lines = new ArrayList<>();
    for (Class<?> type : types) {
      boolean first = type == types.get(0);
      addMethods(type, first, lines);
      for (Class<?> nested : type.getDeclaredClasses()) {
        if (first && Modifier.isStatic(nested.getModifiers())) {
          addMethods(nested, true, lines);
        }
      }
    }
    Collections.sort(lines); // reflection promises no order
    for (String line : lines) {
      reply.append("nimarena function ").append(line).append('\n');
    }
  }

  private static void addMethods(Class<?> type, boolean seesPrivate, List<String> lines) {
    String name = shortName(type);
    boolean canBeMade = !Modifier.isAbstract(type.getModifiers()) && !type.isEnum();
    for (Method method : type.getDeclaredMethods()) {
      if (!isVisible(method, seesPrivate) || method.getName().equals("main")) {
        continue;
      }
      if (Modifier.isStatic(method.getModifiers())) {
        lines.add(describe(name + "." + method.getName(), method) + "}");
        continue;
      }
      for (Constructor<?> constructor : type.getDeclaredConstructors()) {
        if (canBeMade && isVisible(constructor, seesPrivate)) {
          String owner = describe("new " + name, constructor) + "}";
          lines.add(describe(method.getName(), method) + ",\"owner\":" + owner + "}");
        }
      }
    }
  }

  private static boolean isVisible(Executable code, boolean seesPrivate) {
    return !code.isSynthetic()
        && !code.getName().startsWith("nimarena")
        && (seesPrivate || !Modifier.isPrivate(code.getModifiers()));
  }

  private static String shortName(Class<?> type) {
    Class<?> outer = type.getDeclaringClass();
    return (outer == null ? "" : shortName(outer) + ".") + type.getSimpleName();
  }

  /** Returns a JSON object that is still open. */
  private static String describe(String name, Executable code) {
    List<String> params = new ArrayList<>();
    for (Parameter parameter : code.getParameters()) {
      String[] how = kindAndWrap(parameter);
      params.add(
          String.format(
              "{\"name\":\"%s\",\"kind\":\"%s\",\"wrap\":\"%s\"}",
              parameter.getType().getSimpleName(), how[0], how[1]));
    }
    return "{\"name\":\"" + name + "\",\"params\":[" + String.join(",", params) + "]";
  }

  private static String[] kindAndWrap(Parameter parameter) {
    Class<?> type = parameter.getType();
    String generic = parameter.getParameterizedType().getTypeName();
    if (type == int.class || type == long.class || type == Integer.class) {
      return new String[] {"int", ""};
    } else if (type == int[].class) {
      return new String[] {"list", ""};
    } else if (generic.matches("java.util.(Array)?List<java.lang.Integer>")) {
      return new String[] {"list", AS_LIST};
    } else if (type == boolean.class) {
      return new String[] {"bool", ""};
    } else if (type == String.class) {
      return new String[] {"text", ""};
    } else if (type.isPrimitive()) {
      return new String[] {"other", ""};
    }
    boolean own = type.getClassLoader() != null && !Modifier.isAbstract(type.getModifiers());
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      List<Class<?>> takes = Arrays.asList(constructor.getParameterTypes());
      if (own && isVisible(constructor, false) && takes.size() == 1) {
        String wrap = "new " + type.getCanonicalName() + "(%s)";
        if (takes.get(0) == int[].class || takes.get(0) == int.class) {
          return new String[] {takes.get(0) == int.class ? "int" : "list", wrap};
        }
      }
    }
    return new String[] {"object", "(" + type.getCanonicalName() + ") %s"};
  }
}
