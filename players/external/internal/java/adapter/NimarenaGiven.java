import java.lang.reflect.Field;

/** Puts the position in a field for a call, and reads it back afterwards. */
public final class NimarenaGiven {
  private static Object owner;
  private static Field field;

  private NimarenaGiven() {}

  /** Sets a field of an object, or a static one of a class. */
  public static void give(Object target, String name, Object value)
      throws ReflectiveOperationException {
    Class<?> type = target instanceof Class ? (Class<?>) target : target.getClass();
    for (; type != null; type = type.getSuperclass()) {
      for (Field declared : type.getDeclaredFields()) {
        if (declared.getName().equals(name)) {
          declared.setAccessible(true);
          declared.set(target, value);
          owner = target;
          field = declared;
          return;
        }
      }
    }
    throw new NoSuchFieldException(name);
  }

  /** Returns what the field holds now, or else the piles, and forgets the field. */
  static Object takeBack(int[] piles) throws IllegalAccessException {
    Object after = field == null ? piles : field.get(owner);
    field = null;
    return after;
  }
}
