/* One instruction at a time, with the cases that the RISC-V unprivileged manual spells out. */
#include "rv32/bb-rv32-rig.h"
#include "sim/rv32/bb-rv32-double.h"

/* The operands are in both x and f 5, 6 and 7, and the result goes to x8 or f8. */
#define OP(funct3, funct7) BB_R_TYPE (0x33, 8, funct3, 5, 6, funct7)
#define IMM(funct3, immediate) BB_I_TYPE (0x13, 8, funct3, 5, immediate)
#define LOAD(funct3, offset) BB_I_TYPE (0x03, 8, funct3, 5, offset)
#define STORE(funct3) BB_R_TYPE (0x23, 0, funct3, 5, 6, 0)
#define FLOAT(funct7, funct3) BB_R_TYPE (0x53, 8, funct3, 5, 6, funct7)
#define UNARY(funct7, rs2, funct3) BB_R_TYPE (0x53, 8, funct3, 5, rs2, funct7)
#define FUSED(opcode) BB_R_TYPE (opcode, 8, RNE, 5, 6, 7 << 2)
#define SET_ROUNDING(mode) BB_I_TYPE (0x73, 0, 5, mode, 2)
#define ONE_IF_NOT(funct3) BB_R_TYPE (0x63, 8, funct3, 5, 6, 0), BB_I_TYPE (0x13, 8, 0, 0, 1)

enum
{
  RNE,
  RTZ,
  RDN,
  RUP,
  RMM,
  DYN = 7
};

#define MINUS 0x80000000
#define ONE 0x3f800000
#define TWO 0x40000000
#define TWO_AND_A_HALF 0x40200000
#define HALF_AN_ULP 0x33800000 /* of 1 */
#define INFINITE 0x7f800000
#define USUAL_NAN 0x7fc00000
#define SIGNALLING_NAN 0xff800001

typedef struct
{
  const char *path;
  guint32 code[2];
  guint32 a, b, result, c;
  BbRv32Exit exit;
} Case;

static const Case cases[] = {
  { "/integer/add-wraps", { OP (0, 0) }, -1, 2, 1 },
  { "/integer/sub", { OP (0, 0x20) }, 1, 2, -1 },
  { "/integer/shift-takes-five-bits", { OP (1, 0) }, 1, 33, 2 },
  { "/integer/sra", { OP (5, 0x20) }, MINUS, 31, -1 },
  { "/integer/srl", { OP (5, 0) }, MINUS, 31, 1 },
  { "/integer/srai", { IMM (5, 0x404) }, MINUS, 0, 0xf8000000 },
  { "/integer/slt", { OP (2, 0) }, -1, 0, 1 },
  { "/integer/sltiu-extends-the-sign", { IMM (3, -1) }, 0xfffff, 0, 1 },
  { "/integer/x0-stays-zero",
    { BB_I_TYPE (0x13, 0, 0, 5, 1), BB_I_TYPE (0x13, 8, 0, 0, 3) },
    9,
    0,
    3 },
  { "/integer/mulh", { OP (1, 1) }, MINUS, MINUS, 0x40000000 },
  { "/integer/mulhsu", { OP (2, 1) }, -1, -1, -1 },
  { "/integer/mulhu", { OP (3, 1) }, -1, -1, -2 },
  { "/integer/div-truncates", { OP (4, 1) }, -7, 2, -3 },
  { "/integer/rem-has-the-sign-of-the-first", { OP (6, 1) }, -7, 2, -1 },
  { "/integer/div-overflow", { OP (4, 1) }, MINUS, -1, MINUS },
  { "/integer/rem-overflow", { OP (6, 1) }, MINUS, -1, 0 },
  { "/integer/remu-by-zero", { OP (7, 1) }, 1, 0, .exit = BB_RV32_DIVISION_BY_ZERO },
  { "/branch/signed", { ONE_IF_NOT (4) }, -1, 0, 0 },
  { "/branch/unsigned", { ONE_IF_NOT (6) }, -1, 0, 1 },
  { "/branch/out-of-the-code", { 0x7e000063 }, .exit = BB_RV32_BAD_INSTRUCTION },
  { "/jump/into-ram", { BB_I_TYPE (0x67, 1, 0, 5, 0) }, BB_RAM_BASE, .exit = BB_RV32_BAD_JUMP },
  { "/memory/lb-extends", { STORE (2), LOAD (0, 1) }, BB_RAM_BASE, 0x8000, -128 },
  { "/memory/lhu", { STORE (2), LOAD (5, 2) }, BB_RAM_BASE, MINUS, 0x8000 },
  { "/memory/unaligned", { STORE (2), LOAD (2, 0) }, BB_RAM_BASE + 3, 0x1234567, 0x1234567 },
  { "/memory/last-byte", { STORE (0), LOAD (4, 0) }, BB_RIG_RAM_END - 1, 7, 7 },
  { "/memory/load-over-the-end", { LOAD (2, -3) }, BB_RIG_RAM_END, .exit = BB_RV32_LOAD_OUTSIDE },
  { "/memory/store-over-the-end",
    { STORE (1) },
    BB_RIG_RAM_END - 1,
    .exit = BB_RV32_STORE_OUTSIDE },
  { "/memory/code-is-not-writable", { STORE (2) }, BB_RIG_ENTRY, .exit = BB_RV32_STORE_OUTSIDE },
  { "/float/tie-to-even", { FLOAT (0, DYN) }, ONE, HALF_AN_ULP, ONE },
  { "/float/tie-away", { FLOAT (0, RMM) }, ONE, HALF_AN_ULP, ONE + 1 },
  { "/float/up-by-frm", { SET_ROUNDING (RUP), FLOAT (0, DYN) }, ONE, 1, ONE + 1 },
  { "/float/toward-zero", { FLOAT (4, RTZ) }, ONE, 1, ONE - 1 },
  { "/float/zero-is-negative-downwards", { FLOAT (4, RDN) }, ONE, ONE, MINUS },
  { "/float/no-such-rounding", { FLOAT (0, 5) }, .exit = BB_RV32_BAD_INSTRUCTION },
  { "/float/no-doubles", { FLOAT (1, DYN) }, .exit = BB_RV32_BAD_INSTRUCTION },
  { "/double/no-such-operation",
    { BB_DOUBLE_INSTRUCTION (BB_N_DOUBLE_OPS) },
    .exit = BB_RV32_BAD_INSTRUCTION },
  { "/float/subnormal", { FLOAT (12, DYN) }, 4, TWO, 2 },
  { "/float/division-by-zero", { FLOAT (12, DYN) }, ONE, 0, INFINITE },
  { "/float/nan-is-canonical", { FLOAT (8, DYN) }, SIGNALLING_NAN, ONE, USUAL_NAN },
  { "/float/root-of-a-negative", { UNARY (0x2c, 0, DYN) }, MINUS | ONE, 0, USUAL_NAN },
  { "/float/fused-rounds-once", { FUSED (0x47) }, ONE + 1, ONE + 1, 0x28800000, ONE + 2 },
  { "/float/fnmadd", { FUSED (0x4f) }, ONE, ONE, MINUS | TWO, ONE },
  { "/float/sign-keeps-a-nan", { FLOAT (0x10, 1) }, SIGNALLING_NAN, MINUS, INFINITE + 1 },
  { "/float/min-of-zeros", { FLOAT (0x14, 0) }, 0, MINUS, MINUS },
  { "/float/max-passes-over-nan", { FLOAT (0x14, 1) }, USUAL_NAN, ONE, ONE },
  { "/float/nan-is-not-equal", { FLOAT (0x50, 2) }, USUAL_NAN, USUAL_NAN, 0 },
  { "/float/zeros-are-equal", { FLOAT (0x50, 0) }, 0, MINUS, 1 },
  { "/float/class", { UNARY (0x70, 0, 1) }, MINUS | 1, 0, 1 << 2 },
  { "/convert/tie-to-even", { UNARY (0x60, 0, RNE) }, TWO_AND_A_HALF, 0, 2 },
  { "/convert/tie-away", { UNARY (0x60, 0, RMM) }, MINUS | TWO_AND_A_HALF, 0, -3 },
  { "/convert/nan-is-the-most", { UNARY (0x60, 0, RTZ) }, SIGNALLING_NAN, 0, G_MAXINT32 },
  { "/convert/saturates", { UNARY (0x60, 0, RTZ) }, MINUS | INFINITE, 0, MINUS },
  { "/convert/negative-to-unsigned", { UNARY (0x60, 1, RTZ) }, MINUS | TWO, 0, 0 },
  { "/convert/from-unsigned", { UNARY (0x68, 1, RTZ) }, -1, 0, 0x4f7fffff },
  { "/csr/fcsr-holds-frm",
    { SET_ROUNDING (RUP), BB_I_TYPE (0x73, 8, 2, 0, 3) },
    .result = RUP << 5 },
  { "/csr/no-others", { BB_I_TYPE (0x73, 8, 2, 0, 0x300) }, .exit = BB_RV32_BAD_INSTRUCTION },
};

static void
test_instruction (gconstpointer data)
{
  const Case *c = data;
  const guint32 code[] = { c->code[0], c->code[1] != 0 ? c->code[1] : BB_ECALL, BB_ECALL };
  g_autoptr (BbFirmware) firmware = bb_rv32_rig_assemble (code, G_N_ELEMENTS (code));
  BbRv32Cpu cpu;

  bb_rv32_cpu_init (&cpu, firmware->flash, g_bytes_get_data (firmware->flash, NULL), 1000);
  cpu.regs = (BbContext){ BB_RIG_ENTRY, { [5] = c->a, c->b }, { [5] = c->a, c->b, c->c } };
  g_assert_cmpint (bb_rv32_cpu_run (&cpu, BB_SECOND), ==,
                   c->exit != BB_RV32_TIME_IS_UP ? c->exit : BB_RV32_AT_HOST_CALL);
  g_assert_cmphex (cpu.regs.x[8] | cpu.regs.f[8], ==, c->result);
  bb_rv32_cpu_clear (&cpu);
}

typedef struct
{
  const char *path;
  BbDoubleOp op;
  guint64 a, b, result;
  guint rounding;
} DoubleCase;

#define DOUBLE_ONE 0x3ff0000000000000
#define DOUBLE_MINUS 0x8000000000000000
#define DOUBLE_NAN 0x7ff8000000000000
#define TWO_TO_THE(power) (DOUBLE_ONE + (power) *0x10000000000000)

static const DoubleCase double_cases[] = {
  { "/double/tie-to-even", BB_DOUBLE_ADD, DOUBLE_ONE, TWO_TO_THE (-53), DOUBLE_ONE },
  { "/double/up-by-frm", BB_DOUBLE_ADD, DOUBLE_ONE, 1, DOUBLE_ONE + 1, RUP },
  { "/double/subnormal", BB_DOUBLE_MULTIPLY, 4, TWO_TO_THE (-1), 2 },
  { "/double/nan-is-canonical", BB_DOUBLE_DIVIDE, 0, 0, DOUBLE_NAN },
  { "/double/root", BB_DOUBLE_SQUARE_ROOT, TWO_TO_THE (6), 0, TWO_TO_THE (3) },
  { "/double/zeros-are-equal", BB_DOUBLE_COMPARE, 0, DOUBLE_MINUS, 0 },
  { "/double/less", BB_DOUBLE_COMPARE, 0, 1, G_MAXUINT32 },
  { "/double/nan-has-no-order", BB_DOUBLE_COMPARE, DOUBLE_NAN, 0, 2 },
  { "/double/from-negative", BB_DOUBLE_FROM_INT32, G_MAXUINT32, 0, DOUBLE_MINUS | DOUBLE_ONE },
  { "/double/from-unsigned", BB_DOUBLE_FROM_UINT64, G_MAXUINT64, 0,
    TWO_TO_THE (63) + 0x10000000000000 },
  { "/double/int-saturates", BB_DOUBLE_TO_INT32, TWO_TO_THE (31), 0, G_MAXINT32 },
  { "/double/long-saturates", BB_DOUBLE_TO_INT64, DOUBLE_MINUS | DOUBLE_NAN, 0, DOUBLE_MINUS },
  { "/double/negative-to-unsigned", BB_DOUBLE_TO_UINT32, DOUBLE_MINUS | DOUBLE_ONE, 0, 0 },
  { "/double/too-large-for-a-float", BB_DOUBLE_TO_FLOAT, TWO_TO_THE (128), 0, INFINITE },
};

static void
test_double (gconstpointer data)
{
  const DoubleCase *c = data;
  const guint32 code[] = { SET_ROUNDING (c->rounding), BB_DOUBLE_INSTRUCTION (c->op), BB_ECALL };
  g_autoptr (BbFirmware) firmware = bb_rv32_rig_assemble (code, G_N_ELEMENTS (code));
  BbRv32DoubleShape shape = bb_rv32_double_shapes[c->op];
  BbRv32Cpu cpu;
  guint32 *x = &cpu.regs.x[BB_RV32_A0];

  bb_rv32_cpu_init (&cpu, firmware->flash, g_bytes_get_data (firmware->flash, NULL), 1000);
  cpu.regs = (BbContext){ BB_RIG_ENTRY, { [BB_RV32_A0] = c->a, c->a >> 32, c->b, c->b >> 32 } };
  g_assert_cmpint (bb_rv32_cpu_run (&cpu, BB_SECOND), ==, BB_RV32_AT_HOST_CALL);
  g_assert_cmphex (bb_rv32_join (x[0], shape.words_given == 2 ? x[1] : 0), ==, c->result);
  g_assert_cmpint (cpu.time, ==, (2 + shape.cycles) * BB_MILLISECOND);
  bb_rv32_cpu_clear (&cpu);
}

int
main (int argc, char **argv)
{
  bb_test_init (&argc, &argv);
  bb_test_add_cases (cases, test_instruction);
  bb_test_add_cases (double_cases, test_double);
  return g_test_run ();
}
