/* Precompiled: reading these would take most of the time that a file needs to build or lint. */
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <json-glib/json-glib.h>
#include <math.h>
