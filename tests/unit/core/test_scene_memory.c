/* Each allocation of building and querying a scene fails in turn. */
#include "support/check.h"
#include "support/random_world.h"
#include "support/ration.h"

#define QUERIES 12

static const detent_vec3 center = {0, 0, 0};

static void building_fails_cleanly(void **state) {
    (void)state;
    for (size_t refused = 0;; refused++) {
        ration memory = {.refuse_at = refused};
        random_world world;
        detent_result result = random_world_create(
            &world, &(test_random){6}, center, &(detent_allocator){ration_allocate, ration_release, &memory});
        assert_int_equal(result, memory.calls > refused ? DETENT_ERROR_OUT_OF_MEMORY : DETENT_OK);
        if (world.body_count > 0) { /* What was added before the failure answers as it should. */
            detent_hit hit;
            oracle_query query = random_world_query(&world, &(test_random){refused});
            assert_ok(random_world_probe(&world, &query, NULL, NULL, &hit));
            assert_near3(hit.point, oracle_probe(&query).point, 1e-8);
        }
        random_world_destroy(&world);
        assert_int_equal(memory.held, 0);
        if (result == DETENT_OK) {
            assert_true(refused > 30);
            return;
        }
    }
}

typedef enum refusal {
    NOT_REACHED, /* The query asked for fewer allocations. */
    SURVIVED,
    REPORTED
} refusal;

static refusal assert_same_with(random_world *world, ration *memory, const oracle_query *query,
                                const detent_filter *filter, size_t refused, const detent_hit *expected) {
    detent_hit hit;
    detent_scene_trim(world->scene);
    memory->calls = 0;
    memory->refuse_at = refused;
    detent_result result = random_world_probe(world, query, NULL, filter, &hit);
    memory->refuse_at = SIZE_MAX;
    size_t calls = memory->calls;
    if (result != DETENT_OK) {
        assert_int_equal(result, DETENT_ERROR_OUT_OF_MEMORY);
        assert_true(query->elements & (DETENT_ELEMENT_FACE_CENTER | DETENT_ELEMENT_CIRCLE_CENTER));
        assert_ok(random_world_probe(world, query, NULL, filter, &hit));
    }
    assert_true(hit.element == expected->element && hit.object.id == expected->object.id &&
                hit.primitive == expected->primitive);
    assert_near3(hit.point, expected->point, 0);
    if (calls <= refused)
        return NOT_REACHED;
    return result == DETENT_OK ? SURVIVED : REPORTED;
}

/* Returns how many probes answered although an allocation was refused. */
static size_t probe_a_world_without_memory(test_random *random) {
    ration memory = {.refuse_at = SIZE_MAX};
    random_world world;
    assert_ok(random_world_create(&world, random, center,
                                  &(detent_allocator){ration_allocate, ration_release, &memory}));
    size_t survived = 0;
    for (size_t i = 0; i < QUERIES; i++) {
        oracle_query query = random_world_query(&world, random);
        query.elements = i == 0   ? DETENT_ELEMENT_FACE_CENTER
                         : i == 1 ? DETENT_ELEMENT_CIRCLE_CENTER
                                  : query.elements;
        detent_object ignored[20] = {world.objects[0]};
        detent_filter filter =
            DETENT_DESC(detent_filter, .ignore = ignored, .ignore_count = DT_COUNT(ignored));
        detent_hit expected;
        assert_ok(random_world_probe(&world, &query, NULL, &filter, &expected));
        for (size_t turn = 0; turn < 2; turn++) {
            memory.lasting = turn;
            refusal outcome = SURVIVED;
            for (size_t refused = 0; outcome != NOT_REACHED; refused++) {
                outcome = assert_same_with(&world, &memory, &query, &filter, refused, &expected);
                survived += outcome == SURVIVED;
            }
        }
        memory.calls = 0;
        assert_ok(random_world_probe(&world, &query, NULL, &filter, &expected));
        assert_int_equal(memory.calls, 0);
    }
    random_world_destroy(&world);
    assert_int_equal(memory.held, 0);
    return survived;
}

/* A world of tiny meshes has no tree to refine and so proves nothing: then the next one is tried. */
static void a_probe_without_memory_gives_the_same_answer(void **state) {
    (void)state;
    test_random random = {6};
    for (size_t world = 0; probe_a_world_without_memory(&random) == 0; world++) {
        assert_true(world < 20);
    }
}

static detent_result change_world(random_world *world, detent_object owner, size_t step) {
    static const detent_socket socket = {"peg", {0, 0, 0}, {0, 0, 0, 1}};
    detent_transform many[40];
    detent_mesh_desc desc = mesh_desc(&world->meshes[0], false);
    size_t count;
    for (size_t i = 0; i < DT_COUNT(many); i++) {
        many[i] = detent_transform_identity();
    }
    switch (step) {
    case 0:
        return detent_mesh_update(world->scene, world->handles[0], &desc);
    case 1:
        return detent_mesh_measure(world->scene, world->handles[0], &DETENT_INIT(detent_mesh_info));
    case 2:
        return detent_mesh_face(world->scene, world->handles[1], 0, NULL, 0, &count);
    case 3:
        return detent_object_set_sockets(world->scene, owner, &socket, 1);
    case 4:
        return detent_object_set_instances(world->scene, owner, many, DT_COUNT(many));
    default:
        return detent_scene_prepare(world->scene, 0, NULL);
    }
}

static void a_change_that_fails_leaves_the_scene_working(void **state) {
    (void)state;
    ration memory = {.refuse_at = SIZE_MAX, .lasting = true};
    test_random random = {6};
    random_world world;
    detent_object owner;
    assert_ok(random_world_create(&world, &random, center,
                                  &(detent_allocator){ration_allocate, ration_release, &memory}));
    assert_ok(detent_object_add(world.scene, &DETENT_INIT(detent_object_desc), &owner));
    for (size_t step = 0; step < 6; step++) {
        detent_result result = DETENT_ERROR_OUT_OF_MEMORY;
        for (size_t refused = 0; result != DETENT_OK; refused++) {
            memory.refuse_at = memory.calls + refused;
            result = change_world(&world, owner, step);
            assert_true(result == DETENT_ERROR_OUT_OF_MEMORY || (result == DETENT_OK && refused > 0));
            detent_hit hit;
            oracle_query query = random_world_query(&world, &random);
            assert_ok(random_world_probe(&world, &query, NULL, NULL, &hit));
            assert_near3(hit.point, oracle_probe(&query).point, 1e-8);
            detent_scene_trim(world.scene);
        }
    }
    random_world_destroy(&world);
    assert_int_equal(memory.held, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(building_fails_cleanly),
        cmocka_unit_test(a_probe_without_memory_gives_the_same_answer),
        cmocka_unit_test(a_change_that_fails_leaves_the_scene_working),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
