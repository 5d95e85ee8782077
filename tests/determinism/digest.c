/* Hashes values field by field, so that neither padding nor word size shows. */
#include "run.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void must(detent_result result, const char *call) {
    if (result != DETENT_OK) {
        fprintf(stderr, "%s: %s\n", call, detent_result_message(result));
        exit(1);
    }
}

void digest_word(digest *sum, uint64_t word) {
    sum->hash = (sum->hash ^ word) * 0x9e3779b97f4a7c15u + 1;
    sum->hash ^= sum->hash >> 29;
}

void digest_number(digest *sum, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    digest_word(sum, bits);
}

void digest_vec3(digest *sum, detent_vec3 v) {
    digest_number(sum, v.x);
    digest_number(sum, v.y);
    digest_number(sum, v.z);
}

void digest_transform(digest *sum, const detent_transform *transform) {
    detent_quat turn = transform->rotation;
    digest_vec3(sum, transform->translation);
    digest_vec3(sum, (detent_vec3){turn.x, turn.y, turn.z});
    digest_number(sum, turn.w);
    digest_vec3(sum, transform->scale);
}

void digest_hit(digest *sum, const detent_hit *hit) {
    sum->elements |= (uint32_t)hit->element;
    digest_word(sum, (uint64_t)hit->element);
    digest_vec3(sum, hit->point);
    digest_vec3(sum, hit->normal);
    digest_vec3(sum, hit->edge[0]);
    digest_vec3(sum, hit->edge[1]);
    digest_number(sum, hit->distance);
    digest_word(sum, hit->host_id);
    digest_word(sum, (uint64_t)hit->instance << 32 | hit->primitive);
    digest_word(sum, (uint64_t)hit->vertices[0] << 32 | hit->vertices[1]);
}
