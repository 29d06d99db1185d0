/* Any of the digests, and HMAC (RFC 2104). */
#pragma once

#include "bb_digest.h"

#define MBEDTLS_MD_MAX_SIZE 64
#define MBEDTLS_ERR_MD_BAD_INPUT_DATA (-0x5100)

#define MBEDTLS_MD_MD5 BB_MD5
#define MBEDTLS_MD_SHA1 BB_SHA1
#define MBEDTLS_MD_SHA224 BB_SHA224
#define MBEDTLS_MD_SHA256 BB_SHA256

typedef BbDigestKind mbedtls_md_type_t;

/* A pointer to one is a kind in disguise. */
typedef struct mbedtls_md_info_t mbedtls_md_info_t;

typedef struct
{
  BbDigest digest;
  uint8_t key[BB_DIGEST_BLOCK];
} mbedtls_md_context_t;

#define BB_MD_KIND(info) ((BbDigestKind) (uintptr_t) (info))

#define mbedtls_md_info_from_type(type) ((const mbedtls_md_info_t *) (uintptr_t) (type))
#define mbedtls_md_get_size(info) ((unsigned char) BB_MD_KIND (info))
#define mbedtls_md(info, bytes, size, result) bb_digest (BB_MD_KIND (info), bytes, size, result)
#define mbedtls_md_init(context)                                                                   \
  ((void) __builtin_memset (context, 0, sizeof (mbedtls_md_context_t)))
#define mbedtls_md_free mbedtls_md_init
#define mbedtls_md_setup(context, info, hmac)                                                      \
  bb_digest_start (&(context)->digest, BB_MD_KIND (info))
#define mbedtls_md_starts(context) bb_digest_start (&(context)->digest, (context)->digest.kind)
#define mbedtls_md_update(context, bytes, size) bb_digest_add (&(context)->digest, bytes, size)
#define mbedtls_md_finish(context, result) bb_digest_finish (&(context)->digest, result)
#define mbedtls_md_hmac_update mbedtls_md_update
#define mbedtls_md_hmac_reset(context) bb_hmac_start (context, 0x36)

static inline int
bb_hmac_start (mbedtls_md_context_t *context, uint8_t pad)
{
  mbedtls_md_starts (context);
  for (unsigned i = 0; i < sizeof context->key; i++)
    {
      uint8_t padded = context->key[i] ^ pad;

      mbedtls_md_update (context, &padded, 1);
    }
  return 0;
}

static inline int
mbedtls_md_hmac_starts (mbedtls_md_context_t *context, const uint8_t *key, size_t size)
{
  memset (context->key, 0, sizeof context->key);
  if (size > sizeof context->key)
    bb_digest (context->digest.kind, key, size, context->key);
  else
    memcpy (context->key, key, size);
  return mbedtls_md_hmac_reset (context);
}

static inline int
mbedtls_md_hmac_finish (mbedtls_md_context_t *context, uint8_t *result)
{
  mbedtls_md_finish (context, result);
  bb_hmac_start (context, 0x5c);
  mbedtls_md_update (context, result, context->digest.kind);
  return mbedtls_md_finish (context, result);
}

static inline int
mbedtls_md_hmac (const mbedtls_md_info_t *info, const uint8_t *key, size_t key_size,
                 const uint8_t *bytes, size_t size, uint8_t *result)
{
  mbedtls_md_context_t context;

  mbedtls_md_setup (&context, info, 1);
  mbedtls_md_hmac_starts (&context, key, key_size);
  mbedtls_md_update (&context, bytes, size);
  return mbedtls_md_hmac_finish (&context, result);
}
