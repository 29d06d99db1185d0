/* The registers that send a few bytes on a bus that SPI.begin() has set up. They have the real
 * ones' names, but not their addresses. */
#pragma once

#include "bb_host.h"
#include "soc/soc.h"

/* The simulator's bus for the chip's controller 2 or 3, as SPI.h numbers them. */
#if CONFIG_IDF_TARGET_ESP32
#define BB_SPI_UNIT(controller) (controller)
#else
#define BB_SPI_UNIT(controller) ((controller) > 2)
#endif

#define REG_SPI_BASE(controller) (BB_SPI_BASE + BB_SPI_UNIT (controller) * sizeof (BbSpiRegisters))
#define BB_SPI_REG(controller, field)                                                              \
  (REG_SPI_BASE (controller) + __builtin_offsetof(BbSpiRegisters, field))

#define SPI_CMD_REG(controller) BB_SPI_REG (controller, command)
#define SPI_USR BB_SPI_GO
#define SPI_UPDATE BIT (23)

/* The clock's edge is that of the transaction's mode. */
#define SPI_USER_REG(controller) BB_SPI_REG (controller, phases)
#define SPI_USR_MOSI BB_SPI_SENDS
#define SPI_USR_MISO BB_SPI_HEARS
#define SPI_DOUTDIN BIT (0)
#define SPI_CK_OUT_EDGE BIT (7)

#define SPI_MS_DLEN_REG(controller) BB_SPI_REG (controller, last_bit)
#define SPI_MOSI_DLEN_REG SPI_MS_DLEN_REG
#define SPI_USR_MOSI_DBITLEN 0xffffff
#define SPI_USR_MOSI_DBITLEN_S 0

/* Libraries clear it after the driver has used DMA, which leaves nothing behind here. */
#define SPI_DMA_CONF_REG(controller) BB_SPI_REG (2, ignored)

#define SPI_W0_REG(controller) BB_SPI_REG (controller, data[0])
#define SPI_W1_REG(controller) BB_SPI_REG (controller, data[1])
#define SPI_W2_REG(controller) BB_SPI_REG (controller, data[2])
#define SPI_W3_REG(controller) BB_SPI_REG (controller, data[3])
#define SPI_W4_REG(controller) BB_SPI_REG (controller, data[4])
#define SPI_W5_REG(controller) BB_SPI_REG (controller, data[5])
#define SPI_W6_REG(controller) BB_SPI_REG (controller, data[6])
#define SPI_W7_REG(controller) BB_SPI_REG (controller, data[7])
#define SPI_W8_REG(controller) BB_SPI_REG (controller, data[8])
#define SPI_W9_REG(controller) BB_SPI_REG (controller, data[9])
#define SPI_W10_REG(controller) BB_SPI_REG (controller, data[10])
#define SPI_W11_REG(controller) BB_SPI_REG (controller, data[11])
#define SPI_W12_REG(controller) BB_SPI_REG (controller, data[12])
#define SPI_W13_REG(controller) BB_SPI_REG (controller, data[13])
#define SPI_W14_REG(controller) BB_SPI_REG (controller, data[14])
#define SPI_W15_REG(controller) BB_SPI_REG (controller, data[15])
