import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.Arrays;
import javax.tools.ToolProvider;

/**
 * Compiles one bot after another, since starting javac takes far longer than compiling a bot. A
 * request is a line of words with NUL between them: a file for the messages, then the arguments.
 * The reply is the exit status. Each request gets a new compiler, which runs none of its input.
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
