/* Ethernet is not modelled, so there is no begin(). Libraries ask whether it is up. */
#pragma once

#include "WiFi.h"

class ETHClass
{
public:
  bool
  linkUp ()
  {
    return false;
  }
  IPAddress
  localIP ()
  {
    return IPAddress ();
  }
};

inline ETHClass ETH;
