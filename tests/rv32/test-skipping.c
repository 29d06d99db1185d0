/* Random loops that count and poll end up exactly the same whether or not rounds are left out. */
#include "rv32/bb-rv32-rig.h"
#include "sim/bb-core-debug.h"
#include "sim/rv32/bb-rv32-float.h"
#include "sim/rv32/bb-rv32-machine.h"

#define LOOPS 250
#define WAITS 30

#define BELOW(limit) ((guint) g_test_rand_int_range (0, limit))
#define ONE_OF(array) ((array)[BELOW (G_N_ELEMENTS (array))])

/* Machine code. Most pieces make a new register from those before, as an expression does. */

#define DATA 3    /* the register that points to RAM */
#define HITS 4    /* counts the branches that were not taken */
#define SCRATCH 5 /* holds a constant */
#define LAST 6
#define BORROW 7
#define FIRST 18 /* of those that pieces make */
#define DATA_SIZE 12

#define EMIT(word) bb_rv32_rig_emit (code, word)
#define ADDI(rd, rs, value) BB_I_TYPE (0x13, rd, 0, rs, value)
#define FLOAT(op, funct3, rd, rs1, rs2) BB_R_TYPE (0x53, rd, funct3, rs1, rs2, BB_RV32_F_##op)

static guint32
random_number (void)
{
  static const guint32 everyday[] = { 1, 2, 3, 10, 255, 1000, 0xffff, -1, -256 };
  static const guint32 edges[] = { 0, 1 << 16, 1 << 24, 0x3f800000, 0x7f800000, 0x80000000 };
  int kind = BELOW (4);

  if (kind == 0)
    return ONE_OF (everyday);
  if (kind == 1)
    return ONE_OF (edges) + BELOW (4000) - 2000;
  return kind == 2 ? (guint32) g_test_rand_int () >> BELOW (32)
                   : bb_rv32_from_float (BELOW (9999) / 64.f - 9);
}

/* Now and then it is one that the last round left. */
static guint
earlier (guint rd)
{
  return rd == FIRST || BELOW (10) == 0 ? FIRST + BELOW (8) : rd - 1 - BELOW (MIN (rd - FIRST, 3));
}

static guint
emit_operand (GArray *code, guint rd)
{
  if (BELOW (3) == 0)
    return earlier (rd);
  bb_rv32_rig_emit_constant (code, SCRATCH, random_number ());
  return SCRATCH;
}

static void
emit_counter (GArray *code, guint rd)
{
  guint32 rate = BELOW (2) == 0 ? 1 : random_number ();

  EMIT (ADDI (rd, rd, rate));
}

#define CALL(number, ...) emit_call (code, number, (const guint32[5]){ __VA_ARGS__ })

static void
emit_call (GArray *code, guint32 number, const guint32 *args)
{
  for (guint i = 0; i < 5; i++)
    bb_rv32_rig_emit_constant (code, BB_RV32_A0 + i, args[i]);
  bb_rv32_rig_emit_constant (code, BB_RV32_A7, number);
  EMIT (BB_ECALL);
}

static void
emit_clock (GArray *code, guint rd)
{
  guint half = BELOW (8) == 0 ? BB_RV32_A1 : BB_RV32_A0;

  CALL (BB_CALL_MILLIS + BELOW (4), 0);
  EMIT (ADDI (rd, half, 0));
}

/* Pin 5 carries a wave, and pin 18 does not. */
static void
emit_question (GArray *code, guint rd)
{
  guint kind = BELOW (4);

  if (kind == 0)
    {
      bb_rv32_rig_emit_constant (code, SCRATCH, BB_GPIO_BASE);
      EMIT (BB_I_TYPE (0x03, BB_RV32_A0, 2, SCRATCH, offsetof (BbGpioBank, in)));
    }
  else if (kind == 1)
    CALL (BB_CALL_MASK, BELOW (2));
  else
    CALL (BB_CALL_PIN_READ, kind == 2 ? 5 : 18);
  EMIT (ADDI (rd, BB_RV32_A0, 0));
}

/* Waves, and now and then a slow transfer that reads and writes the loop's memory. */
static void
emit_events (GArray *code)
{
  CALL (BB_CALL_PWM, 4, 100000 + BELOW (900000), 1 + BELOW (99999));
  CALL (BB_CALL_PWM, 2, 20000 + BELOW (200000), 1 + BELOW (19999));
  if (BELOW (4) != 0)
    return;
  CALL (BB_CALL_SPI_OPEN, 0, 14, 5, 4);
  CALL (BB_CALL_SPI_FORMAT, 0, 40000 + BELOW (100000));
  CALL (BB_CALL_SPI_START, 0, BB_RAM_BASE, BB_RAM_BASE, DATA_SIZE);
}

static void
emit_integer (GArray *code, guint rd)
{
  guint op = BELOW (20), a = earlier (rd), b = emit_operand (code, rd);
  guint funct3 = op < 16 ? op % 8 : op == 16 ? 5 : 0;

  if (op >= 12 && op < 16)
    bb_rv32_rig_emit_constant (code, b = SCRATCH, random_number () ?: 1);
  EMIT (BB_R_TYPE (0x33, rd, funct3, a, b, op < 16 ? op / 8 : 0x20));
}

/* The time that has passed is added to a total or taken from it, with the borrow of 64 bits. */
static void
emit_total (GArray *code, guint rd)
{
  guint now = earlier (rd), funct7 = 0x20 * BELOW (2);

  EMIT (BB_R_TYPE (0x33, SCRATCH, 0, now, LAST, 0x20));
  EMIT (BB_R_TYPE (0x33, BORROW, 3, now, SCRATCH, 0));
  EMIT (BB_R_TYPE (0x33, rd, 0, rd, SCRATCH, funct7));
  if (BELOW (2) == 0)
    emit_counter (code, rd);
  EMIT (BELOW (4) == 0 ? BB_R_TYPE (0x33, HITS, 0, HITS, BORROW, 0) : ADDI (LAST, now, 0));
}

/* The operands are the registers' bits, or their values made into floats. */
static void
emit_float (GArray *code, guint rd)
{
  guint a = BELOW (3) == 0 ? rd : earlier (rd), b = emit_operand (code, rd);
  guint kind = BELOW (7), first = 1 + BELOW (2), variant = BELOW (2);

  EMIT (BELOW (2) == 0 ? FLOAT (MOVE_IN, 0, 1, a, 0) : FLOAT (FROM_INTEGER, 7, 1, a, variant));
  EMIT (FLOAT (MOVE_IN, 0, 2, b, 0));
  if (kind < 5)
    {
      EMIT (FLOAT (ADD, 7, 3, first, 3 - first) | kind % 4 << 27);
      EMIT (FLOAT (MOVE_OUT, 0, rd, 3, 0));
    }
  else
    EMIT (kind == 5 ? FLOAT (COMPARE, variant, rd, first, 3 - first)
                    : FLOAT (TO_INTEGER, 1, rd, 1, variant));
}

/* Of a register's value or bits, and now and then with a high word. */
static void
emit_to_double (GArray *code, guint source)
{
  EMIT (ADDI (BB_RV32_A0, source, 0));
  EMIT (ADDI (BB_RV32_A1, BELOW (8) == 0 ? FIRST + BELOW (8) : 0, 0));
  EMIT (BB_DOUBLE_INSTRUCTION (BB_DOUBLE_FROM_INT32 + BELOW (5)));
}

/* A few steps of arithmetic, and one that gives a word. */
static void
emit_double (GArray *code, guint rd)
{
  guint count = BELOW (4);
  gboolean compares = BELOW (2);

  emit_to_double (code, earlier (rd));
  for (guint i = 0; i < count + compares; i++)
    {
      EMIT (ADDI (BB_RV32_A0 + 2, BB_RV32_A0, 0));
      EMIT (ADDI (BB_RV32_A0 + 3, BB_RV32_A1, 0));
      emit_to_double (code, emit_operand (code, rd));
      for (guint word = 0, swaps = BELOW (3); word < 2 && swaps != 0; word++)
        {
          EMIT (ADDI (SCRATCH, BB_RV32_A0 + word, 0));
          EMIT (ADDI (BB_RV32_A0 + word, BB_RV32_A0 + 2 + word, 0));
          EMIT (ADDI (BB_RV32_A0 + 2 + word, SCRATCH, 0));
        }
      EMIT (BB_DOUBLE_INSTRUCTION (i == count ? BB_DOUBLE_COMPARE : BELOW (4)));
    }
  if (!compares)
    EMIT (BB_DOUBLE_INSTRUCTION (BB_DOUBLE_TO_INT32 + BELOW (5)));
  EMIT (ADDI (rd, BB_RV32_A0, 0));
}

/* Of any size and alignment: a counter, or a value that is stored or loaded. */
static void
emit_memory (GArray *code, guint rd)
{
  guint size = BELOW (3), offset = BELOW (DATA_SIZE - 3), kind = BELOW (3);
  guint funct3 = size < 2 ? size + 4 * BELOW (2) : size;
  guint source = kind == 0 ? rd : earlier (rd);

  if (kind != 1)
    EMIT (BB_I_TYPE (0x03, rd, funct3, DATA, offset));
  if (kind == 0)
    emit_counter (code, rd);
  if (kind != 2)
    EMIT (BB_R_TYPE (0x23, offset, size, DATA, source, 0));
}

/* It jumps over a count and a copy, like that of `last = now`. */
static void
emit_branch (GArray *code, guint rd)
{
  static const guint8 conditions[] = { 0, 1, 4, 5, 6, 7 };
  guint condition = ONE_OF (conditions), a = earlier (rd), b = emit_operand (code, rd);
  guint copied = earlier (rd);

  EMIT (BB_R_TYPE (0x63, 12, condition, a, b, 0));
  EMIT (ADDI (HITS, HITS, 1));
  EMIT (ADDI (rd, copied, 0));
}

static BbFirmware *
make_loop (void)
{
  static void (*const pieces[]) (GArray *, guint) = {
    emit_counter, emit_clock,  emit_memory, emit_float,    emit_integer, emit_integer,
    emit_integer, emit_branch, emit_total,  emit_question, emit_double,
  };
  g_autoptr (GArray) code = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint last = FIRST + 2 + BELOW (6);
  guint32 top;

  emit_events (code);
  bb_rv32_rig_emit_constant (code, DATA, BB_RAM_BASE);
  for (guint rd = FIRST; rd < FIRST + 8; rd++)
    bb_rv32_rig_emit_constant (code, rd, random_number ());
  top = BB_RIG_ENTRY + 4 * code->len;
  pieces[BELOW (4)](code, FIRST);
  for (guint rd = FIRST + 1; rd < last; rd++)
    ONE_OF (pieces) (code, rd);
  emit_branch (code, last);
  bb_rv32_rig_emit_constant (code, SCRATCH, top);
  EMIT (BB_I_TYPE (0x67, 0, 0, SCRATCH, 0));
  return bb_rv32_rig_assemble ((const guint32 *) (gpointer) code->data, code->len);
}

/* Returns whether rounds that differ were left out. */
static gboolean
check_loop (const BbProject *project, const BbFirmware *firmware)
{
  /* Each clock's low word wraps soon after one of these. */
  static const BbTime ages[] = { 0, BB_NANOSECOND << 32, BB_MICROSECOND << 32,
                                 BB_MILLISECOND << 32 };
  g_autoptr (BbSim) plain = bb_sim_new (&(BbSimSetup){ project->circuit, firmware }, NULL);
  g_autoptr (BbSim) skipped =
      bb_sim_new (&(BbSimSetup){ project->circuit, firmware, .shortcuts = TRUE }, NULL);
  BbRv32 *a = (BbRv32 *) bb_sim_core (plain), *b = (BbRv32 *) bb_sim_core (skipped);
  BbTime age = ONE_OF (ages), now = 0;
  gboolean has_leapt = FALSE;

  a->booted = b->booted = -ABS (age - BB_MILLISECOND) - BELOW (BB_MILLISECOND);
  for (guint pause = 0; pause < 3; pause++)
    {
      now += BELOW (BB_MILLISECOND);
      bb_sim_run (plain, now);
      bb_sim_run (skipped, now);
      g_assert_null (bb_sim_crash (plain));
      g_assert_cmpint (a->cpu.time, ==, b->cpu.time);
      for (guint i = 0; i < 32; i++)
        {
          g_assert_cmphex (a->cpu.regs.x[i], ==, b->cpu.regs.x[i]);
          g_assert_cmphex (a->cpu.regs.f[i], ==, b->cpu.regs.f[i]);
        }
      g_assert_cmpmem (bb_rv32_readable (a, BB_RAM_BASE, DATA_SIZE), DATA_SIZE,
                       bb_rv32_readable (b, BB_RAM_BASE, DATA_SIZE), DATA_SIZE);
      has_leapt |= b->skipper.loop.drifts;
    }
  return has_leapt;
}

static void
test_loops (void)
{
  g_autofree char *folder = bb_test_project (BB_ESP32, "board:4~board:5", NULL, NULL);
  g_autoptr (BbProject) project = bb_test_load (folder);
  guint count = (g_test_thorough () ? 400 : 1) * LOOPS, leapt = 0;

  for (guint i = 0; i < count; i++)
    {
      g_autoptr (BbFirmware) firmware = make_loop ();

      leapt += check_loop (project, firmware);
    }
  g_test_message ("%u of %u loops leapt", leapt, count);
  g_assert_cmpuint (leapt, >, count / 3);
}

/* Sketches. Each # is a random number. */

static const char *const types[] = { "uint8_t",  "int16_t", "int",   "uint32_t",
                                     "uint64_t", "float",   "double" };
static const char *const clocks[] = {
  "millis()",      "micros()", "micros()", "esp_timer_get_time()", "ESP.getCycleCount()",
  "(micros() / #)"
};
static const char *const chores[] = { "",
                                      "n++;",
                                      "n++;",
                                      "n -= #;",
                                      "n += now - last; last = now;",
                                      "n += digitalRead(5);",
                                      "n++; yield();",
                                      "n = now * 0.#f;" };
static const char *const conditions[] = { "now % # == 0",
                                          "micros() % # == 0",
                                          "now % # < 3",
                                          "(now & #) == 0",
                                          "now - last >= #",
                                          "now / # != last / #",
                                          "n > #",
                                          "n == #",
                                          "(uint32_t) fabs(n) % # == 1",
                                          "(now - last) / 7.5f > #",
                                          "now / 1e6 - last / 1e6 >= #e-6",
                                          "(int) (now / 1#.5) % 3 == 0",
                                          "edges % 3 == 0 && now - last > #" };

/* Pin 4 is wired to pin 5, so that events and interrupts come in between. */
static char *
make_sketch (void)
{
  g_autoptr (GString) text = g_string_new (
      "volatile uint32_t edges;\n"
      "void loop() {}\n"
      "void setup() {\n"
      "analogWrite(2, 77); analogWriteFrequency(2, 9000);\n"
      "Serial.begin(2000000); tone(4, 700); attachInterrupt(5, [] { edges++; }, RISING);\n");
  GString *sketch = g_string_new (NULL);

  for (guint i = 0; i < WAITS; i++)
    {
      const char *storage = BELOW (2) == 0 ? "static volatile" : "";
      const char *type = ONE_OF (types), *clock = ONE_OF (clocks);
      const char *chore = ONE_OF (chores), *condition = ONE_OF (conditions);

      g_string_append_printf (text,
                              "{ %s %s n = 0; uint32_t hits = 0, last = 0;\n"
                              "  for (uint32_t began = micros(); micros() - began < 2000 + #;) {\n"
                              "    auto now = %s; %s\n"
                              "    if (%s) hits += ESP.getCycleCount(), last = now;\n"
                              "  }\n"
                              "  Serial.printf(\"%%.17g %%lu %%lu %%lu\\n\", (double) n, hits, "
                              "last, ESP.getCycleCount()); }\n",
                              storage, type, clock, chore, condition);
    }
  for (const char *c = text->str; *c != '\0'; c++)
    if (*c == '#')
      g_string_append_printf (sketch, "%d", 2 + BELOW (999));
    else
      g_string_append_c (sketch, *c);
  return g_string_free (g_string_append (sketch, "Serial.print(\"done\"); }\n"), FALSE);
}

static void
test_sketches (void)
{
  for (guint i = 0; i < (g_test_thorough () ? 40 : 1); i++)
    {
      g_autofree char *sketch = make_sketch ();
      g_autofree char *folder = bb_test_project (BB_ESP32, "board:4~board:5", sketch, NULL);

      bb_rv32_rig_check_repeats (folder, NULL, WAITS * 4 * BB_MILLISECOND, "done");
    }
}

int
main (int argc, char **argv)
{
  bb_test_init (&argc, &argv);
  g_test_add_func ("/skipping/loops", test_loops);
  g_test_add_func ("/skipping/sketches", test_sketches);
  return g_test_run ();
}
