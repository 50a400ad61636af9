package memorycap

// A plain `go build` links the C library wherever there is a C compiler. glibc then reserves 64 MiB of address
// space for each thread, which under `ulimit -v` leaves Go no heap, at times before main starts. A build without
// cgo leaves this file out and has no need of it.

/*
#include <malloc.h>

__attribute__((constructor)) static void share_one_arena(void) {
#ifdef M_ARENA_MAX
	mallopt(M_ARENA_MAX, 1);
#endif
}
*/
import "C"
