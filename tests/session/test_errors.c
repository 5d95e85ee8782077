/* A bad script is refused with its place and the cause. */
#include "folder.h"

#include "script/play.h"

#include <string.h>

#define OBJECT(keys) "{'detent': 1, 'objects': [{'name': 'a'}, {" keys "}]}"
#define STEP(keys) \
    "{'detent': 1, 'objects': [{'name': 'a', 'shape': 'cube'}], 'steps': [{'do': 'view', 'eye': [0, 0, 9], " \
    "'target': [0, 0, 0], 'size': [99, 99]}, {" keys "}]}"

/* Scripts and messages have ' for ". */
static const char *const cases[][2] = {
    {"[1]", "expected a JSON object"},
    {"{'steps': []}", "'detent': is missing"},
    {"{'detent': 2}", "'detent': expected 1, the version of the format that this release reads, not 2"},
    {"{'detent': 1,\n'steps': [}", "line 2"},
    {"/* a\n */ {'detent': 1, 'steps': [,]}", "line 2, column 29"},
    {"{'detent': 1} /* open", "line 1, column 15"},
    {"{'detent': 1, 'step': []}", "unknown key 'step'"},
    {"{'detent': 1, 'steps': {}}", "'steps': expected a list, not an object"},
    {"{'detent': 1, 'steps': [7]}", "step 0: expected an object, not 7"},
    {"{'detent': 1, 'scene': 'gone.glb'}", "gone.glb"},
    {"{'detent': 1, 'steps': [{'do': 'probe'}]}", "step 0 (probe): a 'view' step must come first"},

    {OBJECT("'name': 'b', 'shape': 'torus'"), "object 1 ('b'): 'shape': expected one of cube, plane"},
    {OBJECT("'shape': 'cube', 'model': 'a.glb'"), "object 1: an object has 'shape' or 'model', not both"},
    {OBJECT("'parent': 'nobody'"), "'parent': no object is named 'nobody'"},
    {OBJECT("'name': 'b', 'parent': 'b'"), "object 1 ('b'): "},
    {OBJECT("'scale': [1, 2]"), "'scale': expected a list of 3 numbers, not [1, 2]"},
    {OBJECT("'rotation': [0, 0, 0, 0]"), "'rotation': a quaternion cannot be all zero"},
    {OBJECT("'positions': [[0, 0, 0]]"), "'positions' go with either"},
    {OBJECT("'positions': [[0, 0, 1e39]], 'triangles': []"), "'positions'[0]: expected a number that fits"},
    {OBJECT("'positions': [[0, 0, 0]], 'triangles': [[0, 0, 1]]"), "'triangles'[0]: expected a whole number"},
    {OBJECT("'positions': [[0, 0, 0]], 'polygons': [[0, 0]]"), "'polygons'[0]: expected a list of 3 or more"},
    {OBJECT("'terrain': {'heights': [[0, 0], [0]]}"), "'terrain': 'heights'[1]: expected a list of 2"},
    {OBJECT("'voxels': {'cells': [[9999, 9999, 9999]]}"), "'voxels': 'cells': the volume around them has"},
    {OBJECT("'instances': [{}]"), "'instances' need a mesh"},

    {STEP("'do': 'jump'"), "step 1: unknown step 'jump'"},
    {STEP("'name': 'a'"), "step 1: 'do' is missing"},
    {STEP("'do': 'print', 'nmae': 'a'"), "step 1 (print): unknown key 'nmae'; the keys here are: name, "},
    {STEP("'do': 'print'"), "step 1 (print): 'name' is missing"},
    {STEP("'do': 'print', 'name': '%s%n'"), "no object is named '%s%n'"},
    {STEP("'do': 'print', 'name': 'a[0]'"), "no object is named 'a[0]'"},
    {STEP("'do': 'print', 'name': 'a', 'expect': 1"), "'expect': expected an object"},
    {STEP("'do': 'set', 'magnet': true"), "step 1 (set): 'magnet': there is no such setting"},
    {STEP("'do': 'set', 'enabled': 1"), "'enabled': expected true or false, not 1"},
    {STEP("'do': 'set', 'radius': -1"), "'radius': expected a number from "},
    {STEP("'do': 'set', 'move_step': '0,5'"), "'move_step': expected one number or three from 0"},
    {STEP("'do': 'set', 'elements': ['corner']"), "not 'corner'"},
    {STEP("'do': 'view', 'size': [0, 9], 'eye': [0, 0, 1], 'target': [0, 0, 0]"), "'size': the width and"},
    {STEP("'do': 'view', 'size': [9, 9], 'eye': [0, 1, 0], 'target': [0, 0, 0]"), "not look along 'up'"},
    {STEP("'do': 'view', 'size': [9, 9], 'view': []"), "give 'view' and 'projection' together"},
    {STEP("'do': 'begin', 'op': 'move', 'pointer': [1, 1]"), "step 1 (begin): nothing is selected"},
    {STEP("'do': 'begin', 'constraint': 'w'"), "'constraint': expected one of none, x, y"},
    {STEP("'do': 'pointer', 'to': {'at': [0, 0, 0], 'ofset': [1, 1]}"), "'to': unknown key 'ofset'"},
    {STEP("'do': 'pointer', 'to': [0, 0], 'by': [0, 0]"), "give either 'to' or 'by'"},
    {STEP("'do': 'pointer', 'to': [1e300, 0]"), "the pointer is too far"},
    {STEP("'do': 'hold', 'keys': ['meta']"), "'keys': expected one of shift, ctrl, alt"},
    {STEP("'do': 'key', 'key': 'hyper+m'"), "'key': expected a key such as"},
    {STEP("'do': 'commit'"), "step 1 (commit): no drag is running"},
    {STEP("'do': 'place', 'object': {'shap': 'cube'}"), "step 1 (place): 'object': unknown key 'shap'"},
    {STEP("'do': 'tool', 'tool': 'draw'"), "this tool needs something to place"},
    {STEP("'do': 'action', 'action': 'fly'"), "there is no action 'fly'"},
    {STEP("'do': 'save', 'path': 'a.txt'"), "a.txt"},
    {STEP("'do': 'cancel', 'refused': true"), "it was done, but 'refused' says that it must fail"},
};

static const char *quoted(const char *text, char buffer[400]) {
    assert_in_range(snprintf(buffer, 400, "%s", text), 0, 399);
    for (char *mark = strchr(buffer, '\''); mark; mark = strchr(mark, '\''))
        *mark = '"';
    return buffer;
}

static void bad_scripts_name_the_place_and_the_cause(void **state) {
    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char script[400], message[400];
        document_error error = {""};
        quoted(cases[i][0], script);
        script_outcome outcome =
            script_play(script, strlen(script), &(script_options){.check = true}, &error);
        assert_contains(error.text, quoted(cases[i][1], message));
        assert_int_equal(outcome, SCRIPT_FAILED);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {test_in_folder(bad_scripts_name_the_place_and_the_cause)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
