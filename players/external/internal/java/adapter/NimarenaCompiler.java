import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.Arrays;
import javax.tools.ToolProvider;

/**
 * Compiles one bot after another, because starting javac takes far longer than compiling a bot.
 *
 * <p>A request is one line, with NUL between its words. The first word is a file for the compiler's
 * messages, and the rest are its arguments. The reply is the exit status. Each request gets a new
 * compiler, which runs none of the code that it compiles.
 */
public final class NimarenaCompiler {
  private NimarenaCompiler() {}

  /** Answers requests until the input ends. */
  public static void main(String[] args) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      String[] words = line.split("\0");
      int status;
      try (OutputStream messages = new FileOutputStream(words[0])) {
        String[] arguments = Arrays.copyOfRange(words, 1, words.length);
        status = ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments);
      }
      System.out.println("status " + status);
    }
  }
}
