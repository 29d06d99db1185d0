/* RV32IMF instructions, taken apart once so that the interpreter need not. */
#pragma once

#include <glib.h>

/* clang-format off */
#define BB_RV32_OPS(X) \
  X (UNDECODED) X (ILLEGAL) X (ECALL) X (EBREAK) X (CSR) \
  X (JUMP) X (CALL) X (FAR_CALL) X (JALR) X (CALL_POINTER) X (RETURN) \
  X (BEQ) X (BNE) X (BLT) X (BGE) X (BLTU) X (BGEU) \
  X (LB) X (LH) X (LW) X (LBU) X (LHU) X (SB) X (SH) X (SW) \
  X (ADD) X (SUB) X (SLL) X (SLT) X (SLTU) X (XOR) X (SRL) X (SRA) X (OR) X (AND) \
  X (ADD_TO_SP) X (SUB_FROM_SP) \
  X (MUL) X (MULH) X (MULHSU) X (MULHU) X (DIV) X (DIVU) X (REM) X (REMU) \
  X (FLW) X (FSW) X (FADD) X (FSUB) X (FMUL) X (FDIV) X (FLOAT) \
  X (DOUBLE) X (AT_TRAP)
/* clang-format on */

typedef enum
{
#define BB_RV32_OP_NAME(name) BB_RV32_##name,
  BB_RV32_OPS (BB_RV32_OP_NAME) BB_RV32_N_OPS
} BbRv32Op;

#define BB_RV32_RA 1
#define BB_RV32_SP 2
#define BB_RV32_A0 10
#define BB_RV32_A1 11
#define BB_RV32_A7 17
#define BB_RV32_SINK 32 /* takes the place of x0 as a destination */

/* For a jump or a branch, @imm is the distance in instructions, and the target is known to be
 * code. For CSR and the float operations it is the whole instruction, for DOUBLE a BbDoubleOp. From
 * ADD to SUB_FROM_SP the second operand is the sum of @rs2 and @imm, of which one is zero. */
typedef struct
{
  guint8 op, rd, rs1, rs2;
  gint32 imm;
} BbRv32Insn;

/* Instruction @index of the @count that @text holds, which the firmware sees at @base. */
BbRv32Insn bb_rv32_decode (const guint8 *text, guint32 base, guint32 index, guint32 count);

static inline guint32
bb_rv32_bits (guint32 word, guint lowest, guint count)
{
  return word >> lowest & ((1u << count) - 1);
}

/* The result of an operation from ADD to REMU, or whether a branch is taken. No divisor is 0. */
G_ALWAYS_INLINE static inline guint32
bb_rv32_calculate (BbRv32Op op, guint32 a, guint32 b)
{
  /* clang-format off */
  switch (op)
    {
    case BB_RV32_BEQ:    return a == b;
    case BB_RV32_BNE:    return a != b;
    case BB_RV32_BLT:
    case BB_RV32_SLT:    return (gint32) a < (gint32) b;
    case BB_RV32_BGE:    return (gint32) a >= (gint32) b;
    case BB_RV32_BLTU:
    case BB_RV32_SLTU:   return a < b;
    case BB_RV32_BGEU:   return a >= b;
    case BB_RV32_SUB_FROM_SP:
    case BB_RV32_SUB:    return a - b;
    case BB_RV32_XOR:    return a ^ b;
    case BB_RV32_OR:     return a | b;
    case BB_RV32_AND:    return a & b;
    case BB_RV32_SLL:    return a << b % 32;
    case BB_RV32_SRL:    return a >> b % 32;
    case BB_RV32_SRA:    return (gint32) a >> b % 32;
    case BB_RV32_MUL:    return a * b;
    case BB_RV32_MULH:   return (gint64) (gint32) a * (gint32) b >> 32;
    case BB_RV32_MULHSU: return (gint64) (gint32) a * (gint64) b >> 32;
    case BB_RV32_MULHU:  return (guint64) a * b >> 32;
    case BB_RV32_DIV:    return b == G_MAXUINT32 ? -a : (guint32) ((gint32) a / (gint32) b);
    case BB_RV32_DIVU:   return a / b;
    case BB_RV32_REM:    return b == G_MAXUINT32 ? 0 : (gint32) a % (gint32) b;
    case BB_RV32_REMU:   return a % b;
    default:             return a + b;
    }
  /* clang-format on */
}

/* Of a load or a store, in bytes. */
static inline guint
bb_rv32_access_size (BbRv32Op op)
{
  if (op == BB_RV32_LB || op == BB_RV32_LBU || op == BB_RV32_SB)
    return 1;
  return op == BB_RV32_LH || op == BB_RV32_LHU || op == BB_RV32_SH ? 2 : 4;
}
