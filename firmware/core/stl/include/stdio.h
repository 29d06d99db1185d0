/* In C++, the real boards' C library has no such macros, and libraries use the names for their own
 * functions. */
#include_next <stdio.h>

#undef feof
#undef ferror
#undef getc
#undef getchar
#undef putc
#undef putchar
