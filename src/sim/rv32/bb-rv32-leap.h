/* Leaves out rounds of a loop that counts, or that reads a clock which changes all the time. */
#pragma once

#include "sim/rv32/bb-rv32-tape.h"

/* A leap costs about as much as running these. */
#define BB_RV32_ROUNDS_PER_LEAP 12

/* @tape holds the round that has just ended, which took @period. Returns how many more are certain
 * to go the same way. */
guint32 bb_rv32_leap_plan (BbRv32 *rv, BbRv32Tape *tape, BbTime period);

/* Does so many of those at once, or none if they are too few. */
void bb_rv32_leap (BbRv32 *rv, guint32 rounds);
