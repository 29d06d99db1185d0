#pragma once

#include <bb_spi_master.h>
