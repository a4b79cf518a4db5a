import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Writes a bot's answers and messages for the protocol. */
final class NimarenaText {
  private static final int MAX_MESSAGE_LENGTH = 300;

  private NimarenaText() {}

  static String oneLine(String text) {
    String start = text.substring(0, Math.min(text.length(), MAX_MESSAGE_LENGTH));
    return start.replace('\n', ' ').replace('\r', ' ');
  }

  /** Writes an answer as numbers. Any other value is written as words, which are not a move. */
  static void appendAnswer(Object answer, StringBuilder reply) {
    if (answer instanceof int[]) {
      for (int size : (int[]) answer) {
        reply.append(' ').append(size);
      }
      return;
    }
    if (answer == null) {
      reply.append(" null");
      return;
    }

    StringBuilder numbers = new StringBuilder();
    for (Object part : parts(answer)) {
      boolean whole = part instanceof Number && ((Number) part).doubleValue() % 1 == 0;
      if (!whole) {
        reply.append(" an object of the class ").append(answer.getClass().getSimpleName());
        return;
      }
      numbers.append(' ').append(((Number) part).longValue());
    }
    reply.append(numbers);
  }

  /** Returns the items of a list, or the two parts of a pair. Any other answer is one part. */
  private static List<Object> parts(Object answer) {
    List<Object> parts = new ArrayList<>();
    if (answer instanceof Collection) {
      parts.addAll((Collection<?>) answer);
    } else if (answer instanceof Map.Entry) {
      parts.add(((Map.Entry<?, ?>) answer).getKey());
      parts.add(((Map.Entry<?, ?>) answer).getValue());
    } else if (answer instanceof Map && ((Map<?, ?>) answer).size() == 1) {
      return parts(((Map<?, ?>) answer).entrySet().iterator().next());
    } else if (answer.getClass().isArray()) {
      for (int i = 0; i < Array.getLength(answer); i++) {
        parts.add(Array.get(answer, i));
      }
    } else {
      parts = answer instanceof Number ? parts : fields(answer);
      if (parts.size() != 2) {
        parts.clear();
        parts.add(answer);
      }
    }
    return parts;
  }

  private static List<Object> fields(Object answer) {
    List<Object> values = new ArrayList<>();
    for (Field field : answer.getClass().getDeclaredFields()) {
      if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) {
        continue;
      }
      try {
        field.setAccessible(true);
        values.add(field.get(answer));
      } catch (ReflectiveOperationException | RuntimeException e) {
        values.add(null); // the JDK hides this field, so it is not a number of the bot's
      }
    }
    return values;
  }
}
