/* A stand-in for the DLL that Wine 8 lacks. Go needs only this function of it. */
#include <stddef.h>

/* RtlGenRandom, by the name under which advapi32.dll has it. */
unsigned char SystemFunction036(void *buffer, unsigned long size);

int ProcessPrng(unsigned char *buffer, size_t size) {
  const size_t most = 1 << 20;
  while (size > 0) {
    size_t part = size < most ? size : most;
    if (!SystemFunction036(buffer, (unsigned long)part)) {
      return 0;
    }
    buffer += part;
    size -= part;
  }
  return 1;
}
