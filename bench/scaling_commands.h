/* The commands that detent-scaling times, as steps of a script. Apostrophes stand for quotes. */
#ifndef BENCH_SCALING_COMMANDS_H
#define BENCH_SCALING_COMMANDS_H

#define ACTION(name) "{'do':'action','action':'" name "'}"
#define ALL "{'do':'select','names':'ALL'}"
#define COPIABLE "{'do':'select','names':'COPIABLE'}" /* All, up to the limit of an array. */
#define NONE "{'do':'select','names':[]},{'do':'gizmo','hidden':true}"
#define UNDO ACTION("undo")
#define BEGIN(keys) "{'do':'begin','pointer':[600,400]," keys "},"
#define TWO_UPDATES "{'do':'pointer','by':[40,25]},{'do':'pointer','by':[9,9]},"
#define DRAG(op) BEGIN("'op':'" op "'") TWO_UPDATES "{'do':'commit'}"
#define TRY(keys) BEGIN(keys) TWO_UPDATES "{'do':'cancel'}"
#define PUT_DOWN ",{'do':'pointer','by':[3,80]},{'do':'commit'}"
#define SET(keys) "{'do':'set'," keys "}"
#define SNAP_TO(elements) SET("'enabled':true,'elements':[" elements "]")
#define NO_SNAP SET("'enabled':false")
#define EDIT(keys) "{'do':'edit_selection'," keys "}"
#define RESCALE EDIT("'scale':[null,1.00001,null]")
#define REPARENT "{'do':'reparent','parent':'anchor'}"
#define GROUP "{'do':'group'}"
#define ARRAY "{'do':'array','count':2,'by':[0,5,0]}"
#define SAVE "{'do':'save','path':'saved.glb'}"
#define STROKE(tool) \
    "{'do':'tool','tool':'" tool "','shape':'ramp'},{'do':'press','pointer':[600,400]}," \
    "{'do':'pointer','by':[12,8]},{'do':'release'},{'do':'cancel'}"

typedef enum needs {
    ANY,
    ITEMS, /* Instances have only a transform. */
    ROOTS  /* Several pieces of which none is below another. */
} needs;

/* Each starts with every piece selected, and leaves the scene and the settings as it found them. */
static const struct command {
    const char *name, *before, *steps, *after;
    needs needs;
} COMMANDS[] = {
    {"select", "", ALL, "", ANY},
    {"select all", NONE, ACTION("select_all"), "", ANY},
    {"toggle one", "", "{'do':'toggle','name':'anchor'}", "", ANY},
    {"click", NONE, "{'do':'press','pointer':[640,360]},{'do':'release'}", "", ANY},
    {"box-select", NONE, "{'do':'press','pointer':[1,1]},{'do':'pointer','to':[1279,719]},{'do':'release'}",
     "", ANY},
    {"status", "", "{'do':'status'}", "", ANY},
    {"probe", "", "{'do':'probe','pointer':[640,360]}", "", ANY},
    {"move", "", DRAG("move"), UNDO, ANY},
    {"rotate", "", DRAG("rotate"), UNDO, ANY},
    {"scale", "", DRAG("scale"), UNDO, ANY},
    {"resize", "", TRY("'op':'resize','grip':'x+'"), "", ANY},
    {"undo a move", DRAG("move"), UNDO, "", ANY},
    {"move to geometry", SNAP_TO("'vertex','edge','face'"), TRY("'op':'move'"), NO_SNAP, ANY},
    {"move to guides", SNAP_TO("'guide'"), TRY("'op':'move'"), NO_SNAP, ANY},
    {"move to fit", SNAP_TO("'fit'"), TRY("'op':'move'"), NO_SNAP, ANY},
    {"slide to touch", SET("'slide_to_touch':true"), TRY("'constraint':'x'"), SET("'slide_to_touch':false"),
     ANY},
    {"drop to floor", "", "{'do':'key','key':'end'}", UNDO, ANY},
    {"drop one by one", SET("'project_individual':true"), "{'do':'key','key':'end'}",
     UNDO "," SET("'project_individual':false"), ANY},
    {"nudge", "", "{'do':'nudge','by':[0,1,0]}", UNDO, ANY},
    {"turn", "", "{'do':'turn','angle':90}", UNDO, ANY},
    {"mirror", "", "{'do':'mirror','axis':'x'}", UNDO, ANY},
    {"align", "", "{'do':'align','axis':'y'}", "", ANY},
    {"set a scale", "", RESCALE, UNDO, ANY},
    {"undo a scale", RESCALE, UNDO, "", ANY},
    {"rename", "", EDIT("'rename':'piece'"), UNDO, ITEMS},
    {"snap target", "", EDIT("'snap_target':false"), UNDO, ITEMS},
    {"set sockets", "", EDIT("'sockets':[{'name':'top','translation':[0,1,0]}]"), UNDO, ITEMS},
    {"hide", "", ACTION("hide"), UNDO, ITEMS},
    {"show all", ACTION("hide"), ACTION("show_all"), UNDO "," UNDO, ITEMS},
    {"lock", "", ACTION("lock"), UNDO, ANY},
    {"unlock all", ACTION("lock"), ACTION("unlock_all"), UNDO "," UNDO, ANY},
    {"isolate", "", ACTION("isolate"), ACTION("isolate"), ANY},
    {"reparent", "", REPARENT, UNDO, ITEMS},
    {"undo a reparent", REPARENT, UNDO, "", ITEMS},
    {"group", "", GROUP, UNDO, ITEMS},
    {"enter a group", GROUP, "{'do':'enter_group'}", UNDO, ITEMS},
    {"ungroup", GROUP, "{'do':'ungroup'}", UNDO "," UNDO, ITEMS},
    {"delete", "", ACTION("delete"), UNDO, ANY},
    {"undo a delete", ACTION("delete"), UNDO, "", ANY},
    {"place a piece", "", STROKE("place"), UNDO, ANY},
    {"check", "", "{'do':'check'}", "", ANY},
    {"copy", "", "{'do':'copy'}", "", ANY},
    {"save", "", SAVE, "", ANY},
    {"save a piece", "", "{'do':'save_piece','path':'saved.glb'}", "", ANY},
    {"open", SAVE, "{'do':'open','path':'saved.glb'}", "", ANY},
    {"duplicate", "", ACTION("duplicate") PUT_DOWN, UNDO, ANY},
    {"redo a duplicate", ACTION("duplicate") PUT_DOWN "," UNDO, ACTION("redo"), UNDO, ANY},
    {"array", COPIABLE, ARRAY, UNDO, ANY},
    {"ring", COPIABLE, "{'do':'ring','count':2,'center':[-3,0,-3]}", UNDO, ANY},
    {"paste", "{'do':'copy'}", "{'do':'paste'}" PUT_DOWN, UNDO, ANY},
    {"replace", "", "{'do':'replace','shape':'ramp'}", UNDO, ANY},
    {"distribute", "", "{'do':'distribute','axis':'x'}", UNDO, ROOTS},
    {"mend", "", "{'do':'mend'}", UNDO, ANY},
};

#endif
