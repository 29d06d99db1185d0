#include "checks/bb-test-rules.h"

#define E BB_ERROR_FINDING
#define W BB_WARNING_FINDING
#define I BB_INFO_FINDING
#define FIX BB_FIXABLE

#define LED "led=led r=resistor,value=220"
#define LED_ON(pin) "board:" pin "~r:1 r:2~led:A led:C~board:GND.1"
#define UNO "board=arduino-uno "
#define FED(id, power, rail) id ":" power "~board:" rail " " id ":GND~board:GND.1 "
#define BUTTON(pin) "b:1.l~board:" pin " b:2.r~board:GND.1"
#define POT(pin) FED ("p", "VCC", "3V3") "p:SIG~board:" pin
#define SONAR FED ("s", "VCC", "5V")
#define OLED(sda, scl) FED ("o", "VCC", "5V") "o:SDA~board:" sda " o:SCL~board:" scl " "
#define ON_I2C(id, power) FED (id, power, "5V") id ":SDA~board:A4 " id ":SCL~board:A5 "
#define SD(id, cs)                                                                                 \
  FED (id, "VCC", "5V")                                                                            \
  id ":SCK~board:13 " id ":DO~board:12 " id ":DI~board:11 " id ":CS~board:" cs " "
#define AT_3V3(power, input) FED ("s", power, "3.3V") "s:" input "~board:7"
#define SERVO(id) FED (id, "V+", "5V")
#define TRANSISTOR(kind) "q=breadbench-" kind " rb=resistor r=resistor"
#define BASE "board:9~rb:1 rb:2~q:B "

static const BbRuleCase cases[] = {
  { "/unknown_pin/board", E | FIX, BB_ESP32 LED, LED_ON ("IO13"), NULL, "IO13", "13", "“13”" },
  { "/unknown_pin/bare-ground", E | FIX, BB_ESP32 LED, "board:13~r:1 r:2~led:A led:C~board:GND",
    NULL, "GND", "GND.2" },
  { "/unknown_pin/letter-for-zero", E | FIX, UNO "l=lcd1602",
    "l:VO~board:GND.1 l:VSS~l:VO l:VDD~board:5V", NULL, "VO", "V0" },
  { "/unknown_pin/by-role", E | FIX, UNO "l=lcd1602", "l:VCC~board:5V l:VSS~board:GND.1", NULL,
    "VCC", "VDD", "“VDD”" },
  { "/unknown_pin/unclear", E, UNO "s=hc-sr04", "s:TRIGGER~board:2", NULL, "TRIGGER", "TRIG",
    "Did you mean “TRIG”?" },
  { "/unknown_pin/other-variant", E, UNO "l=lcd1602,pins=full", "l:SDA~board:A4", NULL, "full",
    "i2c" },
  { "/missing_component/wire", E, UNO LED, LED_ON ("2") " gone:A~board:3", NULL, "gone:A",
    "$serialMonitor:RX" },
  { "/duplicate_id/two", E, UNO LED " led=buzzer", LED_ON ("2"), NULL, "led=buzzer", "bz=buzzer" },
  { "/unknown_part/kept", I, UNO "x=gizmo", "x:1~board:2", NULL, "gizmo", "buzzer" },
  { "/unsupported_part/undocumented", I, UNO "x=gate-not", "", NULL, "gate-not", "buzzer" },
  { "/unsupported_part/other-type", I, UNO "x=board-ds18b20", "", NULL, "board-ds18b20",
    "ds18b20" },
  { "/redundant_parts/unwired", W, UNO "x=buzzer", "", NULL, "buzzer", "text" },
  { "/wrong_coord_names/x", W, UNO "x=text,x=5", "", NULL, ",x=5", "" },
  { "/misplaced_coords/top", W, UNO "x=text,top=5", "", NULL, "top", "text" },
  { "/invalid_attribute/name", W, UNO "x=dht22,temperatur=5", "", NULL, "temperatur", "temperature",
    "Did you mean “temperature”?" },
  { "/invalid_attribute/number", W, UNO "x=resistor,value=lots", "", NULL, "lots", "4k7" },
  { "/invalid_attribute/choice", W, UNO "x=rgb-led,common=katode", "", NULL, "katode", "cathode" },

  { "/flash_pin/esp32", E, BB_ESP32 LED, LED_ON ("CLK"), NULL, "CLK", "18" },
  { "/reserved_pin/s3-usb", W, BB_S3 LED, LED_ON ("19"), NULL, ":19", ":6" },
  { "/reserved_pin/c3-usb", W, BB_C3 LED, LED_ON ("18"), NULL, BB_C3, BB_ESP32 },
  { "/uart0_pin/uno", W, UNO LED, LED_ON ("1"), NULL, "board:1", "board:2" },
  { "/uart0_pin/not-the-monitor", W, BB_ESP32 "x=buzzer", "board:TX~x:2", NULL, "x:2",
    "$serialMonitor:RX" },
  { "/strapping_pin/button", W, BB_ESP32 "b=pushbutton", BUTTON ("0"), NULL, "board:0", "board:4" },
  { "/strapping_pin/pulled-high", E, BB_ESP32 "r=resistor,value=10000",
    "r:1~board:12 r:2~board:3V3", NULL, "board:12", "board:13" },
  { "/strapping_pin/i2c", E, BB_ESP32 "o=board-ssd1306", OLED ("12", "14"), NULL, ":12", ":13" },
  { "/strapping_pin/harmless-led", I, BB_ESP32 LED, LED_ON ("2"), NULL, BB_ESP32, BB_S3 },
  { "/strapping_pin/pulled-the-right-way", I, BB_ESP32 "r=resistor", "r:1~board:0 r:2~board:3V3",
    NULL, "board:0", "board:4" },
  { "/strapping_pin/s3", W, BB_S3 "b=pushbutton", BUTTON ("46"), NULL, "46", "12" },
  { "/strapping_pin/c3", W, BB_C3 "b=pushbutton", BUTTON ("9"), NULL, ":9", ":5" },
  { "/strapping_pin/default-bus", W, BB_C3 "o=board-ssd1306",
    FED ("o", "VCC", "3V3.1") "o:SDA~board:2 o:SCL~board:9", NULL, "board:2", "board:8" },
  { "/output_on_input_only/led", E, BB_ESP32 LED, LED_ON ("35"), NULL, BB_ESP32, BB_S3 },
  { "/output_on_input_only/trigger", E, BB_ESP32 "s=hc-sr04", "s:TRIG~board:34", NULL, "TRIG",
    "ECHO" },
  { "/output_on_input_only/nano-a6", E, "board=arduino-nano d=dht22", "d:SDA~board:A6", NULL, "A6",
    "A3" },
  { "/not_adc/knob", E, BB_ESP32 "p=potentiometer", POT ("23"), NULL, "23", "34" },
  { "/not_adc/behind-a-resistor", E, UNO "t=board-lm35 r=resistor", "t:OUT~r:1 r:2~board:7", NULL,
    ":7", ":A1" },
  { "/not_adc/c3", E, BB_C3 "t=board-lm35", "t:OUT~board:7", NULL, BB_C3, BB_S3 },
  { "/adc2_wifi/esp32", I, BB_ESP32 "p=potentiometer", POT ("27"), NULL, "27", "32" },
  { "/adc2_wifi/s3", I, BB_S3 "t=board-lm35", "t:OUT~board:11", NULL, "11", "10" },
  { "/wrong_pin_type/signal-on-a-rail", E, UNO "s=hc-sr04", "s:ECHO~board:5V", NULL, "ECHO",
    "TRIG" },
  { "/wrong_pin_type/signal-on-aref", E, UNO "d=dht22", "d:SDA~board:AREF", NULL, "AREF", "13" },
  { "/wrong_pin_type/power-on-a-port", W | FIX, UNO "d=dht22", FED ("d", "VCC", "7"), NULL, ":7",
    ":5V" },
  { "/wrong_pin_type/ground-on-a-port", W | FIX, UNO "d=dht22", "d:VCC~board:5V d:GND~board:7",
    NULL, ":7", ":GND.1" },

  { "/voltage_mismatch/too-high", E | FIX, UNO "m=board-mfrc522", FED ("m", "3.3V", "5V"), NULL,
    "board:5V", "board:3.3V" },
  { "/voltage_mismatch/too-high-through-a-switch", E | FIX, UNO "m=board-mfrc522 w=slide-switch",
    "m:GND~board:GND.1 m:3.3V~w:2 w:3~board:5V", NULL, "board:5V", "board:3.3V" },
  { "/voltage_mismatch/too-low", W | FIX, BB_ESP32 "s=servo", FED ("s", "V+", "3V3"), NULL, "3V3",
    "5V" },
  { "/voltage_mismatch/power-on-ground", E | FIX, UNO "d=dht22", FED ("d", "VCC", "GND.2"), NULL,
    "GND.2", "5V" },
  { "/voltage_mismatch/ground-on-a-rail", E | FIX, UNO "d=dht22", "d:VCC~board:5V d:GND~board:3.3V",
    NULL, "3.3V", "GND.1" },
  { "/voltage_mismatch/power-input", W | FIX, UNO "d=dht22", FED ("d", "VCC", "VIN"), NULL, UNO,
    "board=esp32-devkit-v1 " },
  { "/voltage_mismatch/behind-a-resistor", W | FIX, UNO "s=hc-sr04 r=resistor,value=1000",
    "s:GND~board:GND.1 s:VCC~r:1 r:2~board:5V", NULL, "1000", "1" },
  { "/voltage_mismatch/supply-symbol", E | FIX, UNO "d=dht22 v=vcc,voltage=12",
    "d:GND~board:GND.1 d:VCC~v:VCC", NULL, "12", "5" },
  { "/missing_power/unwired", W | FIX, UNO "d=dht22",
    "d:SDA~board:2 d:GND~board:GND.1 d:NC~board:5V", NULL, "d:NC", "d:VCC" },
  { "/missing_power/from-a-regulator", W | FIX, UNO "d=dht22 m=breadbench-l298n v=vcc,voltage=12",
    "d:GND~board:GND.1 m:GND~board:GND.1 m:12V~v:VCC d:VCC~m:IN1", NULL, "m:IN1", "m:5V" },
  { "/voltage_mismatch/variant-without-a-regulator", E | FIX, UNO "s=breadbench-bme280,bus=spi",
    FED ("s", "VCC", "5V"), NULL, "bus=spi", "bus=i2c", "3.6 V" },
  { "/voltage_mismatch/jumper-left-on", E | FIX,
    UNO "m=breadbench-l298n,regulator=1 v=vcc,voltage=24", "m:GND~board:GND.1 m:12V~v:VCC", NULL,
    "regulator=1", "regulator=0", "12 V at most" },
  { "/missing_power/jumper-taken-off", W | FIX,
    UNO "m=breadbench-l298n,regulator=0 v=vcc,voltage=12", "m:GND~board:GND.1 m:12V~v:VCC", NULL,
    "regulator=0", "regulator=1", "m:5V" },
  { "/missing_power/starved-regulator", W | FIX, UNO "m=breadbench-l298n v=vcc,voltage=5",
    "m:GND~board:GND.1 m:12V~v:VCC", NULL, "voltage=5", "voltage=9", "m:5V" },
  { "/voltage_mismatch/parasite-power", E | FIX, UNO "d=dht22", FED ("d", "VCC", "GND.2"), NULL,
    "dht22", "board-ds18b20" },
  { "/missing_power/dead-rail", W | FIX, UNO "d=dht22 h=breadboard-half",
    "d:GND~board:GND.1 d:VCC~h:tp.1 h:bp.1~board:5V", NULL, "bp.1", "tp.9" },
  { "/missing_power/either-input", W | FIX, UNO "o=ssd1306", "o:GND~board:GND.1 o:CS~board:3.3V",
    NULL, "o:CS", "o:3V3" },
  { "/missing_ground/unwired", W | FIX, UNO "d=dht22 g=gnd", "d:VCC~board:5V d:NC~g:GND", NULL,
    "d:NC", "d:GND" },
  { "/short_circuit/wire", E, UNO "h=breadboard-half", "board:5V~h:tp.1 board:GND.1~h:tp.2", NULL,
    "tp.2", "tn.2" },
  { "/short_circuit/inside-a-part", E, UNO "d=7segment", "board:5V~d:COM.1 d:COM.2~board:GND.1",
    NULL, "COM.2", "DP", "d:COM.2" },
  { "/short_circuit/two-supplies", E, UNO "v=vcc", "board:3.3V~v:VCC", NULL, "3.3V", "5V" },
  { "/short_circuit/button", E, UNO "b=pushbutton", BUTTON ("5V"), NULL, "5V", "2" },
  { "/short_circuit/wiper", E, UNO "p=potentiometer", "p:SIG~board:5V p:GND~board:GND.1", NULL,
    "SIG", "VCC" },
  { "/short_circuit/not-a-changeover", E, UNO "w=slide-switch", "w:1~board:5V w:2~board:GND.1",
    NULL, "w:2", "w:3" },
  { "/short_circuit/output-on-ground", E, UNO, "board:2~board:GND.1",
    BB_IN_SETUP ("pinMode (2, OUTPUT);"), "OUTPUT", "INPUT" },
  { "/short_circuit/output-on-a-button", W, UNO "b=pushbutton", BUTTON ("2"),
    BB_IN_SETUP ("pinMode (2, OUTPUT);"), "OUTPUT", "INPUT_PULLUP" },
  { "/supply_overload/servos", W, UNO "a=servo b=servo c=servo v=vcc",
    SERVO ("a") SERVO ("b") SERVO ("c"), NULL, "c:V+~board:5V", "c:V+~v:VCC" },
  { "/supply_overload/pixels", W, UNO "n=led-ring,pixels=60", FED ("n", "VCC", "5V"), NULL, "60",
    "12", "1200 mA" },
  { "/supply_overload/resistor", W, UNO "r=resistor,value=33", "r:1~board:3.3V r:2~board:GND.1",
    NULL, "=33", "=330" },

  { "/led_without_resistor/on-a-pin", W | FIX, UNO LED, "board:2~led:A led:C~board:GND.1", NULL,
    "led:C~board:GND.1", "led:C~r:1 r:2~board:GND.1" },
  { "/led_without_resistor/on-the-supply", E | FIX, UNO LED, "board:5V~led:A led:C~board:GND.1",
    NULL, "board:5V~led:A", "board:5V~r:1 r:2~led:A" },
  { "/led_without_resistor/zero-ohms", W | FIX, UNO "led=led r=resistor,value=0", LED_ON ("2"),
    NULL, "=0", "=150" },
  { "/led_without_resistor/resistor-in-parallel", W | FIX, UNO LED,
    "board:2~led:A led:A~r:1 r:2~board:GND.1 led:C~board:GND.1", NULL,
    "board:2~led:A led:A~r:1 r:2~board:GND.1", "board:2~r:1 r:2~led:A" },
  { "/led_without_resistor/through-a-button", E | FIX, UNO LED " b=pushbutton",
    "board:5V~b:1.l b:2.l~led:A led:C~board:GND.1", NULL, "b:2.l~led:A", "b:2.l~r:1 r:2~led:A" },
  { "/led_without_resistor/pin-only-reads", W | FIX, UNO LED, "board:2~led:A " LED_ON ("5V"),
    BB_IN_SETUP ("pinMode (2, OUTPUT);"), "OUTPUT", "INPUT" },
  { "/led_without_resistor/display", W | FIX, UNO "d=7segment r=resistor",
    "d:A~board:2 d:B~board:3 d:COM.1~board:5V", NULL, "d:COM.1~board:5V",
    "d:COM.1~r:1 r:2~board:5V", "each of its LEDs" },
  { "/led_without_resistor/shift-register", W | FIX, UNO "led=led s=74hc595",
    "s:Q0~led:A led:C~board:GND.1", NULL, "74hc595", "gizmo" },
  { "/led_reversed/to-ground", E | FIX, UNO LED, "board:2~r:1 r:2~led:C led:A~board:GND.1", NULL,
    "GND.1", "5V" },
  { "/led_reversed/to-the-supply", E | FIX, UNO LED, "board:2~led:A led:C~r:1 r:2~board:5V", NULL,
    "5V", "3" },
  { "/led_reversed/resistor-to-ground", E | FIX, UNO LED, "board:2~led:C led:A~r:1 r:2~board:GND.1",
    NULL, "GND.1", "5V" },
  { "/led_reversed/common-anode", E, UNO "d=rgb-led,common=anode r=resistor",
    "d:R~r:1 r:2~board:2 d:COM~board:GND.1", NULL, "anode", "cathode" },
  { "/loose_leg/led", W, UNO LED " h=breadboard-half",
    "board:2~r:1 r:2~led:A led:C~h:tn.1 h:bn.1~board:GND.1", NULL, "bn.1", "tn.7" },
  { "/bypassed_part/same-strip", W, UNO "r=resistor h=breadboard-half", "r:1~h:3t.a r:2~h:3t.d",
    NULL, "3t.d", "7t.a" },
  { "/pin_overcurrent/small-resistor", W, UNO "led=led r=resistor,value=33", LED_ON ("2"), NULL,
    "=33", "=100" },
  { "/pin_overcurrent/two-leds", W,
    BB_PICO "led=led two=led r=resistor,value=150 q=resistor,value=150",
    LED_ON ("GP2") " q:1~r:1 q:2~two:A two:C~led:C", NULL, "q:1~r:1", "q:1~board:GP3" },
  { "/pin_overcurrent/motor", E, UNO "m=breadbench-dc-motor", "m:1~board:2 m:2~board:GND.1", NULL,
    "board:2", "board:5V" },
  { "/pin_overcurrent/feeds-a-servo", E, UNO "s=servo", FED ("s", "V+", "7"), NULL, "s=servo",
    "s=gizmo" },
  { "/missing_flyback/relay", W | FIX, UNO "k=ks2e-m-dc5 d=breadbench-diode",
    "k:COIL1~board:2 k:COIL2~board:GND.1 d:A~board:3 d:C~board:2", NULL, "d:A~board:3",
    "d:A~board:GND.1" },
  { "/missing_flyback/switched-motor", W | FIX, UNO "m=breadbench-dc-motor b=pushbutton",
    "m:1~board:5V m:2~b:1.l b:2.l~board:GND.1", NULL, "m:2~b:1.l", "m:2~b:2.r" },
  { "/missing_flyback/bridge", W,
    UNO "m=breadbench-dc-motor a=breadbench-nmos b=breadbench-pmos c=breadbench-nmos "
        "d=breadbench-pmos",
    "a:S~board:GND.1 c:S~board:GND.1 b:S~board:5V d:S~board:5V a:D~m:1 b:D~m:1 c:D~m:2 "
    "a:G~board:2 b:G~board:3 c:G~board:4 d:G~board:5",
    NULL, " d:G~board:5", " d:G~board:5 d:D~m:2" },
  { "/missing_flyback/stepper", W, UNO "m=stepper-motor d=a4988", "m:A+~board:2 m:A-~board:3", NULL,
    "board:2 m:A-~board:3", "d:1A m:A-~d:1B" },

  { "/flyback_reversed/motor", E | FIX,
    UNO "m=breadbench-dc-motor q=breadbench-nmos d=breadbench-diode",
    "m:1~board:5V m:2~q:D q:S~board:GND.1 q:G~board:9 d:C~q:D d:A~board:5V", NULL, "d:C~q:D d:A",
    "d:A~q:D d:C", "d is backwards across m" },
  { "/transistor_reversed/npn", W | FIX, UNO TRANSISTOR ("npn"),
    BASE "q:C~board:GND.1 q:E~r:1 r:2~board:5V", NULL, "q:C~board:GND.1 q:E", "q:E~board:GND.1 q:C",
    "in at C and out at E" },
  { "/transistor_reversed/not-a-supply-guard", W | FIX, UNO "q=breadbench-pmos r=resistor",
    "q:G~board:9 q:D~board:5V q:S~r:1 r:2~board:GND.1", NULL, "q:G~board:9", "q:G~board:GND.2" },
  { "/transistor_always_on/pnp", W, UNO TRANSISTOR ("pnp") " v=vcc,voltage=12",
    BASE "q:E~v:VCC q:C~r:1 r:2~board:GND.1", NULL, "voltage=12", "voltage=5", "12 V" },
  { "/missing_base_resistor/not-a-follower", E | FIX, UNO "q=breadbench-npn r=resistor",
    "board:9~q:B q:E~board:GND.1 q:C~r:1 r:2~board:5V", NULL,
    "q:E~board:GND.1 q:C~r:1 r:2~board:5V", "q:C~board:5V q:E~r:1 r:2~board:GND.1" },
  { "/loose_leg/emitter", W, UNO TRANSISTOR ("npn"), BASE "q:C~r:1 r:2~board:5V", NULL,
    "r:2~board:5V", "r:2~board:5V q:E~board:GND.1", "q:E leads nowhere" },
  { "/loose_leg/common", W, UNO "k=relay-module r=resistor", "k:NO~r:1 r:2~board:GND.1", NULL,
    "k:NO~r:1", "k:NO~r:1 k:COM~board:5V", "k:COM leads nowhere" },
  { "/missing_divider/ldr", W | FIX, UNO "s=breadbench-ldr", "s:1~board:GND.1 s:2~board:A0",
    BB_IN_SETUP ("analogRead (A0);"), "analogRead", "pinMode (A0, INPUT_PULLUP); analogRead",
    "to board:5V" },
  { "/contact_bounce/interrupt", I, UNO "b=pushbutton", BUTTON ("2"),
    BB_IN_SETUP ("attachInterrupt (digitalPinToInterrupt (2), loop, FALLING);"), "pushbutton",
    "pushbutton,bounce=0" },

  { "/logic_level/echo", W | FIX, BB_ESP32 "s=hc-sr04 r=resistor,value=1000 q=resistor,value=2000",
    SONAR "s:ECHO~board:4", NULL, "s:ECHO~board:4",
    "s:ECHO~r:1 r:2~board:4 q:1~r:2 q:2~board:GND.1", "Divide it" },
  { "/logic_level/weak-divider", W,
    BB_ESP32 "s=hc-sr04 r=resistor,value=1000 q=resistor,value=10000",
    SONAR "s:ECHO~r:1 r:2~board:4 q:1~r:2 q:2~board:GND.1", NULL, "10000", "2200" },
  { "/logic_level/only-driven", W | FIX, BB_ESP32 "s=hc-sr04", SONAR "s:ECHO~board:4", NULL, "ECHO",
    "TRIG" },
  { "/logic_level/tolerant-pin", W | FIX, "board=board-stm32-bluepill s=hc-sr04",
    FED ("s", "VCC", "5V.1") "s:ECHO~board:A0", NULL, "A0", "B12" },
  { "/logic_level/sensor-fed-with-5v", W | FIX, BB_ESP32 "d=dht22",
    FED ("d", "VCC", "5V") "d:SDA~board:4", NULL, "5V", "3V3", "3V3" },
  { "/logic_level/knob", W | FIX, BB_ESP32 "p=potentiometer",
    FED ("p", "VCC", "5V") "p:SIG~board:34", NULL, "5V", "3V3" },
  { "/logic_level/button", W | FIX, BB_ESP32 "b=pushbutton", "b:1.l~board:4 b:2.l~board:5V",
    BB_IN_SETUP ("pinMode (4, INPUT_PULLDOWN);"), "5V", "3V3" },
  { "/logic_level/shifted", W, BB_ESP32 "l=lcd1602,pins=i2c x=breadbench-level-shifter",
    FED ("l", "VCC", "5V") FED ("x", "HV", "5V") "x:LV~board:3V3 l:SDA~board:21", NULL,
    "l:SDA~board:21", "l:SDA~x:HV1 x:LV1~board:21", "level shifter" },
  { "/logic_level/3v3-part-on-5v", W, UNO "t=ili9341", "t:SCK~board:13", NULL, UNO, BB_ESP32 },
  { "/logic_level/pin-without-a-shifter", W, UNO "s=breadbench-bh1750",
    ON_I2C ("s", "VIN") "s:ADDR~board:7", NULL, "ADDR~board:7", "ADDR~board:GND.1", "s:ADDR" },
  { "/logic_level/above-its-supply", W | FIX, UNO "s=74hc595", AT_3V3 ("VCC", "DS"), NULL,
    "board:3.3V", "board:5V", "is fed 3.3 V" },
  { "/logic_level/module-with-a-shifter", W | FIX, UNO "s=breadbench-sht31", AT_3V3 ("VIN", "SCL"),
    NULL, "sht31", "sht40", "Wire s:VIN to board:5V" },
  { "/logic_level/tolerant-input", W | FIX, UNO "s=breadbench-ads7830", AT_3V3 ("VIN", "SCL"), NULL,
    "ads7830", "ads1115" },
  { "/logic_level/module-with-a-regulator", W | FIX, UNO "s=breadbench-pcf8574",
    AT_3V3 ("VCC", "SCL"), NULL, "breadbench-pcf8574", "mpu6050" },
  { "/logic_level/supply-behind-a-shifter", W | FIX, UNO "s=74hc595 x=breadbench-level-shifter",
    FED ("x", "HV", "5V") "x:LV~board:3.3V " AT_3V3 ("VCC", "DS"), NULL, "s:DS~board:7",
    "s:DS~x:LV1 x:HV1~board:7" },
  { "/logic_level/supply-limit-unknown", W, UNO "s=breadbench-mcp2515",
    "s:VDD~board:3.3V s:VSS~board:GND.1 s:SCK~board:7", NULL, "SCK~board:7", "SCK~board:GND.1",
    "level shifter" },
  { "/logic_level/usually-survived", I, UNO "s=board-mfrc522", AT_3V3 ("3.3V", "SCK"), NULL,
    "SCK~board:7", "SCK~board:GND.1", "rated for 3.6 V" },
  { "/logic_level/bus-lifted-by-a-neighbour", I, UNO "s=board-bmp180 l=lcd1602,pins=i2c",
    ON_I2C ("s", "VCC") FED ("l", "VCC", "5V") "l:SDA~board:A4", NULL, "l:SDA~board:A4",
    "l:SDA~board:7", "Other pull-ups" },
  { "/logic_level/note-hides-no-warning", W, UNO "s=mpu6050 r=resistor,value=1000",
    ON_I2C ("s", "VCC") "r:1~board:A4 r:2~board:5V s:AD0~board:7", NULL,
    "r:2~board:5V s:AD0~board:7", "s:AD0~board:GND.1", "s:AD0" },
  { "/logic_level/display-of-unknown-supply", W, UNO "s=board-st7789",
    FED ("s", "VCC", "5V") "s:SCL~board:13", NULL, UNO, BB_ESP32, "3.6 V" },
  { "/floating_input/no-pull-up", W | FIX, UNO "b=pushbutton", BUTTON ("2"),
    BB_IN_SETUP ("pinMode (2, INPUT);"), "INPUT", "INPUT_PULLUP" },
  { "/floating_input/old-style-pull-up", W | FIX, UNO "b=pushbutton", BUTTON ("2"),
    BB_IN_SETUP ("digitalRead (2); /**/"), "/**/", "digitalWrite (2, HIGH);" },
  { "/floating_input/pull-down", W | FIX, UNO "b=pushbutton r=resistor",
    "b:1.l~board:2 b:2.l~board:5V r:1~b:2.r r:2~board:GND.1", BB_IN_SETUP ("pinMode (2, INPUT);"),
    "r:1~b:2.r", "r:1~b:1.r", "GND.1" },
  { "/floating_input/pin-has-no-pull-up", W | FIX, BB_ESP32 "b=pushbutton", BUTTON ("34"),
    "ezButton button (34);", "34", "32" },
  { "/floating_input/unknown-pull", W | FIX, UNO "b=pushbutton", BUTTON ("2"),
    BB_IN_SETUP ("for (int i = 0; i < 9; i++) pinMode (i, OUTPUT); digitalRead (2);"), "OUTPUT",
    "INPUT_PULLUP" },
  { "/floating_input/changeover", W | FIX, UNO "w=slide-switch",
    "w:2~board:2 w:1~board:GND.1 w:3~board:7", BB_IN_SETUP ("pinMode (2, INPUT);"), "board:7",
    "board:5V" },
  { "/missing_pullup/one-wire", W | FIX, UNO "t=board-ds18b20",
    FED ("t", "VCC", "5V") "t:DQ~board:2", NULL, "t=board-ds18b20", "t=gizmo" },
  { "/missing_pullup/pulled-down-instead", W, UNO "t=board-ds18b20 r=resistor,value=4700",
    FED ("t", "VCC", "5V") "t:DQ~board:2 r:1~t:DQ r:2~board:GND.1", NULL, "r:2~board:GND.1",
    "r:2~board:5V" },

  { "/shared_pin_conflict/two-outputs", E, UNO "s=hc-sr04 t=hc-sr04",
    "s:ECHO~board:2 t:ECHO~board:2", NULL, "ECHO", "TRIG" },
  { "/shared_pin_conflict/two-dhts", E, UNO "a=dht22 b=dht22", "a:SDA~board:2 b:SDA~board:2", NULL,
    "b:SDA~board:2", "b:SDA~board:3" },
  { "/shared_pin_conflict/one-wire-bus", E, UNO "a=board-ds18b20 b=board-ds18b20 d=dht22",
    "a:DQ~board:2 d:SDA~board:2", NULL, "d:SDA", "b:DQ" },
  { "/shared_pin_conflict/chip-select", E, UNO "a=microsd-card b=microsd-card",
    SD ("a", "10") SD ("b", "10"), NULL, "b:CS~board:10", "b:CS~board:9" },
  { "/shared_pin_conflict/on-the-bus", E, UNO "o=board-ssd1306 s=servo m=mpu6050",
    OLED ("A4", "A5") "s:PWM~board:A4", NULL, "s:PWM", "m:SDA" },
  { "/i2c_swapped/both", W | FIX, UNO "o=board-ssd1306", OLED ("A5", "A4"), NULL, "A4", "A3" },
  { "/i2c_swapped/as-the-sketch-says", W | FIX, BB_ESP32 "o=board-ssd1306", OLED ("22", "21"),
    BB_IN_SETUP ("Wire.setClock (1);"), "setClock (1)", "begin (22, 21)" },
  { "/i2c_swapped/one-of-two", E, BB_ESP32 "o=board-ssd1306 m=mpu6050",
    OLED ("18", "19") "m:SCL~board:18 m:SDA~board:19", NULL, "m:SCL~board:18 m:SDA",
    "m:SDA~board:18 m:SCL" },
  { "/i2c_address_conflict/select-pin", W, UNO "m=mpu6050 c=ds1307",
    ON_I2C ("m", "VCC") ON_I2C ("c", "5V") "m:AD0~board:GND.1", NULL, "AD0~board:GND.1",
    "AD0~board:3.3V", "0x68" },
  { "/i2c_address_conflict/pulled-up-select-pin", W, UNO "a=breadbench-bme680 b=breadbench-bmp390",
    ON_I2C ("a", "VIN") ON_I2C ("b", "VIN") "b:CS~board:GND.1", NULL, "b:CS", "b:SDO", "0x77" },
  { "/i2c_address_conflict/attribute", W, UNO "a=board-ssd1306 b=board-ssd1306,i2cAddress=0x3C",
    ON_I2C ("a", "VCC") ON_I2C ("b", "VCC"), NULL, "0x3C", "0x3d" },
  { "/i2c_address_conflict/second-chip", E, UNO "a=breadbench-ms8607 b=breadbench-si7021",
    ON_I2C ("a", "VIN") ON_I2C ("b", "VIN"), NULL, "b:SDA~board:A4", "b:SDA~board:2", "0x40" },
  { "/i2c_address_conflict/fixed", E, UNO "a=ds1307 b=ds1307",
    ON_I2C ("a", "5V") ON_I2C ("b", "5V"), NULL, "b:SDA~board:A4", "b:SDA~board:2" },
};

/* Several fixes in a row, some of which uncover the next fault. */
static void
test_fix_all (void)
{
  g_autofree char *folder =
      bb_test_project (BB_ESP32 "led=led s=hc-sr04 o=board-ssd1306",
                       "led:C~board:IO4 led:A~board:GND s:TRIG~board:18 s:ECHO~board:19 "
                       "o:SDA~board:25 o:SCL~board:26",
                       BB_IN_SETUP ("Serial.begin (9600); Wire.begin (26, 25);"), "baud: 115200");
  g_autoptr (BbProject) project = bb_test_load (folder);
  g_autoptr (GHashTable) files = bb_contents_new ();
  g_autoptr (GPtrArray) fixed = g_ptr_array_new_with_free_func ((GDestroyNotify) bb_finding_free);
  g_autoptr (BbProject) mended = bb_check_fix (project, files, fixed, NULL);
  g_autoptr (GPtrArray) left = bb_check_project (mended);

  if (left->len > 0)
    g_error ("%s", ((BbFinding *) left->pdata[0])->message);
  g_assert_nonnull (bb_test_find (fixed, "led_reversed"));
  g_assert_nonnull (bb_test_find (fixed, "logic_level"));
  g_assert_cmpuint (g_hash_table_size (files), ==, 2);
}

/* Moving one part's supply must not cut off another that was fed through its pin. */
static void
test_fix_keeps_chains (void)
{
  g_autofree char *folder = bb_test_project (
      UNO "m=board-mfrc522 s=hc-sr04",
      "board:5V~m:3.3V m:3.3V~s:VCC m:GND~board:GND.1 s:GND~board:GND.1", "", NULL);
  g_autoptr (BbProject) project = bb_test_load (folder);
  g_autoptr (GPtrArray) before = bb_check_project (project);
  g_autoptr (GHashTable) files =
      bb_finding_apply (bb_test_find (before, "voltage_mismatch"), project);
  g_autoptr (BbProject) fixed =
      bb_project_load (folder, &(BbProjectOptions){ .unsaved = files }, NULL);
  g_autoptr (GPtrArray) after = bb_check_project (fixed);

  g_assert_null (bb_test_find (after, "voltage_mismatch"));
  g_assert_null (bb_test_find (after, "missing_power"));
}

static void
test_place (void)
{
  g_autofree char *folder = bb_test_project ("led=led", "led:C~uno:GND.2 uno:2~led:A", "", NULL);
  g_autoptr (BbProject) project = bb_test_load (folder);
  g_autoptr (GPtrArray) findings = bb_check_project (project);
  const BbFinding *finding = findings->pdata[0];

  g_assert_cmpstr (finding->part, ==, "led");
  g_assert_cmpstr (finding->pin, ==, "A");
  g_assert_cmpint (finding->wire, ==, 1);
  g_assert_cmpstr (finding->file, ==, "diagram.json");
  g_assert_cmpuint (finding->line, ==, 9);
}

static const BbPartPin *
random_pin (const BbPart *part)
{
  return part->pins->pdata[g_test_rand_int_range (0, (int) part->pins->len)];
}

/* Any tangle is checked and fixed without harm, and what is fixed still loads. */
static void
test_random_circuits (void)
{
  static const char *const ids[] = { "board", "a", "b", "c", "d", "e", "f", "g" };
  g_autoptr (BbCatalog) catalog = bb_catalog_new (NULL);
  const GPtrArray *boards = bb_catalog_boards (catalog, NULL);
  const GPtrArray *parts = bb_catalog_parts (catalog, NULL);

  for (guint round = 0; round < (g_test_thorough () ? 1000 : 30); round++)
    {
      const BbPart *placed[G_N_ELEMENTS (ids)] = {
        boards->pdata[g_test_rand_int_range (0, (int) boards->len)]
      };
      g_autoptr (GString) names = g_string_new (NULL);
      g_autoptr (GString) wires = g_string_new (NULL);
      g_autoptr (GHashTable) files = bb_contents_new ();
      g_autoptr (GPtrArray) fixed =
          g_ptr_array_new_with_free_func ((GDestroyNotify) bb_finding_free);
      g_autofree char *folder = NULL;
      g_autoptr (BbProject) project = NULL;
      g_autoptr (BbProject) mended = NULL;

      for (guint i = 0; i < G_N_ELEMENTS (placed); i++)
        {
          while (placed[i] == NULL || placed[i]->pins->len == 0)
            placed[i] = parts->pdata[g_test_rand_int_range (0, (int) parts->len)];
          g_string_append_printf (names, "%s=%s ", ids[i], placed[i]->id);
        }
      for (guint i = 0; i < 2 * 30; i++)
        {
          guint which = g_test_rand_int_range (0, 3) == 0
                            ? 0
                            : g_test_rand_int_range (1, G_N_ELEMENTS (placed));

          g_string_append_printf (wires, "%s:%s%c", ids[which], random_pin (placed[which])->name,
                                  "~ "[i % 2]);
        }
      folder = bb_test_project (names->str, wires->str,
                                BB_IN_SETUP ("Wire.begin (); pinMode (2, OUTPUT);"), NULL);
      project = bb_test_load (folder);
      mended = bb_check_fix (project, files, fixed, NULL);
      g_assert_cmpuint (mended->diagram->wires->len, >=, project->diagram->wires->len);
    }
}

int
main (int argc, char **argv)
{
  bb_test_init (&argc, &argv);
  bb_test_add_cases (cases, bb_test_rule);
  g_test_add_func ("/fix/all", test_fix_all);
  g_test_add_func ("/fix/keeps-chains", test_fix_keeps_chains);
  g_test_add_func ("/finding/place", test_place);
  g_test_add_func ("/check/random-circuits", test_random_circuits);
  return g_test_run ();
}
