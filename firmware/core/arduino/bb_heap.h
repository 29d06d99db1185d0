/* The heap behind malloc(). */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C"
{
#endif

  /* In bytes. */
  typedef struct
  {
    size_t size, free, least_free, largest_block;
  } BbHeapFigures;

  /* For start-up. Both are multiples of 8. */
  void bb_heap_init (char *start, char *end);

  BbHeapFigures bb_heap_figures (void);

  /* Whether no block has been overrun into the next. */
  bool bb_heap_is_intact (void);

#ifdef __cplusplus
}
#endif
