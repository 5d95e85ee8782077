"""Reads the public headers into plain data: constants, enums, structs, callbacks and functions."""

import operator
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from pycparser import c_ast, c_parser

Json = dict[str, Any]

# What the standard headers would declare. Only the names matter to the parser.
STANDARD_TYPES = "bool size_t int8_t uint8_t int16_t uint16_t int32_t uint32_t int64_t uint64_t".split()
OPERATORS = {
    "<<": operator.lshift,
    "|": operator.or_,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
}


def preprocess(include: Path) -> str:
    """The headers as one text, in which each `#define` of a number has become an enum without a name."""
    with tempfile.TemporaryDirectory() as standard:
        for name in ("stdbool.h", "stddef.h", "stdint.h"):
            Path(standard, name).touch()
        command = ["cc", "-E", "-dD", "-nostdinc", "-DDETENT_API=", f"-I{standard}", f"-I{include}"]
        text = subprocess.check_output([*command, include / "detent/detent.h"], text=True)
    text = re.sub(r"^#define (DETENT_\w+) +(\S.*)$", r"enum { \1 = \2 };", text, flags=re.M)
    text = re.sub(r"^#(define|undef) .*$", "", text, flags=re.M)
    return "".join(f"typedef int {name};\n" for name in STANDARD_TYPES) + text


def comment_of(node: c_ast.Node) -> str:
    """The comment after a declaration on its line, or else the one that ends on the line above."""
    lines = Path(node.coord.file).read_text(encoding="utf-8").splitlines()
    above = "\n".join(lines[: node.coord.line - 1])
    text = ""
    if "/**<" in lines[node.coord.line - 1]:
        text = lines[node.coord.line - 1].split("/**<")[1]
    elif above.endswith("*/") and not above[above.rindex("/**") :].startswith("/**<"):
        text = above[above.rindex("/**") + 3 :]
    return " ".join(re.sub(r"\*/|^ *\*(?=\s)", " ", text, flags=re.M).split())


class Reader:
    def __init__(self) -> None:
        self.values: dict[str, int] = {}
        self.api: Json = {
            kind: [] for kind in ("constants", "enums", "opaques", "structs", "callbacks", "functions")
        }

    def evaluate(self, node: c_ast.Node) -> int:
        if isinstance(node, c_ast.Constant):
            return int(node.value.rstrip("uUlL"), 0)
        if isinstance(node, c_ast.ID):
            return self.values[node.name]
        if isinstance(node, c_ast.UnaryOp) and node.op == "-":
            return -self.evaluate(node.expr)
        return int(OPERATORS[node.op](self.evaluate(node.left), self.evaluate(node.right)))

    def type_of(self, node: c_ast.Node, owner: str) -> Json:
        """A pointer to a function that has no name of its own is named after `owner`."""
        if isinstance(node, c_ast.ArrayDecl):
            item = self.type_of(node.type, owner)
            return {**item, "array": [self.evaluate(node.dim), *item["array"]]}
        if isinstance(node, c_ast.PtrDecl) and isinstance(node.type, c_ast.FuncDecl):
            self.api["callbacks"].append({"name": owner, **self.signature(node.type, owner)})
            return {"base": owner, "const": False, "pointers": 0, "array": []}
        if isinstance(node, c_ast.PtrDecl):
            target = self.type_of(node.type, owner)
            constant = "const" in getattr(node.type, "quals", [])
            return {**target, "const": constant, "pointers": target["pointers"] + 1}
        named = node.type
        base = " ".join(named.names) if isinstance(named, c_ast.IdentifierType) else named.name
        return {"base": base, "const": False, "pointers": 0, "array": []}

    def signature(self, function: c_ast.FuncDecl, name: str) -> Json:
        parameters = []
        for parameter in function.args.params:
            node = parameter.type
            if isinstance(node, c_ast.ArrayDecl):  # As a parameter, an array is a pointer.
                node = c_ast.PtrDecl([], node.type)
            if parameter.name:
                kind = self.type_of(node, f"{name}_{parameter.name}")
                parameters.append({"name": parameter.name, "type": kind})
        return {"returns": self.type_of(function.type, name), "parameters": parameters}

    def enumerators(self, enum: c_ast.Enum) -> list[Json]:
        found, value = [], -1
        for item in enum.values.enumerators:
            value = self.values[item.name] = self.evaluate(item.value) if item.value else value + 1
            if not item.name.endswith("_FORCE_32"):
                found.append({"name": item.name, "value": value, "comment": comment_of(item)})
        return found

    def struct(self, name: str, struct: c_ast.Struct) -> Json:
        fields = [
            {
                "name": field.name,
                "type": self.type_of(field.type, f"{name}_{field.name}"),
                "comment": comment_of(field),
            }
            for field in struct.decls
        ]
        sized = fields[0]["name"] == "size" and fields[0]["type"]["base"] == "uint32_t"
        return {"name": name, "comment": comment_of(struct), "sized": sized, "fields": fields}

    def typedef(self, node: c_ast.Typedef) -> None:
        name, inner = node.name, node.type.type
        if isinstance(inner, c_ast.FuncDecl):
            self.type_of(node.type, name)
        elif isinstance(inner, c_ast.Enum):
            values = self.enumerators(inner)
            self.api["enums"].append({"name": name, "comment": comment_of(inner), "values": values})
        elif isinstance(inner, c_ast.Struct) and inner.decls:
            self.api["structs"].append(self.struct(name, inner))
        elif isinstance(inner, c_ast.Struct):
            self.api["opaques"].append({"name": name, "comment": comment_of(node)})
        elif name not in STANDARD_TYPES:
            raise SystemExit(f"{node.coord}: no binding can express {name}")

    def declaration(self, node: c_ast.Node) -> None:
        if isinstance(node, c_ast.Typedef):
            self.typedef(node)
        elif isinstance(node.type, c_ast.Enum):
            self.api["constants"] += self.enumerators(node.type)
        else:
            signature = self.signature(node.type, node.name)
            self.api["functions"].append({"name": node.name, "comment": comment_of(node), **signature})


def read_headers(include: Path) -> Json:
    reader = Reader()
    for node in c_parser.CParser().parse(preprocess(include)).ext:
        reader.declaration(node)
    return reader.api
