/* mbedTLS's AES, with ECB, CBC, CTR and GCM. It is a library so that only its users compile it. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <sys/cdefs.h>

__BEGIN_DECLS

#define MBEDTLS_AES_DECRYPT 0
#define MBEDTLS_AES_ENCRYPT 1
#define MBEDTLS_GCM_DECRYPT 0
#define MBEDTLS_GCM_ENCRYPT 1

#define MBEDTLS_ERR_GCM_AUTH_FAILED -0x12
#define MBEDTLS_ERR_GCM_BAD_INPUT -0x14
#define MBEDTLS_ERR_AES_INVALID_KEY_LENGTH -0x20
#define MBEDTLS_ERR_AES_INVALID_INPUT_LENGTH -0x22

typedef enum
{
  MBEDTLS_CIPHER_ID_AES = 2
} mbedtls_cipher_id_t;

typedef struct
{
  unsigned rounds; /* 0 without a key */
  uint8_t keys[15 * 16];
} mbedtls_aes_context, mbedtls_gcm_context;

/* As with the chip's hardware, a key is good for both directions. */
void mbedtls_aes_init (mbedtls_aes_context *aes);
int mbedtls_aes_setkey_enc (mbedtls_aes_context *aes, const uint8_t *key, unsigned bits);
#define mbedtls_aes_setkey_dec mbedtls_aes_setkey_enc
#define mbedtls_aes_free mbedtls_aes_init

int mbedtls_aes_crypt_ecb (mbedtls_aes_context *aes, int mode, const uint8_t *in, uint8_t *out);
int mbedtls_aes_crypt_cbc (mbedtls_aes_context *aes, int mode, size_t size, uint8_t *vector,
                           const uint8_t *in, uint8_t *out);
int mbedtls_aes_crypt_ctr (mbedtls_aes_context *aes, size_t size, size_t *used, uint8_t *counter,
                           uint8_t *stream, const uint8_t *in, uint8_t *out);

#define mbedtls_gcm_init mbedtls_aes_init
#define mbedtls_gcm_free mbedtls_aes_init
#define mbedtls_gcm_setkey(aes, cipher, key, bits) mbedtls_aes_setkey_enc (aes, key, bits)

int mbedtls_gcm_crypt_and_tag (mbedtls_gcm_context *aes, int mode, size_t size,
                               const uint8_t *nonce, size_t nonce_size, const uint8_t *extra,
                               size_t extra_size, const uint8_t *in, uint8_t *out, size_t tag_size,
                               uint8_t *tag);
int mbedtls_gcm_auth_decrypt (mbedtls_gcm_context *aes, size_t size, const uint8_t *nonce,
                              size_t nonce_size, const uint8_t *extra, size_t extra_size,
                              const uint8_t *tag, size_t tag_size, const uint8_t *in, uint8_t *out);

__END_DECLS
