#pragma once

#include "sim/rv32/bb-rv32-machine.h"

/* Makes the load or store that left the interpreter with @exit, or has it wait for the bus. One
 * that is not for a register of an SPI bus is a fault. */
void bb_rv32_spi_access (BbRv32 *rv, BbRv32Exit exit);
