import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Lists the methods and constructors of a bot, in the form that nimarena reads. */
final class NimarenaFunctions {
  private static final String AS_LIST =
      "new java.util.ArrayList<>(java.util.Arrays.asList("
          + "java.util.Arrays.stream(%s).boxed().toArray(Integer[]::new)))";

  private final Set<String> lines = new TreeSet<>(); // sorted, since reflection has no order
  private final List<Class<?>> listed = new ArrayList<>();
  private final Class<?> first;

  private NimarenaFunctions(Class<?> first) {
    this.first = first;
  }

  /**
   * Adds a line to the reply for each method and constructor that a call could use. Calls are
   * compiled into the first class, so they can use whatever that class can.
   */
  static void list(List<Class<?>> types, StringBuilder reply) {
    if (types.isEmpty()) {
      return;
    }
    NimarenaFunctions found = new NimarenaFunctions(types.get(0));
    for (Class<?> type : types) {
      found.addMethods(type);
    }
    for (Class<?> nested : types.get(0).getDeclaredClasses()) {
      found.addMethods(nested);
    }

    for (String line : found.lines) {
      reply.append("nimarena function {").append(line).append("}\n");
    }
  }

  private void addMethods(Class<?> type) {
    List<Method> methods = new ArrayList<>(Arrays.asList(type.getMethods()));
    methods.addAll(Arrays.asList(type.getDeclaredMethods()));
    for (Method method : methods) {
      boolean isMove = method.getName().equals("move");
      boolean isWanted = isMove || isVisible(method);
      if (!isOwn(method.getDeclaringClass()) || !isWanted) {
        continue;
      }

      boolean isTop = type.getDeclaringClass() == null;
      String json =
          text("class", shortName(type))
              + text("ref", isTop ? type.getName() + " " + method.getName() : "")
              + text("gives", method.getReturnType() == int[].class ? "list" : "other")
              + "\"exported\":" + (type == first)
              + ",\"public\":" + Modifier.isPublic(method.getModifiers()) + ",";
      if (Modifier.isStatic(method.getModifiers())) {
        json += text("holder", shortName(type) + ".class") + fields(type, true);
        lines.add(json + describe(shortName(type) + "." + method.getName(), method));
        continue;
      }
      for (String owner : constructors(type)) {
        lines.add(json + "\"owner\":{" + owner + "}," + describe(method.getName(), method));
      }
    }
  }

  /** Returns the JSON members of each constructor that a call could use. */
  private List<String> constructors(Class<?> type) {
    boolean needsOuter = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
    List<String> found = new ArrayList<>();
    if (Modifier.isAbstract(type.getModifiers()) || type.isEnum() || needsOuter) {
      return found;
    }

    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      if (isVisible(constructor)) {
        String json = text("class", shortName(type)) + fields(type, false);
        found.add(json + describe("new " + nameOf(type), constructor));
      }
    }
    return found;
  }

  /** Returns the JSON member that lists the fields in which a position could be put. */
  private String fields(Class<?> type, boolean onlyStatic) {
    List<String> found = new ArrayList<>();
    for (Class<?> base = type; base != null && isOwn(base); base = base.getSuperclass()) {
      for (Field field : base.getDeclaredFields()) {
        boolean isStatic = Modifier.isStatic(field.getModifiers());
        boolean canBeSet = isStatic ? !Modifier.isFinal(field.getModifiers()) : !onlyStatic;
        if (canBeSet && !field.isSynthetic()) {
          found.add(variable(field.getName(), field.getType(), field.getGenericType()));
        }
      }
    }
    return "\"fields\":[" + String.join(",", found) + "],";
  }

  /** Reports whether a class is the bot's or the course's, rather than the JDK's. */
  private static boolean isOwn(Class<?> type) {
    return type.getClassLoader() == NimarenaFunctions.class.getClassLoader();
  }

  /** Reports whether code in the first class can call a method or a constructor. */
  private boolean isVisible(Executable code) {
    Class<?> type = code.getDeclaringClass();
    if (code.isSynthetic() || code.getName().matches("nimarena.*|main")) {
      return false;
    } else if (type == first || type.getDeclaringClass() == first) {
      return true;
    } else if (type.getPackage() == first.getPackage()) {
      return !Modifier.isPrivate(code.getModifiers());
    }
    return Modifier.isPublic(code.getModifiers());
  }

  private static String shortName(Class<?> type) {
    Class<?> outer = type.getDeclaringClass();
    return (outer == null ? "" : shortName(outer) + ".") + type.getSimpleName();
  }

  private String nameOf(Class<?> type) {
    return type.getPackage() == first.getPackage() ? shortName(type) : type.getCanonicalName();
  }

  /** Returns a function's name and parameters, and lists the constructors of what it takes. */
  private String describe(String name, Executable code) {
    List<String> params = new ArrayList<>();
    for (Parameter parameter : code.getParameters()) {
      Class<?> type = parameter.getType();
      params.add(variable(parameter.getName(), type, parameter.getParameterizedType()));
      if (isOwn(type) && !listed.contains(type)) {
        listed.add(type);
        for (String constructor : constructors(type)) {
          lines.add("\"makes\":true," + constructor);
        }
      }
    }
    return text("name", name) + "\"params\":[" + String.join(",", params) + "]";
  }

  /** Returns the JSON object for a parameter or a field. */
  private static String variable(String name, Class<?> type, Type generic) {
    String kind = type.isPrimitive() ? "other" : "object";
    String wrap = "(" + type.getCanonicalName() + ") %s";
    if (type == int.class || type == long.class || type == Integer.class) {
      kind = "int";
    } else if (type == int[].class) {
      kind = "list";
      wrap = "";
    } else if (generic.getTypeName().matches("java.util.(Array)?List<java.lang.Integer>")) {
      kind = "list";
      wrap = AS_LIST;
    } else if (type == boolean.class) {
      kind = "bool";
    } else if (type == String.class) {
      kind = "text";
    }

    String json = text("kind", kind) + text("wrap", wrap) + text("class", shortName(type));
    return "{" + json + "\"name\":\"" + name + "\"}";
  }

  /** Returns a member of a JSON object, and a comma. No name in Java needs an escape. */
  private static String text(String key, String value) {
    return "\"" + key + "\":\"" + value + "\",";
  }
}
