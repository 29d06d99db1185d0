/* There is one heap, and no PSRAM. */
#pragma once

#include "bb_heap.h"

#include <stdint.h>
#include <stdlib.h>

#define MALLOC_CAP_32BIT 0x0002
#define MALLOC_CAP_8BIT 0x0004
#define MALLOC_CAP_DMA 0x0008
#define MALLOC_CAP_SPIRAM 0x0400
#define MALLOC_CAP_INTERNAL 0x0800
#define MALLOC_CAP_DEFAULT 0x1000

#define BB_IF_INTERNAL(caps, value) (MALLOC_CAP_SPIRAM & (caps) ? 0 : (value))

static inline void *
heap_caps_malloc (size_t size, uint32_t caps)
{
  return BB_IF_INTERNAL (caps, malloc (size));
}

static inline void *
heap_caps_calloc (size_t count, size_t size, uint32_t caps)
{
  return BB_IF_INTERNAL (caps, calloc (count, size));
}

static inline void *
heap_caps_realloc (void *block, size_t size, uint32_t caps)
{
  return BB_IF_INTERNAL (caps, realloc (block, size));
}

static inline void *
heap_caps_aligned_alloc (size_t alignment, size_t size, uint32_t caps)
{
  return BB_IF_INTERNAL (caps, aligned_alloc (alignment, size));
}

#define heap_caps_free free
#define heap_caps_check_integrity_all(prints) bb_heap_is_intact ()
#define heap_caps_get_total_size(caps) BB_IF_INTERNAL (caps, bb_heap_figures ().size)
#define heap_caps_get_free_size(caps) BB_IF_INTERNAL (caps, bb_heap_figures ().free)
#define heap_caps_get_minimum_free_size(caps) BB_IF_INTERNAL (caps, bb_heap_figures ().least_free)
#define heap_caps_get_largest_free_block(caps)                                                     \
  BB_IF_INTERNAL (caps, bb_heap_figures ().largest_block)

typedef struct multi_heap_info_t
{
  size_t total_free_bytes, total_allocated_bytes, largest_free_block, minimum_free_bytes;
} multi_heap_info_t;

static inline void
heap_caps_get_info (multi_heap_info_t *info, uint32_t caps)
{
  info->total_free_bytes = heap_caps_get_free_size (caps);
  info->total_allocated_bytes = heap_caps_get_total_size (caps) - info->total_free_bytes;
  info->largest_free_block = heap_caps_get_largest_free_block (caps);
  info->minimum_free_bytes = heap_caps_get_minimum_free_size (caps);
}
