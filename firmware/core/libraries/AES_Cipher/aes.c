#include "bb_aes.h"

#include <stdbool.h>
#include <string.h>

#define BLOCK 16

static uint8_t box[256], inverse_box[256];

static uint8_t
twice (uint8_t x)
{
  return x << 1 ^ (x >> 7) * 0x1b;
}

static void
add (uint8_t *sum, const uint8_t *bytes, size_t size)
{
  for (size_t i = 0; i < size; i++)
    sum[i] ^= bytes[i];
}

/* 3 generates the field, so the inverse of its n-th power is its (255 - n)-th. */
static void
make_boxes (void)
{
  uint8_t powers[256] = { 1 };

  for (unsigned i = 1; i < 256; i++)
    powers[i] = powers[i - 1] ^ twice (powers[i - 1]);
  for (unsigned i = 0; i < 255; i++)
    {
      unsigned x = powers[255 - i];

      x ^= x << 1 ^ x << 2 ^ x << 3 ^ x << 4;
      box[powers[i]] = x ^ x >> 8 ^ 0x63;
      inverse_box[box[powers[i]]] = powers[i];
    }
  box[0] = 0x63;
}

void
mbedtls_aes_init (mbedtls_aes_context *aes)
{
  if (aes != NULL)
    memset (aes, 0, sizeof *aes);
}

int
mbedtls_aes_setkey_enc (mbedtls_aes_context *aes, const uint8_t *key, unsigned bits)
{
  unsigned size = bits / 8;
  uint8_t constant = 1;

  if (bits != 128 && bits != 192 && bits != 256)
    return MBEDTLS_ERR_AES_INVALID_KEY_LENGTH;
  if (box[0] == 0)
    make_boxes ();
  aes->rounds = bits / 32 + 6;
  memcpy (aes->keys, key, size);
  for (unsigned i = size; i < (aes->rounds + 1) * BLOCK; i++)
    {
      uint8_t byte = aes->keys[i - 4];

      if (i % size < 4)
        byte = box[aes->keys[i % 4 == 3 ? i - 7 : i - 3]];
      else if (bits == 256 && i % BLOCK < 4)
        byte = box[byte];
      if (i % size == 0)
        {
          byte ^= constant;
          constant = twice (constant);
        }
      aes->keys[i] = aes->keys[i - size] ^ byte;
    }
  return 0;
}

/* Row r moves by r × @step columns. */
static void
substitute_and_shift (uint8_t *state, const uint8_t *table, unsigned step)
{
  uint8_t before[BLOCK];

  memcpy (before, state, BLOCK);
  for (unsigned i = 0; i < BLOCK; i++)
    state[i] = table[before[(i + 4 * step * (i % 4)) % BLOCK]];
}

/* Four times over it changes nothing, so three times undoes it. */
static void
mix (uint8_t *state, unsigned times)
{
  for (unsigned i = 0; i < 4 * times; i++)
    {
      uint8_t *column = state + i % 4 * 4;
      uint8_t first = column[0], all = first ^ column[1] ^ column[2] ^ column[3];

      for (unsigned row = 0; row < 4; row++)
        column[row] ^= all ^ twice (column[row] ^ (row < 3 ? column[row + 1] : first));
    }
}

int
mbedtls_aes_crypt_ecb (mbedtls_aes_context *aes, int mode, const uint8_t *in, uint8_t *out)
{
  bool encrypts = mode == MBEDTLS_AES_ENCRYPT;

  if (aes->rounds == 0)
    return MBEDTLS_ERR_AES_INVALID_KEY_LENGTH;
  memmove (out, in, BLOCK);
  for (unsigned round = 0; round <= aes->rounds; round++)
    {
      bool mixes = round > 0 && round < aes->rounds;

      if (round > 0)
        substitute_and_shift (out, encrypts ? box : inverse_box, encrypts ? 1 : 3);
      mix (out, mixes && encrypts);
      add (out, aes->keys + BLOCK * (encrypts ? round : aes->rounds - round), BLOCK);
      mix (out, 3 * (mixes && !encrypts));
    }
  return 0;
}

int
mbedtls_aes_crypt_cbc (mbedtls_aes_context *aes, int mode, size_t size, uint8_t *vector,
                       const uint8_t *in, uint8_t *out)
{
  if (size % BLOCK != 0)
    return MBEDTLS_ERR_AES_INVALID_INPUT_LENGTH;
  for (size_t i = 0; i < size; i += BLOCK)
    {
      uint8_t block[BLOCK];

      memcpy (block, in + i, BLOCK);
      if (mode == MBEDTLS_AES_ENCRYPT)
        add (block, vector, BLOCK);
      if (mbedtls_aes_crypt_ecb (aes, mode, block, out + i) != 0)
        return MBEDTLS_ERR_AES_INVALID_KEY_LENGTH;
      if (mode != MBEDTLS_AES_ENCRYPT)
        add (out + i, vector, BLOCK);
      memcpy (vector, mode == MBEDTLS_AES_ENCRYPT ? out + i : block, BLOCK);
    }
  return 0;
}

static void
count_up (uint8_t *counter)
{
  for (unsigned i = BLOCK; i-- > 0 && ++counter[i] == 0;)
    continue;
}

int
mbedtls_aes_crypt_ctr (mbedtls_aes_context *aes, size_t size, size_t *used, uint8_t *counter,
                       uint8_t *stream, const uint8_t *in, uint8_t *out)
{
  if (aes->rounds == 0)
    return MBEDTLS_ERR_AES_INVALID_KEY_LENGTH;
  for (size_t i = 0; i < size; i++)
    {
      if (*used == 0)
        {
          mbedtls_aes_crypt_ecb (aes, MBEDTLS_AES_ENCRYPT, counter, stream);
          count_up (counter);
        }
      out[i] = in[i] ^ stream[*used];
      *used = (*used + 1) % BLOCK;
    }
  return 0;
}

/* GCM */

static uint64_t
read_half (const uint8_t *bytes)
{
  uint64_t half;

  memcpy (&half, bytes, sizeof half);
  return __builtin_bswap64 (half);
}

static void
multiply (uint8_t *product, const uint8_t *factor)
{
  uint64_t high = read_half (factor), low = read_half (factor + 8), sum[2] = { 0 };

  for (unsigned i = 0; i < 8 * BLOCK; i++)
    {
      uint64_t reduction = low & 1 ? 0xe1ull << 56 : 0;

      if (product[i / 8] << i % 8 & 0x80)
        {
          sum[0] ^= high;
          sum[1] ^= low;
        }
      low = low >> 1 | high << 63;
      high = high >> 1 ^ reduction;
    }
  memcpy (product, (uint64_t[]){ __builtin_bswap64 (sum[0]), __builtin_bswap64 (sum[1]) }, BLOCK);
}

static void
absorb (uint8_t *sum, const uint8_t *key, const void *bytes, size_t size)
{
  for (size_t i = 0; i < size; i += BLOCK)
    {
      add (sum, (const uint8_t *) bytes + i, size - i < BLOCK ? size - i : BLOCK);
      multiply (sum, key);
    }
}

static void
hash (mbedtls_gcm_context *aes, const uint8_t *extra, size_t extra_size, const uint8_t *text,
      size_t size, uint8_t *sum)
{
  uint64_t bits[] = { __builtin_bswap64 (8ull * extra_size), __builtin_bswap64 (8ull * size) };
  uint8_t key[BLOCK];

  memset (sum, 0, BLOCK);
  mbedtls_aes_crypt_ecb (aes, MBEDTLS_AES_ENCRYPT, sum, key);
  absorb (sum, key, extra, extra_size);
  absorb (sum, key, text, size);
  absorb (sum, key, bits, BLOCK);
}

int
mbedtls_gcm_crypt_and_tag (mbedtls_gcm_context *aes, int mode, size_t size, const uint8_t *nonce,
                           size_t nonce_size, const uint8_t *extra, size_t extra_size,
                           const uint8_t *in, uint8_t *out, size_t tag_size, uint8_t *tag)
{
  uint8_t counter[BLOCK] = { [BLOCK - 1] = 1 }, mask[BLOCK], stream[BLOCK], sum[BLOCK];
  size_t used = 0;

  if (aes->rounds == 0 || nonce_size == 0 || tag_size < 4 || tag_size > BLOCK)
    return MBEDTLS_ERR_GCM_BAD_INPUT;
  if (nonce_size == 12)
    memcpy (counter, nonce, nonce_size);
  else
    hash (aes, NULL, 0, nonce, nonce_size, counter);
  mbedtls_aes_crypt_ecb (aes, MBEDTLS_AES_ENCRYPT, counter, mask);
  count_up (counter);
  if (mode != MBEDTLS_GCM_ENCRYPT)
    hash (aes, extra, extra_size, in, size, sum);
  mbedtls_aes_crypt_ctr (aes, size, &used, counter, stream, in, out);
  if (mode == MBEDTLS_GCM_ENCRYPT)
    hash (aes, extra, extra_size, out, size, sum);
  add (sum, mask, BLOCK);
  memcpy (tag, sum, tag_size);
  return 0;
}

int
mbedtls_gcm_auth_decrypt (mbedtls_gcm_context *aes, size_t size, const uint8_t *nonce,
                          size_t nonce_size, const uint8_t *extra, size_t extra_size,
                          const uint8_t *tag, size_t tag_size, const uint8_t *in, uint8_t *out)
{
  uint8_t right[BLOCK];
  int error = mbedtls_gcm_crypt_and_tag (aes, MBEDTLS_GCM_DECRYPT, size, nonce, nonce_size, extra,
                                         extra_size, in, out, tag_size, right);

  if (error != 0 || memcmp (tag, right, tag_size) == 0)
    return error;
  memset (out, 0, size);
  return MBEDTLS_ERR_GCM_AUTH_FAILED;
}
