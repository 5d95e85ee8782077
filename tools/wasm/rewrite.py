"""Edits to LLVM's IR and to WebAssembly text that make the module small. None changes what a program computes.

The library passes vectors and rotations by value. WebAssembly's C convention has the caller copy each such struct,
which takes more code than the arithmetic does.
"""

import re
from collections import Counter

DEFINITION = re.compile(r"^(define [^\n]*?@([\w.]+)\([^\n]*\nentry:\n)(.*?^}$)", re.M | re.S)
BY_VALUE = re.compile(r"byval\(([^()]*)\) align (\d+) (%[\w.]+)")
CALL = re.compile(r"(call [^@\n]*@([\w.]+)\(.*\))( #\d+)?$", re.M)
BLOCK_MOVE = re.compile(
    r"(?:tail )?call void @llvm\.mem(?:cpy|set)\.[\w.]+\((ptr [^,]*), (ptr [^,]*|i8 0), i32 (\d+), i1 false\).*"
)
SLOT = re.compile(r"^  (%[\w.]+) = alloca ([^%\n]*|%[\w.]+|\[.*\]), align (?:1|2|4|8|16)\n", re.M)
WIDE_CONSTANT = re.compile(r"\((?:(?:f64|v128)\.const [^()]*|i64\.const -?\d{10,})\)")
FUNCTION = re.compile(r"^ \(func \$(\S+).*?^ \)\n", re.M | re.S)
PROLOGUE = re.compile(
    r"\(global\.set (\S+)\s+\(local\.tee (\S+)\s+(\(i32\.(?:add|sub)\s+\(global\.get \1\)\s+\(i32\.const \S+\s+\))\s+\)"
)
STACK_STEP = re.compile(
    r"\(global\.set (\S+)\s+\(i32\.(add|sub)\s+\(global\.get \1\)\s+\(i32\.const (-?\d+)\)"
)
LEAST_FRAME = 2064
LOCAL = re.compile(r"  \(local (\S+) (\w+)\)\n")
LOCAL_TYPES = ["i32", "i64", "f64", "v128", "f32"]
# This is also the byte for local.get, and the next two are for local.set and local.tee.
FIRST_FLOAT_LOCAL = 32

# On LLVM's scale, on which an instruction costs 5. Elsewhere a function is inlined only if that saves code.
HOT_INLINING = 10
MARKED_FACTOR = 40


def copy_in_callee(ir: str) -> str:
    """A function takes a struct's address and makes its own copy, which the optimiser then mostly removes."""

    def edit(found: re.Match[str]) -> str:
        head, _, body = found.groups()
        for kind, align, name in BY_VALUE.findall(head):
            size = f"ptrtoint (ptr getelementptr ({kind}, ptr null, i32 1) to i32)"
            body = (
                f"  {name} = alloca {kind}, align {align}\n"
                f"  call void @llvm.memcpy.p0.p0.i32(ptr {name}, ptr {name}.given, i32 {size}, i1 false)\n{body}"
            )
        return BY_VALUE.sub(r"align \2 \3.given", head) + body

    return re.sub(r"byval\([^()]*\) ", "", DEFINITION.sub(edit, ir))


def choose_inlining(ir: str, hot: set[str], optional: set[str], never: set[str]) -> str:
    """Hot functions inline what is small. The others call even dt_add(), which takes three addresses.

    What is marked DT_INLINE stays so, unless it is `optional`.
    """
    groups = dict(re.findall(r"^attributes (#\d+) = (.*)", ir, re.M))
    heads = {name: head for head, name, _ in DEFINITION.findall(ir)}
    attributes = {name: groups[re.findall(r"#\d+", head)[0]] for name, head in heads.items()}
    marked = {name for name in heads if "alwaysinline" in attributes[name]}
    takes_structs = {name for name, head in heads.items() if "sret(" in head or "byval(" in head}
    helpers = {name for name in takes_structs - marked if "inlinehint" in attributes[name]}

    def choice(caller: str, callee: str) -> str:
        if callee in never:
            return " noinline"
        if callee in marked and callee not in optional:
            return " alwaysinline"
        if caller in hot and callee in heads:
            return (
                f' "function-inline-threshold"="{HOT_INLINING * (MARKED_FACTOR if callee in marked else 1)}"'
            )
        return " noinline" if callee in helpers else ""

    def edit(found: re.Match[str]) -> str:
        return found[1] + CALL.sub(lambda call: call[0] + choice(found[2], call[2]), found[3])

    return DEFINITION.sub(edit, ir.replace("= { alwaysinline ", "= { "))


def line_up_frames(ir: str) -> str:
    """Stack slots lie on multiples of 16, with vectors and then the most used lowest, so their addresses repeat."""

    def edit(found: re.Match[str]) -> str:
        head, _, body = found.groups()
        uses = Counter(re.findall(r"%[\w.]+", re.sub(r".*llvm.lifetime.*", "", body)))
        slots = sorted(SLOT.findall(body), key=lambda slot: (slot[1] == "%struct.detent_vec3", uses[slot[0]]))
        return (
            head
            + "".join(f"  {name} = alloca {kind}, align 16\n" for name, kind in slots)
            + SLOT.sub("", body)
        )

    return DEFINITION.sub(edit, ir)


def share_block_moves(ir: str) -> str:
    """One function for each small size of memcpy and of clearing: shorter than loads, faster than memory.copy."""
    shared: dict[str, str] = {}

    def edit(found: re.Match[str]) -> str:
        to, source, size = found[1], found[2], int(found[3])
        if not 16 < size <= 64:
            return found[0]
        bits = f"i{8 * size}"
        if source == "i8 0":
            shared[f"clear{size}(ptr %to)"] = f"store {bits} 0, ptr %to, align 1"
            return f"call void @clear{size}({to})"
        shared[
            f"copy{size}(ptr %to, ptr %from)"
        ] = f"%all = load {bits}, ptr %from, align 1\n  store {bits} %all, ptr %to, align 1"
        return f"call void @copy{size}({to}, {source})"

    ir = BLOCK_MOVE.sub(edit, ir)
    return ir + "".join(
        f"define internal void @{head} {{\n  {body}\n  ret void\n}}\n" for head, body in shared.items()
    )


def share_constants(wat: str) -> str:
    """A double, or its bits, takes nine bytes wherever it is written, and a global that holds it two."""
    counts = Counter(found[0] for found in WIDE_CONSTANT.finditer(wat))
    names = {text: f"$shared{rank}" for rank, (text, count) in enumerate(counts.most_common()) if count >= 2}
    wat = WIDE_CONSTANT.sub(
        lambda found: f"(global.get {names[found[0]]})" if found[0] in names else found[0], wat
    )
    declared = "".join(f" (global {name} {text[1:].split('.')[0]} {text})\n" for text, name in names.items())
    return wat.replace("\n (memory ", f"\n{declared} (memory ", 1)


def address_frames_alike(wat: str) -> str:
    """Reads the stack pointer instead of a local copy, whose index differs from one function to the next."""

    def edit(found: re.Match[str]) -> str:
        function, prologue = found[0], PROLOGUE.search(found[0])
        if not prologue:
            return function
        pointer, frame, lowered = prologue.groups()
        before, after = function[: prologue.start()], function[prologue.end() :]
        # The two are equal until the pointer is next written, which is on the way out.
        epilogue = re.search(rf"^( +)\(global\.set {re.escape(pointer)}\n.*?^\1\)", after, re.M | re.S)
        has_inner_frame = f"(global.get {pointer})" in before + after
        if not epilogue or has_inner_frame or re.search(rf"local\.(set|tee) {re.escape(frame)}\n", after):
            return function
        use = f"(local.get {frame})"
        after = after[: epilogue.end()].replace(use, f"(global.get {pointer})") + after[epilogue.end() :]
        return before + (prologue[0] if use in after else f"(global.set {pointer} {lowered}") + after

    return FUNCTION.sub(edit, wat)


def size_frames_alike(wat: str) -> str:
    """Small frames all get one size, so that every function begins and ends with the same bytes."""

    def step(found: re.Match[str]) -> str:
        size = int(found[3]) if found[2] == "add" else -int(found[3])
        way, size = "add" if size > 0 else "sub", max(abs(size), LEAST_FRAME)
        return f"(global.set {found[1]} (i32.{way} (global.get {found[1]}) (i32.const {size})"

    def edit(found: re.Match[str]) -> str:
        function, steps = STACK_STEP.subn(step, found[0])
        return function if steps == function.count("(global.set ") else found[0]

    return FUNCTION.sub(edit, wat)


def number_locals_alike(wat: str) -> str:
    """The most used locals of each type go first. Those for floats begin at one index, after unused integers."""

    def edit(found: re.Match[str]) -> str:
        head, body = found[0].split("\n", 1)
        uses = Counter(re.findall(r"\(local\.\w+ (\$\w+)", body))
        used = [(name, kind) for name, kind in LOCAL.findall(body) if uses[name]]
        used.sort(key=lambda local: (LOCAL_TYPES.index(local[1]), -uses[local[0]]))
        integers = sum(kind in LOCAL_TYPES[:2] for _, kind in used)
        if integers < len(used):
            spare = range(head.count("(param ") + integers, FIRST_FLOAT_LOCAL)
            used[integers:integers] = [(f"$spare{index}", "i32") for index in spare]
        declared = "".join(f"  (local {name} {kind})\n" for name, kind in used)
        return f"{head}\n{declared}{LOCAL.sub('', body)}"

    return FUNCTION.sub(edit, wat)
