/* The firmware coasts through the rounds of a waiting loop: it stays at the start of one while
 * events fire, and catches up only when one of them concerns it or the rounds have run out. */
#pragma once

#include "sim/rv32/bb-rv32-machine.h"

/* The questions are those of the round of @loop that has just ended, and so many more @rounds are
 * certain to go the same way if their answers do. */
void bb_rv32_coast_begin (BbRv32 *rv, BbRv32Loop loop, guint64 rounds);

/* After an event. Returns whether it coasts on to the next. */
gboolean bb_rv32_coast_on (BbRv32 *rv);
