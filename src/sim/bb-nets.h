/* The electrical side of a circuit: nets that carry voltages, the pins that drive and sense them,
 * and the resistors, switches, diodes and capacitors between them. Changes take effect at once. */
#pragma once

#include "sim/bb-clock.h"

#include <math.h>

#define BB_OPEN INFINITY /* ohms */

typedef struct _BbNets BbNets;
typedef struct _BbNet BbNet;
typedef struct _BbBranch BbBranch;
typedef struct _BbPin BbPin;

typedef void (*BbPinFunc) (BbPin *pin, gpointer data);

typedef enum
{
  BB_SENSE_LEVEL,   /* call back when the logic level changes */
  BB_SENSE_VOLTAGE, /* call back on every change */
  BB_SENSE_GLANCE,  /* the same, but it is no reason to make edges that nothing else would see */
} BbSense;

/* All fields are read-only and always current. */
struct _BbPin
{
  BbNet *net;
  double volts;
  gboolean floating; /* nothing sets the voltage; @level then stays as it was */
  gboolean level;
  gboolean noisy;   /* a floating port pin whose @volts and @level have started to wander */
  gboolean unknown; /* see bb_net_make_unknown() */

  /* private */
  double drive_volts, drive_siemens;
  double fall_volts, rise_volts;
  BbSense sense;
  BbPinFunc changed;
  gpointer data;
  BbPin *next_on_net, *next_to_tell;
  guint id;
  gboolean is_port, is_queued, is_overloaded, is_drifting, noise_was_read;
};

/* Everything made from a BbNets belongs to it. Nets and branches are added first, then
 * bb_nets_start() solves the circuit; pins can be added at any time. */
BbNets *bb_nets_new (void);
void bb_nets_free (BbNets *nets);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (BbNets, bb_nets_free)

BbNet *bb_nets_add_net (BbNets *nets);

/* Makes @net an ideal supply rail. */
void bb_net_fix (BbNet *net, double volts);
gboolean bb_net_is_fixed (const BbNet *net);

void bb_nets_start (BbNets *nets);

/* Changes made between the two calls happen at the same instant, as in a write to a whole port. */
void bb_nets_hold (BbNets *nets);
void bb_nets_release (BbNets *nets);

/* Callbacks that get the same number see the same voltages, so the first can work for all. */
guint64 bb_nets_round (const BbNets *nets);

/* How many callbacks a change of @net can reach, through branches too. With only its own among
 * them, a driver can skip edges that nobody would see. */
guint bb_net_count_watchers (const BbNet *net);

/* A part may read or drive its pin at any moment without watching it, so such pins are counted too.
 */
void bb_net_add_user (BbNet *net);
guint bb_net_count_users (const BbNet *net);
gboolean bb_net_has_branches (const BbNet *net);

/* Whether a change of one can reach the other. */
gboolean bb_nets_are_linked (const BbNet *a, const BbNet *b);

/* Branches */

BbBranch *bb_branch_new_resistor (BbNet *a, BbNet *b, double ohms);

/* A junction that drops @drop volts at 10 mA, and 0.11 V less at each tenth of that, in series with
 * @ohms. */
BbBranch *bb_branch_new_diode (BbNet *anode, BbNet *cathode, double drop, double ohms);

/* It starts empty. While it charges, its nets move in steps of a few millivolts. */
BbBranch *bb_branch_new_capacitor (BbNet *a, BbNet *b, double farads, BbClock *clock);

typedef struct
{
  gboolean is_field_effect;
  gboolean is_p_type;
  double on_ohms;
  double gain;      /* amps for each of the base's, or for each square volt above @threshold */
  double threshold; /* of a gate; a base's drop at 10 mA */
} BbTransistor;

/* Returns the branch between collector and emitter, or drain and source. A MOSFET gets its body
 * diode. */
BbBranch *bb_branch_new_transistor (BbNet *collector, BbNet *base, BbNet *emitter,
                                    const BbTransistor *transistor);

/* Of a resistor, or in series with a diode. */
void bb_branch_set_ohms (BbBranch *branch, double ohms);

/* From the first net to the second. */
double bb_branch_amps (const BbBranch *branch);
double bb_branch_volts (const BbBranch *branch);

/* Across a diode while it carries @amps. */
double bb_diode_volts_at (const BbBranch *diode, double amps);

/* Whether it has more than that across it: a quick way to compare its current. */
gboolean bb_diode_exceeds (const BbBranch *diode, double volts);

/* Pins */

/* A pin that drives nothing yet. Its level goes low below @fall_volts, high above @rise_volts. */
BbPin *bb_pin_new (BbNet *net, double fall_volts, double rise_volts);

/* Sets the pin's one callback, or with NULL removes it. A callback may drive pins; what follows
 * from that is worked out after it returns. */
void bb_pin_watch (BbPin *pin, BbSense sense, BbPinFunc changed, gpointer data);

/* Connects the pin to a source of @volts behind @ohms; BB_OPEN lets go. */
void bb_pin_drive (BbPin *pin, double volts, double ohms);

/* What it gives to its net; negative if it sinks. */
double bb_pin_amps (const BbPin *pin);

/* Whether the net has whatever voltage this pin drives, as no more than a pull is on it beside. */
gboolean bb_pin_rules_net (const BbPin *pin);

/* Whether another pin drives its net hard the other way. */
gboolean bb_pin_has_rival (const BbPin *pin);

/* The voltage that says whether the pin is driven high or low. A lit LED holds its anode near 2 V
 * however hard it is driven, so here a conducting diode counts as a light load instead. */
double bb_pin_logic_volts (const BbPin *pin);

/* What goes wrong */

/* Makes it a pin of the board's chip: when it floats for long it picks up noise, and its current is
 * checked against the board's limit. */
void bb_pin_make_port (BbPin *pin);

/* Gives new noise, between 0 and @volts, to the port pins that have floated since the last call.
 * It depends only on the net and on how many calls there have been. */
void bb_nets_stir (BbNets *nets, double volts);

/* The firmware depends on what is on an unknown net: now, or if @lasting, from now on. */
typedef void (*BbNeedFunc) (gpointer data, const BbNet *net, gboolean lasting);

/* Something that has no model may drive @net. */
void bb_net_make_unknown (BbNet *net, BbNeedFunc needed, gpointer data);

void bb_pin_report_need (BbPin *pin, gboolean lasting);
void bb_pin_report_noise (BbPin *pin);

/* From now on, what the firmware does may depend on this pin: a receiver or an interrupt is on. */
static inline void
bb_pin_note_listening (BbPin *pin)
{
  if (G_UNLIKELY (pin->unknown))
    bb_pin_report_need (pin, TRUE);
}

/* The firmware may be using the value that this pin has now. */
static inline void
bb_pin_note_need (BbPin *pin)
{
  if (G_UNLIKELY (pin->unknown))
    bb_pin_report_need (pin, FALSE);
}

/* The firmware is taking the value of this port pin. If that is noise, the user will be told. */
static inline void
bb_pin_note_read (BbPin *pin)
{
  bb_pin_note_need (pin);
  if (G_UNLIKELY (pin->noisy && !pin->noise_was_read))
    bb_pin_report_noise (pin);
}

static inline gboolean
bb_pin_read_is_reported (const BbPin *pin)
{
  return pin->unknown || (pin->noisy && !pin->noise_was_read);
}

/* They must not change the nets. */
typedef struct
{
  double port_amps;
  /* The current has passed its limit, or has come back. */
  void (*port_overloaded) (gpointer data, const BbPin *pin, gboolean overloaded);
  void (*branch_overloaded) (gpointer data, const BbBranch *branch, gboolean overloaded);
  /* Once for each pin. */
  void (*noise_read) (gpointer data, const BbPin *pin);
  gpointer data;
  /* The nets do not settle. */
  void (*oscillates) (gpointer data);
} BbNetsObserver;

/* Both before the start. */
void bb_nets_observe (BbNets *nets, const BbNetsObserver *observer);
void bb_branch_set_limit (BbBranch *branch, double amps);
