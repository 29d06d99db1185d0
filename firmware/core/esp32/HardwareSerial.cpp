#include "HardwareSerial.h"

#include "bb_board.h"
#include "bb_serial.h"

#define LISTENER_STACK 2048
#define LISTENER_PRIORITY 24
#define LISTENER_THRESHOLD 120 /* bytes */
#define FRAME_BITS 11
#define USB_BAUD 5000000
#define USB_BUFFER 4096

HardwareSerial Serial (HardwareSerial::MONITOR), Serial1 (1), Serial2 (2);
#if BB_SERIAL_IS_USB
HardwareSerial Serial0 (0);
#endif

struct HardwareSerial::Listener
{
  OnReceiveCb callback;
  bool only_on_timeout;
  bool has_news;
  BbWaitQueue waiting;
};

struct Pins
{
  int rx, tx;
};

static Pins
usual_pins (unsigned port)
{
#ifdef BB_PIN_UART1_TX
  if (port == 1)
    return { BB_PIN_UART1_RX, BB_PIN_UART1_TX };
#endif
#ifdef BB_PIN_UART2_TX
  if (port == 2)
    return { BB_PIN_UART2_RX, BB_PIN_UART2_TX };
#endif
  if (port != HardwareSerial::FIRST_UART)
    bb_unsupported ("this serial port without pin numbers");
  return { BB_PIN_RX, BB_PIN_TX };
}

static uint32_t
to_format (uint32_t config)
{
  uint32_t parity = config & 1 ? BB_UART_ODD : BB_UART_EVEN;

  return (5 + (config >> 2 & 3)) | (config & 2 ? parity : 0)
         | (config & 0x20 ? BB_UART_TWO_STOP_BITS : 0);
}

void
HardwareSerial::open ()
{
  if (baud == 0)
    return;
  bb_serial_flush (port);
  if (rx >= 0 && rx != tx)
    bb_call (BB_CALL_PIN_MODE, rx, BB_MODE_PULL_UP);
  /* ESP-IDF's driver sleeps even longer, until ten bytes are left. */
  bb_serial_naps[port] = BB_UART_FIFO / 4 * FRAME_BITS * 1000000u / baud;
  bb_call (BB_CALL_UART_OPEN, port, baud, format | (listener != nullptr ? BB_UART_INTERRUPTS : 0),
           rx, tx, buffer_size + BB_UART_FIFO);
}

void
HardwareSerial::begin (unsigned long new_baud, uint32_t config, int8_t rx_pin, int8_t tx_pin,
                       bool invert, unsigned long, uint8_t)
{
  if (port >= BB_N_UARTS)
    return;
  if (BB_SERIAL_IS_USB && port == 0)
    {
      baud = USB_BAUD;
      buffer_size = std::max<size_t> (buffer_size, USB_BUFFER);
      format = to_format (SERIAL_8N1);
      return open ();
    }
  if (new_baud == 0)
    bb_unsupported ("detecting a serial port's speed");
  if ((rx & tx & rx_pin & tx_pin) < 0)
    {
      Pins usual = usual_pins (port);

      rx = usual.rx;
      tx = usual.tx;
    }
  baud = new_baud;
  format = to_format (config) | (invert ? BB_UART_INVERTED : 0);
  setPins (rx_pin, tx_pin);
}

void
HardwareSerial::end (bool)
{
  if (baud == 0)
    return;
  flush ();
  baud = 0;
  bb_call (BB_CALL_UART_OPEN, port, 0);
}

void
HardwareSerial::updateBaudRate (unsigned long new_baud)
{
  if (baud != 0 && new_baud != 0)
    baud = new_baud;
  open ();
}

bool
HardwareSerial::setPins (int8_t rx_pin, int8_t tx_pin, int8_t cts_pin, int8_t rts_pin)
{
  if (cts_pin >= 0 || rts_pin >= 0)
    bb_unsupported ("a serial port's CTS and RTS pins");
  rx = rx_pin >= 0 ? rx_pin : rx;
  tx = tx_pin >= 0 ? tx_pin : tx;
  open ();
  return true;
}

size_t
HardwareSerial::setRxBufferSize (size_t size)
{
  return baud == 0 ? buffer_size = size : 0;
}

/* Receiving */

void
HardwareSerial::listen (void *data)
{
  HardwareSerial &serial = *(HardwareSerial *) data;
  Listener &listener = *serial.listener;

  for (;;)
    {
      bool locked = bb_lock ();

      while (!listener.has_news || serial.baud == 0)
        bb_wait (&listener.waiting, BB_FOREVER);
      uint32_t quiet = FRAME_BITS * 1000000ull * serial.quiet_frames / serial.baud;
      while ((listener.only_on_timeout || serial.available () < LISTENER_THRESHOLD)
             && bb_wait (&listener.waiting, bb_now () + quiet))
        continue;
      listener.has_news = false;
      bb_unlock (locked);
      if (listener.callback)
        listener.callback ();
    }
}

void
HardwareSerial::onReceive (OnReceiveCb callback, bool only_on_timeout)
{
  if (listener == nullptr && port < BB_N_UARTS)
    {
      auto wake = [] (void *data) {
        ((Listener *) data)->has_news = true;
        bb_wake (&((Listener *) data)->waiting);
      };

      listener = new Listener ();
      if (!bb_task_new (listen, this, "uart_event_task", LISTENER_STACK, LISTENER_PRIORITY))
        bb_out_of_memory (LISTENER_STACK);
      bb_irq_attach (BB_IRQ_UART + port, wake, listener);
      open ();
    }
  if (listener == nullptr)
    return;
  listener->callback = callback;
  listener->only_on_timeout = only_on_timeout;
}

bool
HardwareSerial::setRxTimeout (uint8_t frames)
{
  quiet_frames = frames;
  return true;
}

int
HardwareSerial::available ()
{
  return baud != 0 ? bb_call (BB_CALL_UART_AVAILABLE, port) : 0;
}

int
HardwareSerial::peek ()
{
  return baud != 0 ? bb_call (BB_CALL_UART_READ, port, true) : -1;
}

int
HardwareSerial::read ()
{
  return baud != 0 ? bb_call (BB_CALL_UART_READ, port, false) : -1;
}

size_t
HardwareSerial::read (uint8_t *data, size_t size)
{
  size_t count = 0;

  while (count < size && available () > 0)
    data[count++] = read ();
  return count;
}

/* Sending */

int
HardwareSerial::availableForWrite ()
{
  return baud != 0 ? BB_UART_FIFO - bb_call (BB_CALL_UART_UNSENT, port) : 0;
}

void
HardwareSerial::flush ()
{
  if (baud != 0)
    bb_serial_flush (port);
}

void
HardwareSerial::flush (bool only_sending)
{
  flush ();
  while (!only_sending && read () >= 0)
    continue;
}

size_t
HardwareSerial::write (const uint8_t *data, size_t size)
{
  if (baud != 0)
    bb_serial_write (port, data, size);
  return size;
}
