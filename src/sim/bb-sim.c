#include "sim/bb-sim.h"

#include "base/bb-error.h"
#include "model/bb-part-facts.h"
#include "sim/avr/bb-avr.h"
#include "sim/bb-core-debug.h"
#include "sim/bb-gaps.h"
#include "sim/bb-monitor.h"
#include "sim/devices/bb-stand-in.h"
#include "sim/rv32/bb-rv32.h"

#include <glib/gi18n.h>

/* A floating pin keeps its level for one to two of these, as its own capacitance makes it do. */
#define NOISE_INTERVAL (10 * BB_MILLISECOND)

struct _BbSim
{
  BbSimSetup setup;
  BbBench bench;
  BbCore *core;
  BbLan *lan;
  BbDevice **devices; /* by component */
  BbPin **probes;     /* by net */
  char *crash;
  gboolean gave_up;
  BbGaps *gaps;
  BbHazards *hazards;
  BbMonitor *monitor;
  BbEvent noise_event;

  BbEvent pause_event;
  gboolean paused;
  BbPin *watched_pin;
  const BbDevice *watched_device;
};

gboolean
bb_sim_is_api_level (const BbBoard *board)
{
  return g_strcmp0 (board->core, "rv32") == 0;
}

static const BbCoreOps *
core_for (const BbBoard *board)
{
  if (bb_sim_is_api_level (board))
    return &bb_rv32_core_ops;
  return g_strcmp0 (board->core, "avr") == 0 ? &bb_avr_core_ops : NULL;
}

gboolean
bb_sim_has_core (const BbBoard *board)
{
  return core_for (board) != NULL;
}

/* Pausing */

static void
pause_now (gpointer data)
{
  ((BbSim *) data)->paused = TRUE;
}

void
bb_sim_pause (BbSim *sim)
{
  bb_clock_schedule (sim->bench.clock, &sim->pause_event, sim->bench.clock->now);
}

static void
crash (gpointer data, const char *reason)
{
  BbSim *sim = data;

  if (sim->crash == NULL)
    sim->crash = g_strdup (reason);
  bb_sim_pause (sim);
}

static void
block (gpointer data, const char *reason)
{
  BbSim *sim = data;

  sim->gave_up |= sim->crash == NULL;
  crash (sim, reason);
}

static gboolean
might_run_on_wokwi (const BbCircuit *circuit)
{
  for (guint i = 0; i < circuit->n_components; i++)
    if (!bb_part_is_on_wokwi (circuit->components[i].part))
      return FALSE;
  return bb_sim_is_api_level (circuit->board->part->board);
}

static void
give_up (gpointer data, const char *feature)
{
  BbSim *sim = data;
  g_autofree char *reason = g_strdup_printf (
      might_run_on_wokwi (sim->setup.circuit)
          ? _ ("The built-in simulator has no model of %s. Test this on Wokwi (--engine wokwi) or "
               "on a real board.")
          : _ ("The built-in simulator has no model of %s. Test this on a real board."),
      feature);

  block (sim, reason);
}

static void
device_changed (gpointer data, BbDevice *device)
{
  BbSim *sim = data;

  if (device == sim->watched_device)
    bb_sim_pause (sim);
}

static void
watched_pin_changed (BbPin *pin, gpointer sim)
{
  bb_sim_pause (sim);
}

static BbPin *
probe (BbSim *sim, const BbComponent *component, const BbPartPin *pin)
{
  guint net = bb_circuit_net (sim->setup.circuit, component, pin);

  if (sim->probes[net] == NULL)
    sim->probes[net] = bb_pin_new (sim->bench.nets[net], 0, 0);
  return sim->probes[net];
}

void
bb_sim_pause_on_change (BbSim *sim, const BbComponent *component, const BbPartPin *pin)
{
  if (sim->watched_pin != NULL)
    bb_pin_watch (sim->watched_pin, BB_SENSE_VOLTAGE, NULL, NULL);
  sim->watched_pin = pin != NULL ? probe (sim, component, pin) : NULL;
  sim->watched_device = component != NULL && pin == NULL ? sim->devices[component->index] : NULL;
  if (sim->watched_pin != NULL)
    bb_pin_watch (sim->watched_pin, BB_SENSE_VOLTAGE, watched_pin_changed, sim);
}

BbTime
bb_sim_run (BbSim *sim, BbTime until)
{
  BbClock *clock = sim->bench.clock;

  sim->paused = sim->crash != NULL;
  bb_clock_schedule (clock, &sim->pause_event, until);
  while (!sim->paused)
    {
      sim->core->ops->run (sim->core);
      bb_clock_fire_next (clock);
    }
  if (sim->core->ops->catch_up != NULL)
    sim->core->ops->catch_up (sim->core);
  return clock->now;
}

/* Building the circuit */

static void
add_rails (BbSim *sim)
{
  const BbCircuit *circuit = sim->setup.circuit;

  for (guint net = 0; net < circuit->n_nets; net++)
    {
      BbRail rail = bb_circuit_rail (circuit, net);

      if (rail.rival != NULL)
        bb_hazards_add_short (sim->hazards, rail.rival->component, rail.rival->pin);
      if (rail.source != NULL)
        bb_net_fix (sim->bench.nets[net], rail.volts);
    }
  if (!sim->setup.ideal_power)
    return;
  sim->bench.ground = bb_nets_add_net (sim->bench.all_nets);
  sim->bench.supply = bb_nets_add_net (sim->bench.all_nets);
  bb_net_fix (sim->bench.ground, 0);
  bb_net_fix (sim->bench.supply, circuit->board->part->board->volts);
}

static BbNet *
board_net (BbSim *sim, const BbPartPin *pin)
{
  return sim->bench.nets[bb_circuit_net (sim->setup.circuit, sim->setup.circuit->board, pin)];
}

static void
add_board_pull_ups (BbSim *sim)
{
  const BbPart *board = sim->setup.circuit->board->part;

  for (guint i = 0; i < board->pins->len; i++)
    {
      const BbPartPin *pin = board->pins->pdata[i];

      if (pin->primary == pin && pin->pullup > 0)
        bb_pin_drive (bb_pin_new (board_net (sim, pin), 0, 0), board->board->volts, pin->pullup);
    }
}

static gboolean
add_devices (BbSim *sim, GError **error)
{
  const BbCircuit *circuit = sim->setup.circuit;

  for (guint i = 0; i < circuit->n_components; i++)
    {
      const BbDeviceOps *ops = bb_device_ops_for (circuit->components[i].part);

      if (ops == NULL)
        ops = bb_stand_in_for (&circuit->components[i]);
      if (ops == NULL)
        continue;
      sim->devices[i] = bb_device_new (ops, &circuit->components[i], &sim->bench, error);
      if (sim->devices[i] == NULL)
        return FALSE;
      bb_hazards_add_device (sim->hazards, sim->devices[i]);
    }
  return TRUE;
}

static BbNet *
net_of_chip_pin (gpointer data, const char *chip_pin)
{
  BbSim *sim = data;
  const GPtrArray *pins = sim->setup.circuit->board->part->pins;

  for (guint i = 0; i < pins->len; i++)
    if (g_strcmp0 (((BbPartPin *) pins->pdata[i])->chip_pin, chip_pin) == 0)
      return board_net (sim, pins->pdata[i]);
  return bb_nets_add_net (sim->bench.all_nets);
}

static void
serial_out (gpointer data, guint8 byte)
{
  BbSim *sim = data;

  bb_monitor_yield (sim->monitor);
  sim->setup.serial_out (sim->setup.data, byte);
}

static const BbPartPin *
pin_on_monitor (const BbCircuit *circuit, const char *line)
{
  const GArray *wires = circuit->diagram->wires;

  for (guint i = 0; i < 2 * wires->len; i++)
    {
      BbWireEnd end = g_array_index (wires, BbWire, i / 2).ends[i % 2];
      const BbTerminal *other = &circuit->wire_ends[i ^ 1];

      if (g_str_equal (end.part, "$serialMonitor") && g_str_equal (end.pin, line)
          && other->component == circuit->board && other->pin != NULL)
        return other->pin->primary;
    }
  return NULL;
}

static gboolean
add_lan (BbSim *sim, GError **error)
{
  sim->lan = bb_lan_new (sim->setup.circuit, sim->setup.overrides, sim->bench.clock, error);
  if (sim->lan != NULL)
    sim->lan->test_news = (BbEvent){ pause_now, sim };
  return sim->lan != NULL;
}

static gboolean
add_core (BbSim *sim, GError **error)
{
  const BbBoard *board = sim->setup.circuit->board->part->board;
  BbCoreSetup setup = { .chip = board->chip,
                        .hz = board->hz,
                        .volts = board->volts,
                        .firmware = sim->setup.firmware,
                        .clock = sim->bench.clock,
                        .nets = sim->bench.all_nets,
                        .i2c = sim->bench.i2c,
                        .spi = sim->bench.spi,
                        .shortcuts = sim->setup.shortcuts,
                        .data = sim,
                        .net_of = net_of_chip_pin,
                        .serial_out = serial_out,
                        .crash = crash,
                        .unsupported = give_up,
                        .has_unknown_nets = bb_gaps_has_any (sim->gaps),
                        .lan = sim->lan,
                        .data_files = sim->setup.data_files,
                        .to_monitor = pin_on_monitor (sim->setup.circuit, "RX"),
                        .from_monitor = pin_on_monitor (sim->setup.circuit, "TX"),
                        .board = board };

  if (sim->setup.firmware->is_rv32 != bb_sim_is_api_level (board))
    return bb_fail (error, _ ("The firmware was built for another kind of board than the %s."),
                    board->part->name);
  sim->core = core_for (board)->create (&setup, error);
  return sim->core != NULL;
}

static void
make_noise (gpointer data)
{
  BbSim *sim = data;

  bb_spi_catch_up (sim->bench.spi); /* MISO may float */
  bb_nets_stir (sim->bench.all_nets, sim->setup.circuit->board->part->board->volts);
  bb_clock_schedule (sim->bench.clock, &sim->noise_event, sim->bench.clock->now + NOISE_INTERVAL);
}

BbSim *
bb_sim_new (const BbSimSetup *setup, GError **error)
{
  const BbCircuit *circuit = setup->circuit;
  g_autoptr (BbSim) sim = NULL;

  g_return_val_if_fail (circuit->board != NULL && bb_sim_has_core (circuit->board->part->board),
                        NULL);

  sim = g_new0 (BbSim, 1);
  sim->setup = *setup;
  sim->pause_event = (BbEvent){ pause_now, sim };
  sim->noise_event = (BbEvent){ make_noise, sim };
  sim->devices = g_new0 (BbDevice *, circuit->n_components);
  sim->probes = g_new0 (BbPin *, circuit->n_nets);
  sim->bench = (BbBench){ .circuit = circuit,
                          .clock = bb_clock_new (),
                          .all_nets = bb_nets_new (),
                          .nets = g_new0 (BbNet *, circuit->n_nets),
                          .overrides = setup->overrides,
                          .devices = sim->devices,
                          .card_files = setup->card_files,
                          .changed = device_changed,
                          .unsupported = give_up,
                          .data = sim };
  sim->bench.i2c = bb_i2c_new (sim->bench.clock, setup->shortcuts);
  sim->bench.spi = bb_spi_new (sim->bench.clock, sim->bench.all_nets, setup->shortcuts);
  for (guint net = 0; net < circuit->n_nets; net++)
    sim->bench.nets[net] = bb_nets_add_net (sim->bench.all_nets);

  sim->gaps = bb_gaps_new (&sim->bench, block, sim);
  sim->hazards = bb_hazards_new (&sim->bench, crash, sim);
  add_rails (sim);
  add_board_pull_ups (sim);
  sim->monitor = bb_monitor_new (&sim->bench, setup->baud, setup->serial_out, setup->data);
  if (!add_lan (sim, error) || !add_devices (sim, error) || !add_core (sim, error))
    return NULL;
  bb_nets_start (sim->bench.all_nets);
  make_noise (sim);
  return g_steal_pointer (&sim);
}

void
bb_sim_free (BbSim *sim)
{
  /* First, since it uses the clock, and the others leave their events in that. */
  g_clear_pointer (&sim->lan, bb_lan_free);
  if (sim->core != NULL)
    sim->core->ops->free (sim->core);
  for (guint i = 0; i < sim->setup.circuit->n_components; i++)
    g_clear_pointer (&sim->devices[i], bb_device_free);
  bb_monitor_free (sim->monitor);
  bb_hazards_free (sim->hazards);
  bb_gaps_free (sim->gaps);
  bb_i2c_free (sim->bench.i2c);
  bb_spi_free (sim->bench.spi);
  bb_nets_free (sim->bench.all_nets);
  bb_clock_free (sim->bench.clock);
  g_free (sim->bench.nets);
  g_free (sim->devices);
  g_free (sim->probes);
  g_free (sim->crash);
  g_free (sim);
}

/* Looking and touching */

const char *
bb_sim_crash (const BbSim *sim)
{
  return sim->crash;
}

gboolean
bb_sim_gave_up (const BbSim *sim)
{
  return sim->gave_up;
}

BbTime
bb_sim_now (const BbSim *sim)
{
  return sim->bench.clock->now;
}

guint32
bb_sim_program_counter (const BbSim *sim)
{
  return sim->core->ops->program_counter (sim->core);
}

guint
bb_sim_call_stack (const BbSim *sim, guint32 *addresses, guint most)
{
  if (sim->core->ops->call_stack != NULL)
    return sim->core->ops->call_stack (sim->core, addresses, most);
  addresses[0] = bb_sim_program_counter (sim);
  return 1;
}

gboolean
bb_sim_keeps_restarting (const BbSim *sim)
{
  return sim->core->ops->keeps_restarting != NULL && sim->core->ops->keeps_restarting (sim->core);
}

GPtrArray *
bb_sim_stuck_tasks (const BbSim *sim)
{
  return sim->core->ops->stuck_tasks != NULL ? sim->core->ops->stuck_tasks (sim->core)
                                             : g_ptr_array_new ();
}

void
bb_sim_explain (BbSim *sim, GPtrArray *notes)
{
  char *note = sim->crash == NULL ? sim->core->ops->explain_stall (sim->core) : NULL;

  if (note != NULL)
    g_ptr_array_add (notes, note);
  if ((note = bb_monitor_explain (sim->monitor)) != NULL)
    g_ptr_array_add (notes, note);
  for (guint i = 0; i < sim->setup.circuit->n_components; i++)
    if (sim->devices[i] != NULL && (note = bb_device_explain (sim->devices[i])) != NULL)
      g_ptr_array_add (notes, note);
  bb_lan_explain (sim->lan, notes);
}

const GArray *
bb_sim_hazards (const BbSim *sim)
{
  return bb_hazards_list (sim->hazards);
}

void
bb_sim_write_serial (BbSim *sim, const guint8 *bytes, gsize size)
{
  if (!bb_monitor_type (sim->monitor, bytes, size))
    sim->core->ops->write_serial (sim->core, bytes, size);
}

BbCore *
bb_sim_core (BbSim *sim)
{
  return sim->core;
}

BbClock *
bb_sim_clock (BbSim *sim)
{
  return sim->bench.clock;
}

BbLan *
bb_sim_lan (BbSim *sim)
{
  return sim->lan;
}

BbDevice *
bb_sim_device (BbSim *sim, const BbComponent *component)
{
  return sim->devices[component->index];
}

const BbPin *
bb_sim_probe (BbSim *sim, const BbComponent *component, const BbPartPin *pin)
{
  return probe (sim, component, pin);
}
