/* Leaving a function when something has failed, with a line in the log. Those that jump put the
 * error in the caller's variable ret. */
#pragma once

#include "esp_err.h"
#include "esp_log.h"

#define BB_LEAVE_ON_ERROR(result, leave, tag, ...)                                                 \
  do                                                                                               \
    {                                                                                              \
      esp_err_t bb_error = (result);                                                               \
      if (bb_error != ESP_OK)                                                                      \
        {                                                                                          \
          ESP_LOGE (tag, __VA_ARGS__);                                                             \
          leave;                                                                                   \
        }                                                                                          \
    }                                                                                              \
  while (0)

#define ESP_RETURN_ON_ERROR(result, ...) BB_LEAVE_ON_ERROR (result, return bb_error, __VA_ARGS__)
#define ESP_RETURN_ON_FALSE(holds, error, ...)                                                     \
  BB_LEAVE_ON_ERROR (!(holds), return error, __VA_ARGS__)
#define ESP_GOTO_ON_ERROR(result, label, ...)                                                      \
  BB_LEAVE_ON_ERROR (result, ret = bb_error; goto label, __VA_ARGS__)
#define ESP_GOTO_ON_FALSE(holds, error, label, ...)                                                \
  BB_LEAVE_ON_ERROR (!(holds), ret = error; goto label, __VA_ARGS__)
