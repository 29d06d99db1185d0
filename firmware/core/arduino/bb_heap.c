/* First fit, from a list of the free blocks in the order of their addresses. */
#include "bb_heap.h"

#include "bb_interrupts.h"

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#define ALIGNMENT 8
#define HEADER offsetof (Block, next)
#define SMALLEST_BLOCK 16

/* A block's seal is its size mixed with one of these. */
#define USED 0xa110ca7eu
#define FREE 0xf4eeb10cu

typedef struct Block
{
  size_t size; /* with the header */
  size_t seal;
  struct Block *next; /* only in a free one; the caller's bytes start here */
} Block;

static Block *free_blocks;
static char *heap_start, *heap_end;
static size_t free_bytes, least_free_bytes;

static Block *
seal (void *place, size_t size, size_t kind)
{
  Block *block = place;

  block->size = size;
  block->seal = size ^ kind;
  return block;
}

static Block *
check (Block *block, size_t kind)
{
  if ((char *) block < heap_start || (char *) block >= heap_end
      || block->seal != (block->size ^ kind))
    bb_call (BB_CALL_STOP, BB_STOP_BAD_HEAP);
  return block;
}

static Block *
block_of (void *memory)
{
  return check ((Block *) ((char *) memory - HEADER), USED);
}

static Block *
after (Block *block)
{
  return (Block *) ((char *) block + block->size);
}

static void
merge_with_next (Block *block)
{
  if (after (block) != block->next)
    return;
  seal (block, block->size + block->next->size, FREE);
  block->next = block->next->next;
}

static void
give_back (Block *block)
{
  Block **place = &free_blocks;
  Block *before = NULL;

  for (; *place != NULL && *place < block; place = &before->next)
    before = check (*place, FREE);
  free_bytes += block->size;
  seal (block, block->size, FREE)->next = *place;
  *place = block;
  merge_with_next (block);
  if (before != NULL)
    merge_with_next (before);
}

/* Cuts a used block in two at @size, and returns the second. */
static Block *
split (Block *block, size_t size)
{
  size_t rest = block->size - size;

  return seal (after (seal (block, size, USED)), rest, USED);
}

static Block *
take (size_t size)
{
  for (Block **place = &free_blocks; *place != NULL; place = &(*place)->next)
    {
      Block *block = check (*place, FREE);

      if (block->size < size)
        continue;
      *place = block->next;
      free_bytes -= seal (block, block->size, USED)->size;
      if (block->size - size >= SMALLEST_BLOCK)
        give_back (split (block, size));
      if (free_bytes < least_free_bytes)
        least_free_bytes = free_bytes;
      return block;
    }
  return NULL;
}

void
bb_heap_init (char *start, char *end)
{
  heap_start = start;
  heap_end = end;
  if (end - start >= SMALLEST_BLOCK)
    give_back (seal (start, end - start, USED));
  least_free_bytes = free_bytes;
}

BbHeapFigures
bb_heap_figures (void)
{
  bool locked = bb_lock ();
  BbHeapFigures figures = { heap_end - heap_start, free_bytes, least_free_bytes };

  for (Block *block = free_blocks; block != NULL; block = block->next)
    if (check (block, FREE)->size - HEADER > figures.largest_block)
      figures.largest_block = block->size - HEADER;
  bb_unlock (locked);
  return figures;
}

bool
bb_heap_is_intact (void)
{
  bool locked = bb_lock ();
  Block *block = (Block *) heap_start;

  while ((char *) block < heap_end
         && (block->seal == (block->size ^ USED) || block->seal == (block->size ^ FREE)))
    block = after (block);
  bb_unlock (locked);
  return (char *) block == heap_end;
}

/* Not by way of malloc(), which the compiler would take with memset() for a call of calloc(). */
static void *
allocate (size_t size)
{
  bool locked;
  Block *block;

  if (size == 0 || size > BB_MAX_RAM_SIZE)
    return NULL;
  locked = bb_lock ();
  block = take ((HEADER + size + ALIGNMENT - 1) & -ALIGNMENT);
  bb_unlock (locked);
  return block != NULL ? &block->next : NULL;
}

void *
malloc (size_t size)
{
  return allocate (size);
}

void
free (void *memory)
{
  bool locked;
  Block *next;

  if (memory == NULL)
    return;
  locked = bb_lock ();
  next = after (block_of (memory));
  if ((char *) next < heap_end && next->seal != (next->size ^ USED))
    check (next, FREE);
  give_back (block_of (memory));
  bb_unlock (locked);
}

void *
calloc (size_t count, size_t size)
{
  void *memory = __builtin_mul_overflow (count, size, &size) ? NULL : allocate (size);

  return memory != NULL ? memset (memory, 0, size) : NULL;
}

size_t
malloc_usable_size (void *memory)
{
  return memory != NULL ? block_of (memory)->size - HEADER : 0;
}

void *
realloc (void *memory, size_t size)
{
  size_t room = malloc_usable_size (memory);
  void *moved;

  if (size <= room && size > room / 2)
    return memory;
  moved = allocate (size);
  if (moved == NULL && size > 0)
    return size <= room ? memory : NULL;
  memcpy (moved, memory, size < room ? size : room);
  free (memory);
  return moved;
}

void *
memalign (size_t alignment, size_t size)
{
  char *memory = (size | alignment) < BB_MAX_RAM_SIZE
                     ? allocate (size + alignment + 2 * SMALLEST_BLOCK)
                     : NULL;
  size_t skipped = SMALLEST_BLOCK + (-(uintptr_t) (memory + SMALLEST_BLOCK) & (alignment - 1));
  bool locked;

  if (memory == NULL || alignment <= ALIGNMENT)
    return memory;
  locked = bb_lock ();
  split (block_of (memory), skipped);
  give_back (block_of (memory));
  bb_unlock (locked);
  return memory + skipped;
}

void *
aligned_alloc (size_t alignment, size_t size)
{
  return memalign (alignment, size);
}

int
posix_memalign (void **memory, size_t alignment, size_t size)
{
  *memory = memalign (alignment, size);
  return *memory != NULL ? 0 : ENOMEM;
}
