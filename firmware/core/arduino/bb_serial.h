/* Sending on a UART. A task sleeps while there is no room; a handler spins. */
#pragma once

#include "bb_tasks.h"

#ifdef __cplusplus
extern "C"
{
#endif

  /* For how many microseconds it sleeps at a time; 0 for the usual. */
  extern uint32_t bb_serial_naps[BB_N_UARTS];

  void bb_serial_write (unsigned port, const void *bytes, size_t size);
  void bb_serial_flush (unsigned port);

#ifdef __cplusplus
}
#endif
