package java

import (
	"fmt"
	"strings"
)

// callMethod is what the adapter calls in place of move.
const callMethod = "nimarenaCall"

// givenMethods define "given" for a call. They reach the adapter by reflection, because a class in
// a package cannot refer to the adapter's classes, which are in none.
const givenMethods = ` static <T> T given(T o, String field, Object value) throws java.lang.Exception {` +
	` ClassLoader.getSystemClassLoader().loadClass("NimarenaGiven")` +
	`.getMethod("give", Object.class, String.class, Object.class).invoke(null, o, field, value); return o; }` +
	` static <T> T given(Class<T> type, String field, Object value) throws java.lang.Exception {` +
	` given((Object) type, field, value); return null; }`

// withCalls returns the source with callMethod added to its first class, where a call can use even
// private names. The method goes on the line of the closing brace, so no line number changes.
//
// nimarenaRun has two overloads, so that a call compiles whether or not it returns a value.
func (f file) withCalls(calls []string, instance bool) string {
	if len(calls) == 0 || len(f.classes) == 0 || f.classes[0].end == 0 {
		return f.text
	}

	var b strings.Builder
	if f.compact {
		b.WriteString("\n") // the file may end in a comment
	}

	b.WriteString(";static Object nimarenaRun(java.util.concurrent.Callable<Object> c) throws java.lang.Exception")
	b.WriteString(" { return c.call(); }")
	b.WriteString(" static Object nimarenaRun(AutoCloseable c) throws java.lang.Exception { c.close(); return null; }")
	if strings.Contains(strings.Join(calls, " "), "given(") {
		b.WriteString(givenMethods)
	}
	if !instance {
		b.WriteString(" static")
	}

	b.WriteString(" Object " + callMethod + "(int nimarenaIndex, int[] piles, int n, int k, int[] takes)")
	b.WriteString(" throws java.lang.Exception {")
	for i, call := range calls {
		call = strings.TrimRight(strings.ReplaceAll(call, "\n", " "), "; ")
		if f.compact { // its class cannot be named, even in its own code
			call = strings.TrimPrefix(call, "new "+f.classes[0].name+"().")
			call = strings.TrimPrefix(call, f.classes[0].name+".")
		}
		fmt.Fprintf(&b, " if (nimarenaIndex == %d) return nimarenaRun(() -> %s);", i, call)
	}

	b.WriteString(" return null; }")
	end := f.classes[0].end
	return f.text[:end] + b.String() + f.text[end:]
}
