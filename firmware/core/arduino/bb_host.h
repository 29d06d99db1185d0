/* What the firmware and the simulator agree on: the memory map, the image's header and host calls.
 * Both sides include this file. */
#pragma once

#include <stdint.h>

/* Memory. Every other address is unmapped.
 *
 * Flash is read-only and is the only place that code runs from. RAM follows it directly and has
 * the board's real size. Both may be accessed at any alignment. */
#define BB_FLASH_BASE 0x1f800000
#define BB_RAM_BASE 0x20000000
#define BB_MAX_RAM_SIZE 0x01000000
#define BB_GPIO_BASE 0x30000000

/* The linker script has ENTRY(_start), and lays out and names the following, each bound aligned to
 * 16 bytes. All that is loaded has its load address in flash; start-up copies it.
 *
 *   flash  KEEP(*(.bb_header)), at BB_FLASH_BASE
 *          all code, up to                      __text_end
 *          constants
 *          .preinit_array and .init_array       __init_array_start, __init_array_end
 *          .tdata, then .tbss                   __tls_source, and the numbers __tdata_size and
 *                                               __tls_size (of both together)
 *   RAM    .rtc.data*, kept through deep sleep  __rtc_start, __rtc_end, __rtc_source
 *          .noinit*, kept through any restart
 *          .data*, .sdata*                      __data_start, __data_end, __data_source
 *          .sbss*, .bss*, COMMON                __bss_start, __bss_end
 *          the heap, which holds the stacks     __heap_start, up to __ram_end
 *
 * Start-up calls setup() and loop(), which have C++ linkage. The gp register is not used. The
 * hardware half of the core defines malloc() and its kin, abort(), __assert_func(), _exit(), stdout
 * and stderr, ahead of the C library. The simulator tracks calls itself: no frame pointer is
 * needed. */
#define BB_IMAGE_MAGIC 0x32334242 /* "BB32" */
#define BB_IMAGE_VERSION 1

typedef struct
{
  uint32_t magic, version;
  uint32_t entry; /* starts with sp at ram_end and interrupts off */
  uint32_t text_end;
  uint32_t ram_end;
} BbImageHeader;

/* Instructions of our own, with the opcode custom-0. They take a0 to a3 and give a0 and a1, as a
 * function does. */
typedef enum
{
  BB_DOUBLE_ADD,
  BB_DOUBLE_SUBTRACT,
  BB_DOUBLE_MULTIPLY,
  BB_DOUBLE_DIVIDE,
  BB_DOUBLE_SQUARE_ROOT,
  BB_DOUBLE_FROM_INT32,
  BB_DOUBLE_FROM_UINT32,
  BB_DOUBLE_FROM_INT64,
  BB_DOUBLE_FROM_UINT64,
  BB_DOUBLE_FROM_FLOAT,
  BB_DOUBLE_TO_INT32,
  BB_DOUBLE_TO_UINT32,
  BB_DOUBLE_TO_INT64,
  BB_DOUBLE_TO_UINT64,
  BB_DOUBLE_TO_FLOAT,
  BB_DOUBLE_COMPARE, /* -1, 0 or 1, and 2 for a NaN */
  BB_N_DOUBLE_OPS,
} BbDoubleOp;

#define BB_DOUBLE_OPCODE 0x0b
#define BB_DOUBLE_INSTRUCTION(op) ((op) << 7 | BB_DOUBLE_OPCODE)

/* The registers at BB_GPIO_BASE: one bank for each 32 pins, a bit for each pin. */
#define BB_GPIO_BANKS 4
#define BB_MAX_PINS (32 * BB_GPIO_BANKS)

typedef struct
{
  uint32_t out, out_set, out_clear, out_toggle;
  uint32_t enable, enable_set, enable_clear;
  uint32_t in;
} BbGpioBank;

/* The same banks once more, with the words where the Teensy's chip has them. */
#define BB_IMXRT_GPIO_BASE 0x30010000

enum
{
  BB_IMXRT_OUT,
  BB_IMXRT_ENABLE,
  BB_IMXRT_IN,
  BB_IMXRT_SET = 33,
  BB_IMXRT_CLEAR,
  BB_IMXRT_TOGGLE,
  BB_IMXRT_BANK_WORDS
};

/* The registers of each SPI bus, which work as an ESP32's do. Using one waits until the bus is
 * idle.
 */
#define BB_SPI_BASE 0x30020000
#define BB_SPI_GO 0x1000000     /* in @command */
#define BB_SPI_SENDS 0x8000000  /* in @phases */
#define BB_SPI_HEARS 0x10000000 /* in @phases */

typedef struct
{
  uint32_t command, phases;
  uint32_t last_bit; /* the length, less 1 */
  uint32_t ignored;
  uint32_t data[16];
} BbSpiRegisters;

/* A host call is an ecall with its number in a7 and up to six arguments from a0 on. Its result
 * comes back in a0, with the upper half in a1; no other register changes. A call belongs to a
 * unit, which is one file of the simulator. */
#define BB_CALL(unit, index) ((unit) << 8 | (index))

enum
{
  BB_UNIT_SYSTEM,
  BB_UNIT_TIME,
  BB_UNIT_GPIO,
  BB_UNIT_PWM,
  BB_UNIT_RMT,
  BB_UNIT_SLEEP,
  BB_UNIT_UART,
  BB_UNIT_I2C,
  BB_UNIT_SPI,
  BB_UNIT_STORAGE,
  BB_UNIT_NETWORK,
  BB_UNIT_COUNTER,
  BB_N_UNITS
};

/* Interrupts. One that is raised stays pending until it is taken; the lowest goes first. */
#define BB_N_RMTS 8
#define BB_N_COUNTERS 8
#define BB_N_UARTS 8
#define BB_N_BUSES 4 /* of I2C, and of SPI */

enum
{
  BB_IRQ_ALARM,
  BB_IRQ_SCHEDULE,
  BB_IRQ_I2C,                            /* + bus: a transfer has ended */
  BB_IRQ_UART = BB_IRQ_I2C + BB_N_BUSES, /* + port: a byte has come */
  BB_IRQ_COUNTER = 47,                   /* + counter: it has reached a mark that is watched */
  BB_IRQ_NETWORK = 55,
  BB_IRQ_RMT = 56, /* + channel: a train of pulses has come */
  BB_IRQ_PIN = 64, /* + pin */
  BB_N_IRQS = BB_IRQ_PIN + BB_MAX_PINS
};

/* A task, or the interrupt handler, while it is not running. */
typedef struct
{
  uint32_t pc;
  uint32_t x[33]; /* the last takes what is written to x0 */
  uint32_t f[32], fcsr;
  uint32_t masked; /* interrupts are off */
  uint32_t stack_bottom, stack_top;
  uint32_t name;    /* the address of a string */
  uint32_t started; /* 0 until it has run */
} BbContext;

/* What a task waits for with no time limit. */
typedef enum
{
  BB_STUCK_NOT,
  BB_STUCK_SUSPENDED,
  BB_STUCK_MUTEX,
  BB_STUCK_SEMAPHORE,
  BB_STUCK_EMPTY,
  BB_STUCK_FULL,
  BB_STUCK_NOTIFICATION,
  BB_STUCK_BITS,
  BB_STUCK_UNREMARKABLY, /* as the core's own tasks do between jobs */
} BbStuck;

/* What the simulator reads of a task, to explain a standstill. The handler's is the first. */
typedef struct
{
  BbContext context;
  uint32_t next;   /* the address of another, or 0 */
  uint32_t stuck;  /* BbStuck */
  uint32_t holder; /* for a mutex, the address of where its holder's address is */
} BbTaskRecord;

typedef enum
{
  BB_STOP_PANIC,         /* text */
  BB_STOP_UNSUPPORTED,   /* text: the API */
  BB_STOP_ASSERT,        /* text: the expression */
  BB_STOP_ABORT,         /* - */
  BB_STOP_OUT_OF_MEMORY, /* the size */
  BB_STOP_BAD_HEAP,      /* - */
  BB_STOP_WAIT_IN_INTERRUPT,
  BB_STOP_TASK_RETURNED, /* the task's function */
  BB_STOP_NO_HANDLE,
  BB_STOP_TASK_IS_GONE,
  BB_STOP_NOT_THE_HOLDER,
  BB_STOP_SECOND_SCHEDULER,
  BB_STOP_NO_SUCH_CORE, /* its number */
  BB_STOP_CORE_STARVED, /* the BbContext of the busy task */
} BbStop;

typedef enum
{
  BB_RESET_POWER, /* or the reset pin */
  BB_RESET_SOFTWARE,
  BB_RESET_DEEP_SLEEP,
} BbReset;

enum
{
  BB_CALL_STOP = BB_CALL (BB_UNIT_SYSTEM, 0), /* (BbStop, detail) */
  BB_CALL_RESTART,                            /* (reason); RAM and storage stay as they are */
  BB_CALL_RESET_REASON,                       /* -> what was given to that, or BB_RESET_POWER */
  BB_CALL_SET_HANDLER,                        /* (BbContext) that an interrupt switches to */
  BB_CALL_SWITCH,   /* (BbContext): saves the running context and goes on in this one */
  BB_CALL_MASK,     /* (whether interrupts are off) -> whether they were */
  BB_CALL_RAISE,    /* (irq) */
  BB_CALL_TAKE_IRQ, /* (whether to wait for one) -> irq, or -1 */
};

/* Times count from the last reset. */
enum
{
  BB_CALL_MILLIS = BB_CALL (BB_UNIT_TIME, 0), /* -> 64 bits */
  BB_CALL_MICROS,                             /* -> 64 bits */
  BB_CALL_NANOS,                              /* -> 64 bits */
  BB_CALL_CYCLES,                             /* -> 64 bits */
  BB_CALL_WAIT_UNTIL,                         /* (nanoseconds: low, high); interrupts come */
  BB_CALL_SET_ALARM, /* (microseconds: low, high) for BB_IRQ_ALARM; UINT64_MAX for never */
};

enum
{
  BB_MODE_OUTPUT = 0x02,
  BB_MODE_PULL_UP = 0x04,
  BB_MODE_PULL_DOWN = 0x08,
  BB_MODE_OPEN_DRAIN = 0x10,
  BB_MODE_NO_INPUT = 0x100,   /* it reads 0 */
  BB_MODE_PERIPHERAL = 0x200, /* one drives it, and is to go on doing so */
};

enum
{
  BB_TRIGGER_NONE,
  BB_TRIGGER_RISING,
  BB_TRIGGER_FALLING,
  BB_TRIGGER_CHANGE,
  BB_TRIGGER_LOW, /* levels raise when they begin, and when they are set while they last */
  BB_TRIGGER_HIGH,
};

/* Pins have the board file's numbers. Any other number is ignored, and reads 0. */
enum
{
  BB_CALL_PIN_MODE = BB_CALL (BB_UNIT_GPIO, 0), /* (pin, BB_MODE_…); takes it from a peripheral */
  BB_CALL_PIN_WRITE,                            /* (pin, level) */
  BB_CALL_PIN_READ,                             /* (pin) -> level */
  BB_CALL_PIN_TRIGGER,                          /* (pin, BB_TRIGGER_…) */
  BB_CALL_PIN_MICROVOLTS,                       /* (pin) -> 0 up to the supply; -1 without an ADC */
  BB_CALL_PIN_GET_MODE,                         /* (pin) -> BB_MODE_… */
  BB_CALL_PIN_HOLD, /* (pin, whether its drive stays as it is, through sleep and restarts too) */
};

enum
{
  /* (pin, period, high), in nanoseconds. A running wave changes when its period ends; a period of
   * 0 makes the pin low at once. */
  BB_CALL_PWM = BB_CALL (BB_UNIT_PWM, 0),
};

/* A train of pulses. A symbol is two halves of 16 bits, each a level in the top bit and a number of
 * ticks below it. No ticks ends the train. */
typedef struct
{
  uint32_t pin;
  uint32_t symbols, count;
  uint32_t tick; /* picoseconds */

  /* Sending. The carrier is in nanoseconds; it has no period if it is off. */
  uint32_t loops, idle_level;
  uint32_t carrier_period, carrier_high, carrier_level;

  /* Receiving, in ticks: a shorter pulse is ignored, and a longer one is the end. */
  uint32_t shortest, longest;
} BbRmtJob;

/* A job replaces the one that the channel had. With no symbols it does just that. */
enum
{
  BB_CALL_RMT_SEND = BB_CALL (BB_UNIT_RMT, 0), /* (channel, BbRmtJob) -> nanoseconds, 64 bits */
  BB_CALL_RMT_RECEIVE,                         /* (channel, BbRmtJob) */
  BB_CALL_RMT_RECEIVED,                        /* (channel) -> symbols */
  BB_CALL_RMT_STAGE, /* (channel, symbols, count), which the next job sends before its own */
};

#define BB_COUNTER_INPUTS 2

/* At the lowest and the highest, a count starts again from 0. */
enum
{
  BB_MARK_SECOND,
  BB_MARK_FIRST,
  BB_MARK_LOWEST,
  BB_MARK_HIGHEST,
  BB_MARK_ZERO,
  BB_N_MARKS
};

typedef struct
{
  uint32_t pin, control_pin; /* with no control pin, that level is high */
  int32_t steps[2][2];       /* -1, 0 or 1, by the new level of the pin and that of the other */
} BbCounterInput;

typedef struct
{
  BbCounterInput inputs[BB_COUNTER_INPUTS];
  int32_t marks[BB_N_MARKS];
  uint32_t watched;  /* a bit for each mark */
  uint32_t shortest; /* nanoseconds; a shorter pulse is ignored */
  uint32_t runs;
} BbCounterSetup;

enum
{
  BB_CALL_COUNTER_SET = BB_CALL (BB_UNIT_COUNTER, 0), /* (counter, BbCounterSetup) */
  BB_CALL_COUNTER_READ,       /* (counter) -> count, and above it the marks not yet taken */
  BB_CALL_COUNTER_CLEAR,      /* (counter) */
  BB_CALL_COUNTER_TAKE_MARKS, /* (counter) -> the bits of those that it interrupted for */
};

enum
{
  /* For deep sleep: resets every peripheral, and leaves the processor running. */
  BB_CALL_POWER_DOWN = BB_CALL (BB_UNIT_SLEEP, 0),
  /* (microseconds: low, high); returns after the next event, or after that time */
  BB_CALL_DOZE,
};

/* A UART's format is its data bits, 5 to 8, and these. */
enum
{
  BB_UART_EVEN = 0x10,
  BB_UART_ODD = 0x20,
  BB_UART_TWO_STOP_BITS = 0x40,
  BB_UART_INVERTED = 0x80,
  BB_UART_INTERRUPTS = 0x100,
};

#define BB_UART_FIFO 128

/* Port 0 also reaches the serial monitor. */
enum
{
  BB_CALL_UART_OPEN = BB_CALL (BB_UNIT_UART, 0), /* (port, baud, format, rx, tx, buffer size) */
  BB_CALL_UART_WRITE,                            /* (port, bytes, size) -> how many had room */
  BB_CALL_UART_UNSENT,                           /* (port) -> bytes */
  BB_CALL_UART_AVAILABLE,                        /* (port) -> bytes */
  BB_CALL_UART_READ,                             /* (port, whether to leave it) -> byte, or -1 */
};

typedef enum
{
  BB_WIRE_DONE,
  BB_WIRE_NO_ADDRESS_ACK = 2,
  BB_WIRE_NO_DATA_ACK,
  BB_WIRE_ERROR,
  BB_WIRE_TIMEOUT,
} BbWireResult;

enum
{
  BB_CALL_I2C_OPEN = BB_CALL (BB_UNIT_I2C, 0), /* (bus, sda, scl, hz, time-out in ms) -> success */
  BB_CALL_I2C_START,  /* (bus, address << 1 | read, bytes, size, whether to stop) */
  BB_CALL_I2C_RESULT, /* (bus) -> BbWireResult; waits for it */
};

/* An SPI format is the mode, 0 to 3, and this. */
#define BB_SPI_LSB_FIRST 4

enum
{
  BB_CALL_SPI_OPEN = BB_CALL (BB_UNIT_SPI, 0), /* (bus, sck, miso, mosi) */
  BB_CALL_SPI_FORMAT,                          /* (bus, hz, format) */
  BB_CALL_SPI_START, /* (bus, out or NULL, in or NULL, size, whether to swap each pair of bytes) */
  BB_CALL_SPI_WAIT,  /* (bus) */
};

/* The project's data folder is in the records whose names are this and then a path. */
#define BB_FILE_RECORDS "files"

/* Named records in the flash chip, each with a number as its tag. They last through restarts, until
 * the run ends. */
enum
{
  /* (name, bytes, size, offset) -> its size, with the tag in the upper half; or -1 */
  BB_CALL_STORAGE_READ = BB_CALL (BB_UNIT_STORAGE, 0),
  BB_CALL_STORAGE_WRITE,  /* (name, bytes, size, tag) -> success */
  BB_CALL_STORAGE_PATCH,  /* (name, bytes, size, tag, offset) -> success; the rest stays */
  BB_CALL_STORAGE_REMOVE, /* (name) */
  BB_CALL_STORAGE_RENAME, /* (name, new name) -> success */
  BB_CALL_STORAGE_NEXT,   /* (name, room, size) -> the length of the next name in order, or -1 */
};

#ifndef BB_HOST_SIDE

#define BB_GPIO ((volatile BbGpioBank *) BB_GPIO_BASE)

/* bb_call (number, up to six numbers or pointers), or bb_call64() for a result of 64 bits. */
#define bb_call(...) ((int32_t) bb_call64 (__VA_ARGS__))
#define bb_call64(...) BB_CALL_PADDED (__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)
#define BB_CALL_PADDED(number, a, b, c, d, e, f, ...)                                              \
  bb_ecall ((number), (uint32_t) (a), (uint32_t) (b), (uint32_t) (c), (uint32_t) (d),              \
            (uint32_t) (e), (uint32_t) (f))

static inline __attribute__ ((always_inline)) uint64_t
bb_ecall (uint32_t number, uint32_t a, uint32_t b, uint32_t c, uint32_t d, uint32_t e, uint32_t f)
{
  register uint32_t a0 __asm__("a0") = a;
  register uint32_t a1 __asm__("a1") = b;
  register uint32_t a2 __asm__("a2") = c;
  register uint32_t a3 __asm__("a3") = d;
  register uint32_t a4 __asm__("a4") = e;
  register uint32_t a5 __asm__("a5") = f;
  register uint32_t a7 __asm__("a7") = number;

  __asm__ volatile("ecall"
                   : "+r"(a0), "+r"(a1)
                   : "r"(a2), "r"(a3), "r"(a4), "r"(a5), "r"(a7)
                   : "memory");
  return (uint64_t) a1 << 32 | a0;
}

#ifdef __cplusplus
extern "C"
{
#endif

  /* Stops the run as blocked: @api, such as "esp_now_init()", is not modelled. */
  void bb_unsupported (const char *api) __attribute__ ((noreturn));

  /* Stops the run as a crash: an allocation of @size bytes that must not fail has failed. */
  void bb_out_of_memory (uint32_t size) __attribute__ ((noreturn));

  /* Stops the run as a crash, as a panic does on the chip. @what is shown to the user. */
  void bb_panic (const char *what) __attribute__ ((noreturn));

#ifdef __cplusplus
}
#endif

#endif
