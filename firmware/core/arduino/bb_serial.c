#include "bb_serial.h"

/* Microseconds; a small part of the time that the FIFO lasts at usual speeds. */
#define NAP 500

static BbClaim claims[BB_N_UARTS];
uint32_t bb_serial_naps[BB_N_UARTS];

static void
nap (unsigned port)
{
  if (!bb_in_interrupt ())
    bb_wait (NULL, bb_now () + (bb_serial_naps[port] ?: NAP));
}

void
bb_serial_write (unsigned port, const void *bytes, size_t size)
{
  const char *next = bytes;
  const char *end = next + size;

  bb_claim (&claims[port]);
  while ((next += bb_call (BB_CALL_UART_WRITE, port, next, end - next)) != end)
    nap (port);
  bb_unclaim (&claims[port]);
}

/* The last byte is waited for exactly: RS-485 drivers turn the line round after this. */
void
bb_serial_flush (unsigned port)
{
  for (int unsent; (unsent = bb_call (BB_CALL_UART_UNSENT, port)) > 0;)
    if (unsent > BB_UART_FIFO / 2)
      nap (port);
}
