#pragma once

#include <bb_aes.h>
