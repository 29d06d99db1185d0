/* Precompiled for the window. */
#include "base/pch/bb-glib.h"

#include <adwaita.h>
#include <gtksourceview/gtksource.h>
