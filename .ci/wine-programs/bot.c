/* A bot for Windows that takes one stick from the first pile that has any. Its argument changes that:
 *
 *   hang    it starts a child at once, and does not answer a position
 *   parent  it starts a child at once, and plays
 *   crash   it exits when asked for a move
 *   child   it only sleeps
 *   alive   it only tells, by exit status 0, that some bot or child is running
 */
#ifdef _WIN32
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

enum { SLEEP_MS = 120000 };

/* Every bot and child holds this event, so it exists just as long as one of them does. */
static const char running[] = "nimarena-bot";

static void start_child(void) {
  char self[MAX_PATH];
  char line[] = "bot child";
  STARTUPINFOA startup = {.cb = sizeof startup};
  PROCESS_INFORMATION child;
  GetModuleFileNameA(NULL, self, sizeof self);
  HANDLE ready = CreateEventA(NULL, FALSE, FALSE, "nimarena-child-ready");
  if (!CreateProcessA(self, line, NULL, NULL, FALSE, DETACHED_PROCESS, NULL, NULL, &startup, &child)) {
    exit(4);
  }
  if (WaitForSingleObject(ready, SLEEP_MS) != WAIT_OBJECT_0) {
    exit(5);
  }
  fprintf(stderr, "the child runs\n");
  fflush(stderr);
}

static void answer(void) {
  printf("move %s", strtok(NULL, " \n"));
  int take = 1;
  for (char *word = strtok(NULL, " \n"); word != NULL; word = strtok(NULL, " \n")) {
    int size = atoi(word);
    if (size > 0) {
      size -= take;
      take = 0;
    }
    printf(" %d", size);
  }
  printf("\n");
}

int main(int argc, char **argv) {
  const char *mode = argc > 1 ? argv[1] : "";
  if (strcmp(mode, "alive") == 0) {
    return OpenEventA(SYNCHRONIZE, FALSE, running) != NULL ? 0 : 10;
  }
  CreateEventA(NULL, FALSE, FALSE, running);
  if (strcmp(mode, "child") == 0) {
    SetEvent(OpenEventA(EVENT_MODIFY_STATE, FALSE, "nimarena-child-ready"));
    Sleep(SLEEP_MS);
    return 0;
  }
  if (strcmp(mode, "parent") == 0 || strcmp(mode, "hang") == 0) {
    start_child();
  }

  char line[1000];
  while (fgets(line, sizeof line, stdin) != NULL) {
    const char *word = strtok(line, " \n");
    if (strcmp(word, "nim") == 0) {
      printf("name Exe\n");
    } else if (strcmp(word, "position") == 0) {
      if (strcmp(mode, "crash") == 0) {
        return 3;
      }
      if (strcmp(mode, "hang") == 0) {
        Sleep(SLEEP_MS);
      }
      answer();
    }
    fflush(stdout);
  }
  return 0;
}
#endif
