#include "esp32-hal-time.h"

#include "bb_network.h"
#include "esp_sntp.h"
#include "wiring.h"

#include <stdio.h>
#include <stdlib.h>

#define LAST_UNSET_YEAR (2016 - 1900)
#define RETRY_MILLISECONDS 10

static sntp_sync_time_cb_t on_sync;
static bool is_enabled;

void
sntp_init (void)
{
  is_enabled = true;
  bb_call (BB_CALL_DAY_SYNC);
}

void
sntp_stop (void)
{
  is_enabled = false;
}

bool
sntp_enabled (void)
{
  return is_enabled;
}

void
configTzTime (const char *zone, const char *server, const char *second, const char *third)
{
  setenv ("TZ", zone, true);
  tzset ();
  sntp_init ();
}

/* POSIX counts westwards. */
static char *
write_zone (char *text, const char *name, long east)
{
  long size = labs (east);

  return text
         + sprintf (text, "%s%c%ld:%02ld:%02ld", name, east > 0 ? '-' : '+', size / 3600,
                    size / 60 % 60, size % 60);
}

/* As on the board, summer time begins and ends on the dates of the United States. */
void
configTime (long offset_seconds, int summer_seconds, const char *server, const char *second,
            const char *third)
{
  char zone[48];

  write_zone (write_zone (zone, "UTC", offset_seconds), "DST", offset_seconds + summer_seconds);
  configTzTime (zone, server, second, third);
}

bool
getLocalTime (struct tm *local, uint32_t milliseconds)
{
  for (uint32_t start = millis (); millis () - start <= milliseconds; delay (RETRY_MILLISECONDS))
    {
      time_t now = time (NULL);

      if (localtime_r (&now, local)->tm_year > LAST_UNSET_YEAR)
        return true;
    }
  return false;
}

static void
await_sync (void *data)
{
  struct timeval now;

  bb_network_wait (BB_CALL_DAY_IS_SYNCED, 0, false, -1);
  gettimeofday (&now, NULL);
  if (on_sync != NULL)
    on_sync (&now);
}

void
sntp_set_time_sync_notification_cb (sntp_sync_time_cb_t callback)
{
  static bool is_awaited;

  on_sync = callback;
  if (!is_awaited)
    bb_network_start_task (await_sync, "sntp");
  is_awaited = true;
}

sntp_sync_status_t
sntp_get_sync_status (void)
{
  return bb_call (BB_CALL_DAY_IS_SYNCED) ? SNTP_SYNC_STATUS_COMPLETED : SNTP_SYNC_STATUS_RESET;
}
