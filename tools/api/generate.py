"""usage: generate.py SHARED_LIBRARY FOLDER

Describes the API in FOLDER/detent-api.json, and writes the low layer of each binding from that description.
It fails if the library and its headers do not name the same functions.
"""

import ctypes
import itertools
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Callable

import emit_python
import emit_typescript
from headers import Json, read_headers

ROOT = Path(__file__).resolve().parents[2]


def check_exports(api: Json, library: Path) -> None:
    listing = subprocess.check_output(["nm", "-D", "--defined-only", library], text=True)
    exported = {name for name in listing.split() if name.startswith("detent_")}
    if odd := exported ^ {function["name"] for function in api["functions"]}:
        sys.exit(f"{library} and the headers do not agree on {', '.join(sorted(odd))}")


def load(api: Json, library: Path) -> Json:
    """The names of the Python low layer, bound to the library, so that it can be asked for its tables."""
    loaded = ctypes.CDLL(str(library))

    def bind(name: str, fallible: bool, *signature: type) -> object:
        return ctypes.CFUNCTYPE(*signature)((name, loaded))

    names: Json = {"bind": bind, "Sized": ctypes.Structure}
    exec(emit_python.Writer(api).low_layer().replace(emit_python.IMPORT, ""), names)
    return names


def read_tables(api: Json, library: Path) -> Json:
    """What the library knows and its headers do not: the settings, and the names of things."""
    c = load(api, library)

    def members(enum: str, prefix: str) -> dict[int, str]:
        [values] = [found["values"] for found in api["enums"] if found["name"] == enum]
        return {value["value"]: value["name"].removeprefix(prefix).lower() for value in values}

    def listed(at: Callable[[int], int], name: Callable[[int], bytes]) -> list[str]:
        return [name(item).decode() for item in itertools.takewhile(bool, map(at, itertools.count()))]

    def setting(index: int) -> Json:
        info = c["detent_setting_info"]()
        c["detent_struct_init"](ctypes.byref(info), ctypes.sizeof(info))
        c["detent_setting_at"](index, info)
        return {
            **{key: getattr(info, key).decode() for key in ("name", "label", "help", "group", "unit")},
            **{key: getattr(info, key) for key in ("min", "max", "derived")},
            "type": members("detent_setting_type", "DETENT_SETTING_")[info.type],
            "choices": [info.choices[i].decode() for i in range(info.choice_count)],
        }

    return {
        "version": c["detent_version"]().decode(),
        "settings": [setting(index) for index in range(c["detent_setting_count"]())],
        "elements": listed(c["detent_element_at"], c["detent_element_name"]),
        "actions": listed(c["detent_action_at"], c["detent_action_name"]),
        "verdicts": [c["detent_verdict_name"](value).decode() for value in members("detent_verdict", "")],
        "grid_kinds": list(members("detent_grid_kind", "DETENT_GRID_").values()),
        "presets": list(members("detent_preset", "DETENT_PRESET_").values()),
    }


def write(path: Path, text: str) -> None:
    """A file that is right already keeps its date, so that nothing is built again."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.write_text(text, encoding="utf-8")


def main(library: Path, folder: Path) -> None:
    api = read_headers(ROOT / "include")
    check_exports(api, library)
    api |= read_tables(api, library)
    write(folder / "detent-api.json", json.dumps(api, indent=1) + "\n")

    typescript = emit_typescript.Writer(api)
    sources = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("integrations/*/src/*.ts"))
    called = set(re.findall(r"\bc\.(detent_\w+)", sources))
    names = [function["name"] for function in api["functions"]]
    write(folder / "wasm.c", f'#include "detent.c"\n{typescript.layout.assertions()}')
    write(folder / "core.exports", "\n".join(["malloc", "free", *names]))
    numbered = (f"{name}={index}" for index, name in enumerate(names) if name in called)
    write(folder / "adapter.exports", "\n".join(["malloc", "free", *numbered]))
    web = ROOT / "integrations/web/src/generated"
    write(web / "api.ts", typescript.low_layer())
    write(web / "constants.ts", emit_typescript.constants(api))
    write(web / "settings.ts", emit_typescript.setting_types(api))

    python = ROOT / "integrations/python/detent"
    write(python / "c.py", emit_python.Writer(api).low_layer())
    write(python / "_names.py", emit_python.setting_types(api))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]))
