/* Targets must get, and the controller read, the same with whole bytes as with edges. */
#include "sim/bb-spi.h"
#include "support/bb-test.h"

#define N_TARGETS 2
#define HALF_PERIOD (100 * BB_NANOSECOND)

typedef struct _Bench Bench;

typedef struct
{
  Bench *bench;
  BbPin *cs;
  guint8 sum;
} Target;

struct _Bench
{
  BbClock *clock;
  BbNets *nets;
  BbSpi *spi;
  BbSpiController *controller;
  BbSpiPins pins;
  Target targets[N_TARGETS];
  GString *log;
  guint drives;

  BbSpiFormat format;
  guint left; /* bytes of a block, after the one under way */
  guint rushed;
};

static void
note (Bench *bench, const char *what, guint value)
{
  g_string_append_printf (bench->log, "%" G_GINT64_FORMAT " %s %02x\n",
                          bench->clock->now / BB_NANOSECOND, what, value);
}

static guint8
target_select (gpointer data, gboolean selected)
{
  return ((Target *) data)->sum = 0x5a;
}

static guint8
target_take_byte (gpointer data, guint8 byte)
{
  Target *target = data;

  note (target->bench, target == target->bench->targets ? "first" : "second", byte);
  return target->sum += target->bench->left > 0 ? 0 : byte;
}

static void
drive (gpointer data, gboolean sck, gboolean mosi)
{
  Bench *bench = data;

  bench->drives++;
  bb_nets_hold (bench->nets);
  bb_pin_drive (bench->pins.sck, 5 * sck, 25);
  bb_pin_drive (bench->pins.mosi, 5 * mosi, 25);
  bb_nets_release (bench->nets);
}

static void
done (gpointer data, guint8 byte)
{
  Bench *bench = data;

  if (bench->left == 0)
    note (bench, "read", byte);
  else
    {
      g_string_append_printf (bench->log, "%02x\n", byte);
      bb_spi_transfer (bench->controller, &bench->format, 37 * bench->left--);
    }
}

static gboolean
go_on (gpointer data, guint8 byte, guint8 *next)
{
  Bench *bench = data;

  if (bench->left == 0)
    return FALSE;
  g_string_append_printf (bench->log, "%02x\n", byte);
  *next = 37 * bench->left--;
  bench->rushed++;
  return TRUE;
}

static BbPin *
pin_on (BbNet *net)
{
  return bb_pin_new (net, 1.2, 1.8);
}

static void
bench_init (Bench *bench, gboolean shortcuts, gboolean idle_high)
{
  static const BbSpiTargetOps target_ops = { target_select, target_take_byte };
  static const BbSpiControllerOps controller_ops = { drive, done, go_on };
  BbSpiPins *pins = &bench->pins;

  *bench = (Bench){ bb_clock_new (), bb_nets_new (), .log = g_string_new (NULL) };
  bench->spi = bb_spi_new (bench->clock, bench->nets, shortcuts);
  *pins =
      (BbSpiPins){ NULL, pin_on (bb_nets_add_net (bench->nets)),
                   pin_on (bb_nets_add_net (bench->nets)), pin_on (bb_nets_add_net (bench->nets)) };
  bb_pin_drive (pin_on (pins->miso->net), 5, 10e3);
  bench->controller = bb_spi_add_controller (bench->spi, &controller_ops, bench);
  bb_spi_controller_connect (bench->controller, *pins, TRUE);
  drive (bench, idle_high, FALSE);
  bb_nets_start (bench->nets);
  for (Target *target = bench->targets; target < bench->targets + N_TARGETS; target++)
    {
      *target = (Target){ bench, pin_on (bb_nets_add_net (bench->nets)) };
      bb_pin_drive (target->cs, 5, 25);
      bb_spi_target_power (
          bb_spi_add_target (bench->spi,
                             (BbSpiPins){ pin_on (target->cs->net), pin_on (pins->sck->net),
                                          pin_on (pins->mosi->net), pin_on (pins->miso->net) },
                             &target_ops, target),
          5);
    }
}

static void
bench_clear (Bench *bench)
{
  bb_spi_free (bench->spi);
  bb_nets_free (bench->nets);
  bb_clock_free (bench->clock);
  g_string_free (bench->log, TRUE);
}

static void
run_for (Bench *bench, BbTime duration)
{
  BbTime end = bench->clock->now + duration;
  BbEvent barrier = { NULL };

  bb_clock_schedule (bench->clock, &barrier, end + 1);
  while (bench->clock->deadline <= end)
    bb_clock_fire_next (bench->clock);
  bb_clock_cancel (bench->clock, &barrier);
  bench->clock->now = end;
}

static void
test_exchange (void)
{
  Bench bench;

  bench_init (&bench, TRUE, FALSE);
  bb_pin_drive (bench.targets[1].cs, 0, 25);
  for (guint i = 0; i < 2; i++)
    {
      bb_spi_transfer (bench.controller, &(BbSpiFormat){ HALF_PERIOD }, 0x81);
      run_for (&bench, 20 * HALF_PERIOD);
    }
  g_assert_cmpstr (bench.log->str, ==,
                   "1500 second 81\n1600 read 5a\n3500 second 81\n3600 read db\n");
  bench_clear (&bench);
}

/* Chip selects also change in the middle of bytes, and both targets are selected at times. */
static void
play (Bench *bench, guint32 seed, gboolean shortcuts)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  BbSpiFormat format = { HALF_PERIOD, seed & 1, seed >> 1 & 1, seed >> 2 & 1 };

  bench_init (bench, shortcuts, format.idle_high);
  bench->format = format;
  for (guint i = 0; i < 200; i++)
    {
      if (g_rand_int_range (rand, 0, 5) == 0)
        bb_pin_drive (bench->targets[g_rand_boolean (rand)].cs, 5 * g_rand_boolean (rand), 25);
      else if (!bb_spi_is_busy (bench->controller))
        {
          bench->left = seed >> 3 & 1 ? g_rand_int_range (rand, 0, 9) : 0;
          bb_spi_transfer (bench->controller, &format, g_rand_int (rand));
        }
      run_for (bench, g_rand_int_range (rand, 1, seed >> 3 & 1 ? 200 : 60) * HALF_PERIOD / 2);
    }
}

static void
test_shortcuts (void)
{
  guint spared = 0, rushed = 0;

  for (guint round = 0; round < 200; round++)
    {
      guint32 seed = g_test_rand_int ();
      Bench quick, slow;

      play (&quick, seed, TRUE);
      play (&slow, seed, FALSE);
      g_assert_cmpstr (quick.log->str, ==, slow.log->str);
      rushed += quick.rushed;
      spared += slow.drives - quick.drives;
      bench_clear (&quick);
      bench_clear (&slow);
    }
  g_assert_cmpuint (spared, >, 10000);
  g_assert_cmpuint (rushed, >, 1000);
}

int
main (int argc, char **argv)
{
  bb_test_init (&argc, &argv);
  g_test_add_func ("/spi/exchange", test_exchange);
  g_test_add_func ("/spi/shortcuts", test_shortcuts);
  return g_test_run ();
}
