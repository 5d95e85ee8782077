"""Orders a module's functions so that gzip, whose window is short, finds each one's like just before it."""

import re
from collections import Counter, defaultdict

from rewrite import FUNCTION

CODE_SECTION = 10
# So many functions have an index of one byte.
SHORT_INDICES = 128
# Functions are compared by their runs of four bytes, but for those that more than so many of them have.
RUN, COMMON = 4, 100
# A function that is so many bytes back counts half.
HALF_LIFE = 8000


def read_number(data: bytes, at: int) -> tuple[int, int]:
    """A number in LEB128, and where it ends."""
    end = at + 1
    while data[end - 1] >= 128:
        end += 1
    return sum((byte & 127) << 7 * i for i, byte in enumerate(data[at:end])), end


def bodies_of(module: bytes) -> list[bytes]:
    at = 8
    while module[at] != CODE_SECTION:
        at = sum(read_number(module, at + 1))
    count, at = read_number(module, read_number(module, at + 1)[1])
    bodies = []
    for _ in range(count):
        size, at = read_number(module, at)
        bodies.append(module[at : at + size])
        at += size
    return bodies


def chain_alike(bodies: dict[str, bytes]) -> list[str]:
    """Each next function is the one that has most in common with those just before."""
    runs = {
        name: dict.fromkeys(body[i : i + RUN] for i in range(len(body) - RUN))
        for name, body in bodies.items()
    }
    owners = defaultdict(list)
    for name, own in runs.items():
        for run in own:
            owners[run].append(name)
    likeness = dict.fromkeys(bodies, 0.0)
    chain = []
    while likeness:
        chosen = max(likeness, key=lambda name: likeness[name] / (len(runs[name]) + 20))
        chain.append(chosen)
        fading = 0.5 ** (len(bodies[chosen]) / HALF_LIFE)
        likeness = {name: value * fading for name, value in likeness.items() if name != chosen}
        for sharers in (owners[run] for run in runs[chosen] if len(owners[run]) < COMMON):
            for name in sharers:
                if name in likeness:
                    likeness[name] += 1 / len(sharers)
    return chain


def order_functions(wat: str, module: bytes) -> str:
    """Takes the text of a module, and what that assembles to. The most called functions go first."""
    texts = {found[1]: found[0] for found in FUNCTION.finditer(wat)}
    calls = Counter(name for name in re.findall(r"\(call \$([^\s)]+)", wat) if name in texts)
    others = dict(zip(texts, bodies_of(module), strict=True))
    first = {name: others.pop(name) for name, _ in calls.most_common(SHORT_INDICES)}
    ordered = iter(chain_alike(first) + chain_alike(others))
    return FUNCTION.sub(lambda _: texts[next(ordered)], wat)
