#include "sim/rv32/bb-rv32-decode.h"

#define BB_HOST_SIDE
#include "firmware/core/arduino/bb_host.h"

enum
{
  LOAD = 0x03,
  LOAD_FP = 0x07,
  FENCE = 0x0f,
  OP_IMM = 0x13,
  AUIPC = 0x17,
  STORE = 0x23,
  STORE_FP = 0x27,
  OP = 0x33,
  LUI = 0x37,
  FMADD = 0x43,
  FMSUB = 0x47,
  FNMSUB = 0x4b,
  FNMADD = 0x4f,
  OP_FP = 0x53,
  BRANCH = 0x63,
  JALR = 0x67,
  JAL = 0x6f,
  SYSTEM = 0x73,
};

#define ECALL_WORD 0x00000073
#define EBREAK_WORD 0x00100073
#define JALR_RA_RA 0x080e7 /* without its offset */
#define ALTERNATE 0x20     /* funct7 of SUB and SRA */
#define MULTIPLY 0x01

/* By funct3; what is left out is illegal. */
static const guint8 loads[8] = { BB_RV32_LB, BB_RV32_LH, BB_RV32_LW, 0, BB_RV32_LBU, BB_RV32_LHU };
static const guint8 stores[8] = { BB_RV32_SB, BB_RV32_SH, BB_RV32_SW };
static const guint8 branches[8] = { BB_RV32_BEQ, BB_RV32_BNE,  [4] = BB_RV32_BLT,
                                    BB_RV32_BGE, BB_RV32_BLTU, BB_RV32_BGEU };
static const guint8 plain[8] = { BB_RV32_ADD, BB_RV32_SLL, BB_RV32_SLT, BB_RV32_SLTU,
                                 BB_RV32_XOR, BB_RV32_SRL, BB_RV32_OR,  BB_RV32_AND };
static const guint8 alternates[8] = { BB_RV32_SUB, [5] = BB_RV32_SRA };
static const guint8 multiplies[8] = { BB_RV32_MUL, BB_RV32_MULH, BB_RV32_MULHSU, BB_RV32_MULHU,
                                      BB_RV32_DIV, BB_RV32_DIVU, BB_RV32_REM,    BB_RV32_REMU };

static guint32
word_at (const guint8 *text, guint32 index)
{
  guint32 word;

  memcpy (&word, text + 4 * (gsize) index, sizeof word);
  return word;
}

/* The top bit of @word in every place from @lowest up. */
static guint32
sign_from (guint32 word, guint lowest)
{
  return word >> 31 ? G_MAXUINT32 << lowest : 0;
}

static guint32
i_immediate (guint32 word)
{
  return sign_from (word, 11) | word >> 20;
}

static guint32
s_immediate (guint32 word)
{
  return (i_immediate (word) & ~31u) | bb_rv32_bits (word, 7, 5);
}

static guint32
b_immediate (guint32 word)
{
  return sign_from (word, 12) | bb_rv32_bits (word, 7, 1) << 11 | bb_rv32_bits (word, 25, 6) << 5
         | bb_rv32_bits (word, 8, 4) << 1;
}

static guint32
j_immediate (guint32 word)
{
  return sign_from (word, 20) | (word & 0xff000) | bb_rv32_bits (word, 20, 1) << 11
         | bb_rv32_bits (word, 21, 10) << 1;
}

static BbRv32Insn
with (BbRv32Insn insn, guint op, guint32 imm)
{
  insn.op = op != BB_RV32_UNDECODED ? op : BB_RV32_ILLEGAL;
  insn.imm = imm;
  return insn;
}

static BbRv32Insn
constant (BbRv32Insn insn, guint32 value)
{
  return with ((BbRv32Insn){ .rd = insn.rd }, BB_RV32_ADD, value);
}

static BbRv32Insn
jump (BbRv32Insn insn, guint op, gint32 offset, guint32 index, guint32 count)
{
  return with (insn, offset % 4 == 0 && index + offset / 4 < count ? op : 0, offset / 4);
}

/* Changes of the stack pointer are checked against the stack's end. */
static BbRv32Insn
watch_stack (BbRv32Insn insn)
{
  if (insn.rd != BB_RV32_SP)
    return insn;
  if (insn.op == BB_RV32_ADD)
    insn.op = BB_RV32_ADD_TO_SP;
  if (insn.op == BB_RV32_SUB)
    insn.op = BB_RV32_SUB_FROM_SP;
  return insn;
}

static guint
immediate_op (guint funct3, guint funct7)
{
  guint op = plain[funct3];

  if (op == BB_RV32_SRL && funct7 == ALTERNATE)
    return BB_RV32_SRA;
  return (op == BB_RV32_SLL || op == BB_RV32_SRL) && funct7 != 0 ? 0 : op;
}

static guint
register_op (guint funct3, guint funct7)
{
  if (funct7 == ALTERNATE)
    return alternates[funct3];
  if (funct7 == MULTIPLY)
    return multiplies[funct3];
  return funct7 == 0 ? plain[funct3] : 0;
}

static guint
jalr_op (BbRv32Insn insn)
{
  if (insn.rd == BB_RV32_RA)
    return BB_RV32_CALL_POINTER;
  return insn.rd == BB_RV32_SINK && insn.rs1 == BB_RV32_RA ? BB_RV32_RETURN : BB_RV32_JALR;
}

static guint
system_op (guint32 word, guint funct3)
{
  if (funct3 % 4 != 0)
    return BB_RV32_CSR;
  if (word == EBREAK_WORD)
    return BB_RV32_EBREAK;
  return word == ECALL_WORD ? BB_RV32_ECALL : 0;
}

/* The four commonest have a short way of their own, when they round as the program has set. */
static guint
float_op (guint funct3, guint funct7)
{
  return funct3 == 7 && funct7 % 4 == 0 && funct7 < 16 ? BB_RV32_FADD + funct7 / 4 : BB_RV32_FLOAT;
}

/* The compiler calls with AUIPC and JALR, which run as one. */
static BbRv32Insn
decode_auipc (BbRv32Insn insn, const guint8 *text, guint32 base, guint32 index, guint32 count)
{
  guint32 upper = word_at (text, index) & 0xfffff000;
  guint32 next = index + 1 < count ? word_at (text, index + 1) : 0;

  if (insn.rd == BB_RV32_RA && bb_rv32_bits (next, 0, 20) == JALR_RA_RA)
    {
      BbRv32Insn call = jump (insn, BB_RV32_FAR_CALL, upper + i_immediate (next), index, count);

      if (call.op != BB_RV32_ILLEGAL)
        return call;
    }
  return constant (insn, base + 4 * index + upper);
}

BbRv32Insn
bb_rv32_decode (const guint8 *text, guint32 base, guint32 index, guint32 count)
{
  guint32 word = index < count ? word_at (text, index) : 0;
  guint rd = bb_rv32_bits (word, 7, 5);
  guint funct3 = bb_rv32_bits (word, 12, 3);
  guint funct7 = word >> 25;
  BbRv32Insn floating = { 0, rd, bb_rv32_bits (word, 15, 5), bb_rv32_bits (word, 20, 5) };
  BbRv32Insn insn = { 0, rd != 0 ? rd : BB_RV32_SINK, floating.rs1, floating.rs2 };

  switch (word & 0x7f)
    {
    case LUI:
      return constant (insn, word & 0xfffff000);
    case AUIPC:
      return decode_auipc (insn, text, base, index, count);
    case JAL:
      return jump (insn, rd == BB_RV32_RA ? BB_RV32_CALL : BB_RV32_JUMP, j_immediate (word), index,
                   count);
    case JALR:
      return with (insn, funct3 == 0 ? jalr_op (insn) : 0, i_immediate (word));
    case BRANCH:
      return jump (insn, branches[funct3], b_immediate (word), index, count);
    case LOAD:
      return with (insn, loads[funct3], i_immediate (word));
    case STORE:
      return with (insn, stores[funct3], s_immediate (word));
    case OP_IMM:
      insn.rs2 = 0;
      return watch_stack (with (insn, immediate_op (funct3, funct7), i_immediate (word)));
    case OP:
      return watch_stack (with (insn, register_op (funct3, funct7), 0));
    case FENCE:
      return (BbRv32Insn){ BB_RV32_ADD, BB_RV32_SINK };
    case SYSTEM:
      return with (insn, system_op (word, funct3), word);
    case LOAD_FP:
      return with (floating, funct3 == 2 ? BB_RV32_FLW : 0, i_immediate (word));
    case STORE_FP:
      return with (floating, funct3 == 2 ? BB_RV32_FSW : 0, s_immediate (word));
    case OP_FP:
      return with (floating, float_op (funct3, funct7), word);
    case FMADD:
    case FMSUB:
    case FNMSUB:
    case FNMADD:
      return with (floating, BB_RV32_FLOAT, word);
    case BB_DOUBLE_OPCODE:
      return with (insn, word >> 7 < BB_N_DOUBLE_OPS ? BB_RV32_DOUBLE : 0, word >> 7);
    default:
      return with (insn, BB_RV32_ILLEGAL, 0);
    }
}
