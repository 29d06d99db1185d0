#pragma once

#include "bb_host.h"

#include <stdbool.h>
#include <sys/time.h>

typedef enum
{
  SNTP_SYNC_STATUS_RESET,
  SNTP_SYNC_STATUS_COMPLETED,
  SNTP_SYNC_STATUS_IN_PROGRESS,
} sntp_sync_status_t;

typedef void (*sntp_sync_time_cb_t) (struct timeval *now);

__BEGIN_DECLS
/* The clock does not drift, so it is set, and @callback called, only once. */
void sntp_set_time_sync_notification_cb (sntp_sync_time_cb_t callback);
sntp_sync_status_t sntp_get_sync_status (void);

/* A request that is under way is still answered after the second. */
void sntp_init (void);
void sntp_stop (void);
bool sntp_enabled (void);
__END_DECLS

#define esp_sntp_set_time_sync_notification_cb sntp_set_time_sync_notification_cb
#define esp_sntp_get_sync_status sntp_get_sync_status

#define esp_sntp_init sntp_init
#define esp_sntp_stop sntp_stop
#define esp_sntp_enabled sntp_enabled

#define SNTP_OPMODE_POLL 0
#define ESP_SNTP_OPMODE_POLL SNTP_OPMODE_POLL
#define sntp_setoperatingmode(mode)                                                                \
  ((mode) == SNTP_OPMODE_POLL ? (void) 0 : bb_unsupported ("listening for the time"))
#define esp_sntp_setoperatingmode sntp_setoperatingmode

/* Every time server is the same one. */
#define esp_sntp_servermode_dhcp(asks_router) ((void) (asks_router))
#define sntp_servermode_dhcp esp_sntp_servermode_dhcp
#define sntp_setservername(place, name) ((void) (place), (void) (name))
#define esp_sntp_setservername sntp_setservername
