/* What the units of the 32-bit core build on. A unit is one file, with its state and its table of
 * host calls. All that the firmware hands over is untrusted. */
#pragma once

#include "sim/bb-core.h"
#include "sim/rv32/bb-rv32-cpu.h"

typedef struct _BbRv32 BbRv32;

/* The first member of a unit's state, which starts as zeros. */
typedef struct
{
  BbRv32 *rv;
} BbRv32Unit;

typedef guint64 (*BbRv32CallFunc) (gpointer unit, const guint32 *args);

typedef struct
{
  BbRv32CallFunc func;

  /* It may be part of a waiting loop that is skipped. Its result must then stay the same until the
   * next event, unless it is that of bb_rv32_read_clock(). It changes nothing and leaves memory
   * alone unless it has asked bb_rv32_may_act(). */
  gboolean polls;

  gboolean is_inner; /* it polls, and concerns only the processor */
} BbRv32Call;

#define BB_RV32_N_ARGUMENTS 6
#define BB_RV32_CALL(number) [(number) % 256]

/* Any function may be NULL. */
typedef struct
{
  gsize size;
  const BbRv32Call *calls;
  guint n_calls;
  void (*init) (gpointer unit);  /* before the nets start; earlier units are there */
  void (*reset) (gpointer unit); /* at every start of the chip: cancel events, let go of pins */
  void (*finalize) (gpointer unit);
} BbRv32UnitOps;

/* By BB_UNIT_…. */
extern const BbRv32UnitOps *const bb_rv32_units[BB_N_UNITS];

typedef enum
{
  BB_RV32_RUNNING,
  BB_RV32_WAITING, /* in a call that is made again after each event */
  BB_RV32_IN_RESET,
  BB_RV32_STOPPED,
  BB_RV32_HALTED, /* at a trap */
} BbRv32State;

/* A clock that the firmware can read. It has counted @offset ticks at @origin, and shows that count
 * × @times ÷ @per. */
typedef struct
{
  BbTime origin, tick;
  guint32 times, per;
  guint64 offset;
} BbRv32Dial;

typedef struct
{
  BbRv32Dial dial;
  BbTime when;
} BbRv32Reading;

/* What the firmware did while it was run on trial, to see whether it is only waiting. */
typedef struct
{
  gboolean is_on;
  gboolean is_rehearsal; /* its calls are made again, and not by the firmware */
  gboolean is_replay;    /* it runs, and its calls are not made */
  gboolean wants_to_act;
  gboolean read_finely; /* a clock that changes more often than millis() */
  BbTime steady_until;  /* when the first of the other clocks that it read changes */
  BbRv32Dial dial;      /* that it read last */
} BbRv32Trial;

/* A call or an access to a register, on trial. */
typedef struct
{
  BbRv32CallFunc func;
  gpointer unit;
  guint32 args[BB_RV32_N_ARGUMENTS];
  guint64 answer;
  BbTime spent;
  BbRv32Reading reading; /* with a tick of 0 unless the answer is a clock's */
} BbRv32Question;

#define BB_RV32_MOST_QUESTIONS 256

typedef struct
{
  guint count; /* may be more than the list holds */
  guint n_replayed;
  BbRv32Question list[BB_RV32_MOST_QUESTIONS];
} BbRv32Questions;

typedef struct
{
  BbTime period;    /* or 0 */
  gboolean drifts;  /* it is skipped by leaps */
  gboolean settles; /* some rounds leave all as it was */
} BbRv32Loop;

typedef struct
{
  gboolean is_on;
  BbRv32Loop loop;
  BbTime end; /* of the last round that is certain */
} BbRv32Coast;

typedef struct _BbRv32Tape BbRv32Tape;
typedef struct _BbRv32Forecast BbRv32Forecast;

typedef struct
{
  BbTime next_try;
  BbTime gap; /* from a try that fails to the next */
  BbTime busy_since;
  BbRv32Loop loop;      /* the last that was found */
  guint settlings_left; /* before a leap is tried on a loop that needs none */
  BbRv32Coast coast;
  BbRv32Questions questions; /* of the last round on trial */

  /* NULL until a loop drifts. */
  BbRv32Tape *tape;
  BbRv32Forecast *forecast;
} BbRv32Skipper;

struct _BbRv32
{
  BbCore core;
  BbCoreSetup setup;
  BbImageHeader header;
  BbRv32Cpu cpu;
  BbRv32State state;
  gconstpointer awaited; /* while it is waiting: the one thing that can end that, or NULL */
  gpointer units[BB_N_UNITS];

  guint32 context, handler; /* addresses of BbContext, or 0 */
  guint64 pending[BB_N_IRQS / 64];
  guint n_pending;

  BbTime booted;
  guint32 reset_reason;
  guint restarts;
  gboolean is_asleep;
  BbPin *reset_pin;

  BbRv32Trial trial;
  BbRv32Skipper skipper;
  gboolean is_mid_block; /* it has left the interpreter at a trap */
};

void bb_rv32_coast_catch_up (BbRv32 *rv);

/* While the firmware waits in a loop, its registers and memory lag behind the clock. An event calls
 * this before it uses either. */
static inline void
bb_rv32_catch_up (BbRv32 *rv)
{
  if (rv->skipper.coast.is_on)
    bb_rv32_coast_catch_up (rv);
}

/* The firmware's memory. A range that it has no right to stops the run, and gives NULL. The
 * pointers stay good for as long as the core; see bb_rv32_catch_up(). */
const guint8 *bb_rv32_readable (BbRv32 *rv, guint32 address, guint32 size);
guint8 *bb_rv32_writable (BbRv32 *rv, guint32 address, guint32 size);

/* The same for a string, as valid UTF-8 and cut short if it is very long. */
char *bb_rv32_dup_string (BbRv32 *rv, guint32 address);

/* Returns @is_valid, having stopped the run if not. For what our own core never asks. */
gboolean bb_rv32_require (BbRv32 *rv, gboolean is_valid);

void bb_rv32_crash (BbRv32 *rv, const char *format, ...) G_GNUC_PRINTF (2, 3);
void bb_rv32_unsupported (BbRv32 *rv, const char *feature);

/* For a call that polls. If it is FALSE, return at once: the call will be made again. */
static inline gboolean
bb_rv32_may_act (BbRv32 *rv)
{
  rv->trial.wants_to_act = rv->trial.is_on;
  return !rv->trial.is_on;
}

static inline guint64
bb_rv32_dial_ticks (const BbRv32Dial *dial, BbTime when)
{
  return dial->offset + (when - dial->origin) / dial->tick;
}

static inline guint64
bb_rv32_dial_show (const BbRv32Dial *dial, BbTime when)
{
  return bb_rv32_dial_ticks (dial, when) * dial->times / dial->per;
}

/* The only way for a call that polls to tell the time. */
G_ALWAYS_INLINE static inline guint64
bb_rv32_read_clock (BbRv32 *rv, BbRv32Dial dial)
{
  BbTime now = rv->setup.clock->now;

  rv->trial.dial = dial;
  if (rv->trial.is_rehearsal)
    return 0;
  if (rv->trial.is_on)
    {
      BbTime ticks_left = dial.per - (BbTime) (bb_rv32_dial_ticks (&dial, now) % dial.per);
      BbTime changes = now - (now - dial.origin) % dial.tick + ticks_left * dial.tick;

      rv->trial.steady_until = MIN (rv->trial.steady_until, changes);
      rv->trial.read_finely |= dial.times > 1 || dial.tick * dial.per < BB_MILLISECOND;
    }
  return bb_rv32_dial_show (&dial, now);
}

/* Has the call made again after the next event, with interrupts served meanwhile. Returns 0. */
guint64 bb_rv32_wait (BbRv32 *rv);

/* The function of an event that is only there to end such a wait. */
void bb_rv32_wake (gpointer data);

/* Charges what the real chip would spend on the call. Interrupts wait, so keep it short. */
static inline void
bb_rv32_spend (BbRv32 *rv, BbTime time)
{
  rv->cpu.time += time;
}

void bb_rv32_raise (BbRv32 *rv, guint irq);
void bb_rv32_withdraw (BbRv32 *rv, guint irq);

static inline gboolean
bb_rv32_is_interrupted (const BbRv32 *rv)
{
  return rv->n_pending > 0 && !rv->cpu.regs.masked && rv->handler != 0;
}

/* Saves the registers in the running context and loads those of the one at @address. */
void bb_rv32_switch (BbRv32 *rv, guint32 address);

void bb_rv32_reset (BbRv32 *rv, guint32 reason);

/* The same for all but the processor and the time. */
void bb_rv32_reset_units (BbRv32 *rv, guint32 reason);

/* Runs to @until, which is not after the deadline, or through the first access to the outside. */
void bb_rv32_step (BbRv32 *rv, BbTime until);
