// Checks the core's hardware-free API from the inside. A check that fails prints its own text.
#include <StreamString.h>

#include "check.h"

void check_containers ();
void check_library ();

template <class... Values>
static String
printed (Values... values)
{
  StreamString out;

  out.print (values...);
  return out;
}

static void
check_doubles ()
{
  volatile double nan = NAN, one = 1, half = 0.5;
  volatile float tenth = 0.1f;

  CHECK (half < one && half <= one && one > half && one >= half && one >= one && one != half);
  CHECK (!(nan < one) && !(nan <= one) && !(nan > one) && !(nan >= one) && nan != nan);
  CHECK (__builtin_isunordered (nan, one) && !__builtin_isunordered (half, one));
  CHECK ((float) (one / 10) == tenth && tenth > one / 10 && sqrt (half * half) == one - half);
  CHECK ((int) (-one - half) == -1 && (uint64_t) (1e15 + half) == 1000000000000000);
}

static void
check_string_numbers ()
{
  CHECK (String (255, HEX) == "ff" && String (-1, HEX) == "ffffffff" && String (-12) == "-12");
  CHECK (String (5, BIN) == "101" && String (INT64_MIN) == "-9223372036854775808");
  CHECK (String (23.25, 1) == "23.3" && String (-0.5f) == "-0.50" && String (5.0, 0) == " 5");
  CHECK (String ("12x").toInt () == 12 && String ("x").toInt () == 0);
  CHECK (String ("1.5").toFloat () == 1.5f);
  CHECK ("a" + String (1) + 'b' + 2.5f + F ("c") + (byte) 3 + 4ULL == "a1b2.50c34");
  CHECK (1 + String ("x") == "1x");
}

static void
check_string_edits ()
{
  String text = "  one two one  ", moved;

  text.trim ();
  CHECK (text.indexOf ("one", 1) == 8 && text.lastIndexOf ('o') == 8 && text.indexOf ('z') == -1);
  CHECK (text.lastIndexOf ("one", 7) == 0 && text.startsWith ("two", 4) && text.endsWith ("one"));
  CHECK (!String ("e").endsWith ("one") && text.substring (20) == "");
  CHECK (text.substring (7, 4) == "two" && text[99] == '\0');
  text.replace ("one", "one-one");
  CHECK (text == "one-one two one-one");
  text.remove (3, 9);
  text.toUpperCase ();
  CHECK (text == "ONEONE-ONE" && text.equalsIgnoreCase ("oneone-one"));
  text += text;
  text += text;
  CHECK (text.length () == 40 && text.endsWith ("ONEONEONE-ONE"));
  text = text.c_str () + 30;
  moved = std::move (text);
  CHECK (moved == "ONEONE-ONE" && moved < "P" && !String ((char *) nullptr) && String ());
  CHECK (!moved.reserve (1000000) && moved.length () == 10);
}

static void
check_print ()
{
  StreamString out;
  char text[20];

  CHECK (printed (255, HEX) == "FF" && printed (-1, HEX) == "FFFFFFFF" && printed ('A') == "A");
  CHECK (printed ((byte) 65) == "65" && printed (UINT64_MAX) == "18446744073709551615");
  CHECK (printed (1.999) == "2.00" && printed (2.5, 0) == "3" && printed (-PI, 4) == "-3.1416");
  CHECK (printed (NAN) == "nan" && printed (5e9) == "ovf" && printed (true) == "1");
  CHECK (out.printf ("%.1f %lld %s %070d", 1.25f + 1, 1LL << 40, "x", 7) == 90);
  CHECK (out.startsWith ("2.2 1099511627776 x 000") && out.endsWith ("07"));
  CHECK (String (dtostrf (-1.5, 6, 1, text)) == "  -1.5");
  CHECK (String (dtostrf (1.5, -5, 1, text)) == "1.5  ");
}

static void
check_stream ()
{
  StreamString in;
  unsigned long start;

  in.setTimeout (20);
  in.print ("aaab x=-12, y=3.25;1,000 rest\nend");
  CHECK (in.find ("aab") && in.parseInt () == -12 && in.parseInt (SKIP_NONE) == 0);
  CHECK (in.parseFloat () == 3.25f && in.parseInt (SKIP_ALL, ',') == 1000);
  CHECK (in.readStringUntil ('\n') == " rest" && !in.findUntil ("d", "n"));
  start = millis ();
  CHECK (in.readString () == "d" && millis () - start >= 20);
}

static void
check_addresses ()
{
  IPAddress address;

  CHECK (address.fromString ("192.168.0.1") && address == IPAddress (192, 168, 0, 1));
  CHECK (!address.fromString ("1.2.3") && !address.fromString ("1.2.3.256") && address[3] == 1);
  CHECK ((uint32_t) address == 0x0100a8c0 && printed (address) == "192.168.0.1");
}

static void
check_numbers ()
{
  static const uint8_t table[] PROGMEM = { 0, 1, 2 };
  int32_t wide = -3;

  CHECK (sizeof (int) == 4 && sizeof (long) == 4 && sizeof (double) == 8);
  CHECK (max (wide, 0) == 0 && min (millis (), 0U) == 0 && min (strlen ("ab"), 3U) == 2);
  CHECK (map (512, 0, 1023, 0, 255) == 127 && map (1, 2, 2, 0, 9) == -1 && abs (-1.5) == 1.5);
  CHECK (constrain (9, 1, 5) == 5 && word (1, 2) == 258 && B101 == 5 && 1 / DEG_TO_RAD > 57);
  CHECK (pgm_read_word (table + 1) == 0x201 && isDigit ('7') && !isAlpha ('7'));
  for (int i = 0; i < 100; i++)
    CHECK (abs (random (-2, 3)) <= 2);
}

void
setup ()
{
  Serial.begin (115200);
  check_doubles ();
  check_string_numbers ();
  check_string_edits ();
  check_print ();
  check_stream ();
  check_addresses ();
  check_numbers ();
  check_containers ();
  check_library ();
  Serial.println ("checked");
}

void
loop ()
{
}
