#pragma once

#include "esp_cpu.h"
