"""usage: build.py FOLDER [-IINCLUDE]... SOURCE.c... NAME.exports...

Compiles the sources as one whole to WebAssembly with SIMD. Each list of exports gives a module FOLDER/NAME.wasm, and a
list that has `main` a WASI program. NAME=OTHER in a list exports a function under another name. DETENT_LLVM chooses
another version of LLVM, from 19 on.
"""

import os
import re
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import order
import rewrite

ROOT = Path(__file__).resolve().parents[2]
LLVM = os.environ.get("DETENT_LLVM", "22")

# The loops that build and search trees, and the arithmetic that they call. All else is compiled for size alone.
HOT_FILES = [
    "base/math.h",
    "geometry/divide.c",
    "geometry/kernels.inc",
    "geometry/sort.c",
    "probe/cull.c",
    "probe/descent.c",
]

# What these mark DT_INLINE is inlined only where it pays. In base/ it stands for an instruction or two.
ROUTINE_FILES = [
    path.relative_to(ROOT / "src") for path in ROOT.glob("src/*/*") if path.parent.name != "base"
]

# A browser first runs a function unoptimised, and switches only between calls. With these inlined, a page's first
# mesh would be sorted in one long, slow call.
NEVER_INLINED = {"sort_group", "sort_triangle"}

FEATURES = ["-msimd128", "-mbulk-memory", "-mnontrapping-fptoint", "-msign-ext", "-mno-reference-types"]
# Debian's wasi-libc goes by the target's old name.
CLANG = [f"clang-{LLVM}", "--target=wasm32-wasi", "-Wno-deprecated", *FEATURES]
WASM_OPT = (
    "wasm-opt --enable-simd --enable-bulk-memory --enable-sign-ext --enable-nontrapping-float-to-int".split()
)

# LLVM's -Oz without GVN and most loop passes, which keep values alive in more locals and so add code.
COMBINE = "instcombine<no-verify-fixpoint>"
EACH_FUNCTION = (
    f"memcpyopt,sroa,early-cse<memssa>,jump-threading,correlated-propagation,simplifycfg,{COMBINE},memcpyopt,dse,"
    "sink,adce,loop(loop-deletion),"
    f"simplifycfg<switch-to-lookup;switch-range-to-icmp;hoist-common-insts;sink-common-insts>,{COMBINE}"
)
PASSES = (
    "internalize,globaldce,inferattrs,function(lower-expect,simplifycfg,sroa,early-cse),ipsccp,globalopt,"
    f"function({COMBINE},simplifycfg),always-inline,require<globals-aa>,function(invalidate<aa>),"
    f"cgscc(inline,function-attrs,function({EACH_FUNCTION}),function-attrs),"
    "deadargelim,globalopt,globaldce,constmerge,mergefunc,function(lower-constant-intrinsics,infer-alignment)"
)


def run(*command: str | Path, given: str | None = None) -> str:
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, text=True, check=True).stdout


def functions_in(files: list[str] | list[Path]) -> set[str]:
    source = "".join((ROOT / "src" / name).read_text(encoding="utf-8") for name in files)
    source = re.sub(r"DT_WIDE\((\w+)\)", r"dt_pair_\1", source)
    return set(re.findall(r"^\w[^(\n]*\b(\w+)\(", source, re.M))


def translate(source: str, includes: list[str], folder: Path) -> Path:
    unoptimised = (
        "-Oz -fno-math-errno -S -emit-llvm -fno-discard-value-names -Xclang -disable-llvm-passes".split()
    )
    ir = run(*CLANG, *unoptimised, *includes, source, "-o", "-")
    output = folder / f"{Path(source).stem}.ll"
    ir = rewrite.choose_inlining(ir, functions_in(HOT_FILES), functions_in(ROUTINE_FILES), NEVER_INLINED)
    output.write_text(rewrite.copy_in_callee(ir), encoding="utf-8")
    return output


def compile_whole(parts: list[Path], kept: set[str], output: Path) -> None:
    ir = run(f"llvm-link-{LLVM}", "-S", *parts)
    public = f"-internalize-public-api-list={','.join(sorted(kept))}"
    inlining = ["-inline-call-penalty=0", "-inline-threshold=-30", "-inline-cost-full"]
    ir = run(f"opt-{LLVM}", "-S", f"-passes={PASSES}", public, *inlining, given=ir)
    backend = "-O2 -disable-lsr -disable-machine-cse -disable-machine-licm -filetype=obj".split()
    run(f"llc-{LLVM}", *backend, "-o", output, given=rewrite.line_up_frames(rewrite.share_block_moves(ir)))


def assemble(wat: str, text: Path, module: Path) -> None:
    text.write_text(wat, encoding="utf-8")
    options = "--shrink-level=2 --generate-stack-ir --optimize-stack-ir".split()
    run(*WASM_OPT, *options, text, "-o", module)


def link(compiled: Path, exports: dict[str, str], module: Path) -> None:
    # With the stack first, an overflow traps instead of running into data.
    options = ["--strip-all", "--stack-first", "-z", "stack-size=1048576"]
    model = "command"
    if "main" not in exports:
        model = "reactor"
        options += ["--export-table", "--growable-table", *(f"--export={name}" for name in exports)]
    # At any other level than -O0 clang would run wasm-opt itself, without the features that the module uses.
    run(*CLANG, "-O0", f"-mexec-model={model}", compiled, f"-Wl,{','.join(options)}", "-o", module)

    passes = (
        "--low-memory-unused -ocimfs 0 -Oz --flatten --rereloop -Oz --flatten --local-cse -Oz -Oz --dealign"
    )
    text = module.with_suffix(".wat")
    run(*WASM_OPT, *passes.split(), module, "-S", "-o", text)
    wat = rewrite.size_frames_alike(rewrite.address_frames_alike(text.read_text(encoding="utf-8")))
    wat = rewrite.number_locals_alike(rewrite.share_constants(wat))
    wat = re.sub(r'\(export "(\w+)"', lambda found: f'(export "{exports.get(found[1], found[1])}"', wat)
    assemble(wat, text, module)
    assemble(order.order_functions(wat, module.read_bytes()), text, module)


def read_exports(path: Path) -> dict[str, str]:
    entries = (entry.split("=") for entry in path.read_text(encoding="utf-8").split())
    return {names[0]: names[-1] for names in entries}


def build_module(parts: list[Path], exports: dict[str, str], module: Path) -> None:
    """Each is compiled on its own, so that what only the others export can be inlined in it."""
    # Clang gives a main() with arguments this name.
    compile_whole(parts, {"__main_argc_argv", *exports}, module.with_suffix(".o"))
    link(module.with_suffix(".o"), exports, module)


def main(folder: Path, arguments: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    includes = [each for each in arguments if each.startswith("-I")]
    parts = [translate(each, includes, folder) for each in arguments if each.endswith(".c")]
    lists = [Path(each) for each in arguments if each.endswith(".exports")]
    modules = [folder / f"{path.stem}.wasm" for path in lists]
    with ProcessPoolExecutor() as pool:
        list(pool.map(partial(build_module, parts), map(read_exports, lists), modules))


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2:])
