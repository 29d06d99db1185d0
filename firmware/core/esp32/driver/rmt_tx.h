#pragma once

#include <bb_rmt_driver.h>
