/* Firmware on a simulated ESP32, without a test's steps around it. */
#pragma once

#include "sim/bb-sim.h"
#include "sim/rv32/bb-rv32-cpu.h"
#include "verify/bb-test-verify.h"

#define BB_ESP32 "board=board-esp32-devkit-c-v4 "

/* Machine code. */
#define BB_R_TYPE(opcode, rd, funct3, rs1, rs2, funct7)                                            \
  ((guint32) (funct7) << 25 | (rs2) << 20 | (rs1) << 15 | (funct3) << 12 | (rd) << 7 | (opcode))
#define BB_I_TYPE(opcode, rd, funct3, rs1, immediate)                                              \
  ((guint32) (immediate) << 20 | BB_R_TYPE (opcode, rd, funct3, rs1, 0, 0))
#define BB_ECALL 0x73

#define BB_RIG_ENTRY (BB_FLASH_BASE + sizeof (BbImageHeader))
#define BB_RIG_RAM_END (BB_RAM_BASE + 0x4000)

/* Add to an array of instructions. */
void bb_rv32_rig_emit (GArray *code, guint32 word);
void bb_rv32_rig_emit_constant (GArray *code, guint rd, guint32 value);

/* A header, then the @count instructions. */
BbFirmware *bb_rv32_rig_assemble (const guint32 *code, guint count);

/* Asserts that it builds. */
BbFirmware *bb_rv32_rig_build (const BbProject *project);

typedef struct
{
  const char *typed; /* or NULL */
  BbTime duration;
  BbTime pause_every; /* or 0 */
  gboolean shortcuts;
  guint64 *extra_cycles; /* set to the processor's, unless NULL */
} BbRigRun;

/* What it prints, followed by why it stopped if it did. */
char *bb_rv32_rig_run (const BbProject *project, const BbFirmware *firmware, BbRigRun run);

/* The number of the line that ends in the comment @word. */
guint bb_rv32_rig_find_comment (const char *sketch, const char *word);

/* Asserts that the project prints @expected, and the same bytes whether or not waiting is skipped
 * and wherever the run is paused. */
void bb_rv32_rig_check_repeats (const char *folder, const char *typed, BbTime duration,
                                const char *expected);
