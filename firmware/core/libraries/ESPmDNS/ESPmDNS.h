/* Nobody on the simulated network asks for a name, so announcing one only has to succeed when it
 * would. Looking for services is left out. */
#pragma once

#include "WiFi.h"

class MDNSResponder
{
public:
  bool
  begin (const String &name)
  {
    return is_running = !name.isEmpty ();
  }
  void
  end ()
  {
    is_running = false;
  }
  bool
  addService (const String &, const String &, uint16_t)
  {
    return is_running;
  }
  bool
  addServiceTxt (const String &, const String &, const String &, const String &)
  {
    return is_running;
  }
  IPAddress
  queryHost (const String &name, uint32_t timeout_ms = 2000)
  {
    IPAddress address;

    return is_running && WiFi.hostByName ((name + ".local").c_str (), address) == 1 ? address
                                                                                    : IPAddress ();
  }

private:
  bool is_running = false;
};

inline MDNSResponder MDNS;
