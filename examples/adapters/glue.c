/* An adapter for a C function that takes sticks from an array of piles:
 *
 *   nimarena check hw --adapter glue.c --build 'gcc -o bot glue.c turn.c' --run ./bot
 *
 * It speaks nimarena's line protocol. What the function prints does no harm.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PILES = 10000, LONGEST_LINE = 1 << 18 };

/* The student's function. */
void computerTurn(int heaps[], int count);

static void answer(void) {
  static int heaps[MOST_PILES];
  long request = atol(strtok(NULL, " "));
  int count = 0;
  for (char *word = strtok(NULL, " "); word != NULL && count < MOST_PILES; word = strtok(NULL, " ")) {
    heaps[count++] = atoi(word);
  }

  computerTurn(heaps, count);

  printf("\nmove %ld", request);
  for (int i = 0; i < count; i++) {
    printf(" %d", heaps[i]);
  }
  printf("\n");
}

int main(void) {
  static char line[LONGEST_LINE];
  while (fgets(line, sizeof line, stdin) != NULL) {
    const char *word = strtok(line, " ");
    if (strcmp(word, "nim") == 0) {
      printf("name\n");
    } else if (strcmp(word, "position") == 0) {
      answer();
    }
    fflush(stdout);
  }
  return 0;
}
