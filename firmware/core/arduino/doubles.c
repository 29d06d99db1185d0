/* What the compiler calls for arithmetic on doubles. The simulator does each in one instruction. */
#include "bb_host.h"

#define ROUTINE(name, before, operation, after)                                                    \
  __attribute__ ((naked, weak)) void name##_routine (void) __asm__(#name);                         \
  void name##_routine (void)                                                                       \
  {                                                                                                \
    __asm__(before "; .word %0; " after "; ret" : : "i"(BB_DOUBLE_INSTRUCTION (operation)));       \
  }
#define PLAIN(name, operation) ROUTINE (name, "", operation, "")

PLAIN (__adddf3, BB_DOUBLE_ADD)
PLAIN (__subdf3, BB_DOUBLE_SUBTRACT)
PLAIN (__muldf3, BB_DOUBLE_MULTIPLY)
PLAIN (__divdf3, BB_DOUBLE_DIVIDE)
PLAIN (sqrt, BB_DOUBLE_SQUARE_ROOT)
PLAIN (__floatsidf, BB_DOUBLE_FROM_INT32)
PLAIN (__floatunsidf, BB_DOUBLE_FROM_UINT32)
PLAIN (__floatdidf, BB_DOUBLE_FROM_INT64)
PLAIN (__floatundidf, BB_DOUBLE_FROM_UINT64)
PLAIN (__fixdfsi, BB_DOUBLE_TO_INT32)
PLAIN (__fixunsdfsi, BB_DOUBLE_TO_UINT32)
PLAIN (__fixdfdi, BB_DOUBLE_TO_INT64)
PLAIN (__fixunsdfdi, BB_DOUBLE_TO_UINT64)
ROUTINE (__extendsfdf2, "fmv.x.w a0, fa0", BB_DOUBLE_FROM_FLOAT, "")
ROUTINE (__truncdfsf2, "", BB_DOUBLE_TO_FLOAT, "fmv.w.x fa0, a0")
PLAIN (__eqdf2, BB_DOUBLE_COMPARE)
PLAIN (__nedf2, BB_DOUBLE_COMPARE)
PLAIN (__ltdf2, BB_DOUBLE_COMPARE)
PLAIN (__ledf2, BB_DOUBLE_COMPARE)
ROUTINE (__unorddf2, "", BB_DOUBLE_COMPARE, "addi a0, a0, -2; seqz a0, a0")

/* These two want a negative result for a NaN: 2 becomes -2. */
ROUTINE (__gtdf2, "", BB_DOUBLE_COMPARE, "slli a0, a0, 30; srai a0, a0, 30")
ROUTINE (__gedf2, "", BB_DOUBLE_COMPARE, "slli a0, a0, 30; srai a0, a0, 30")
