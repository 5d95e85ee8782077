/* A map from the hash of a name to a number, for C. It holds no text, so that it stays in the cache: a JSON
 * object would take three scattered blocks for each name. */
#ifndef DOCUMENT_NAME_TABLE_H
#define DOCUMENT_NAME_TABLE_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct name_table name_table;

/* NULL if memory runs out. */
name_table *name_table_create(void);
void name_table_destroy(name_table *table);

/* These give the number under a hash, until the next is entered. NULL if there is none. */
uint32_t *name_table_find(name_table *table, uint64_t hash);

/* Enters `number` if the hash is new. NULL if memory runs out. */
uint32_t *name_table_enter(name_table *table, uint64_t hash, uint32_t number);

#ifdef __cplusplus
}
#endif
#endif
