"""Reading a game's shader: GLSL that defines `vec4 effect(vec2 uv)`."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from tickwork.content.source import BadFile, Source

LONGEST = 1 << 20
"""Characters."""
SAMPLER = "sampler2D"
_PROVIDED = "amount", "time", "size"

_COMMENT = r"(?s)//[^\n]*|/\*.*?(?:(\*/)|\Z)"
_PREAMBLE = r"(?m)^ *(?:# *version\b.*|precision +\w+ +\w+ *;)"
_UNIFORM = r"\buniform\b\s*(?:(?:low|medium|high)p\s+)?(\w*)([^;{]*)(;?)"
_PIECES = r"(?m)(^ *#(?:.*\\\n)*.*|[{};])"
_DECLARATOR = r"(?s)\s*([A-Za-z]\w*)\s*(=.+)?"


class Uniform(NamedTuple):
    """One that a shader declares."""

    name: str
    type: str
    line: int
    has_default: bool


@dataclass(frozen=True)
class Glsl:
    """A shader, ready to follow the engine's own code."""

    origin: str
    """What an error calls it."""
    code: str
    """On the lines where it was written. Its uniforms, but for samplers, are plain variables, so
    that each sprite of one draw call can have its own values."""
    uniforms: tuple[Uniform, ...]
    derived: str
    """Statements that work out again the global variables that depend on its uniforms."""

    def error(self, line: int, cause: str) -> BadFile:
        """The error for a mistake on one of its lines."""
        return _error(self.origin, line, cause)


def read_shader(path: Path) -> Glsl:
    """A shader from a file."""
    source = Source()
    with source.reading(path) as data:
        text = source.text(data, errors="replace")  # a comment may be in any encoding
    return parse(text, str(path))


def parse(text: str, origin: str) -> Glsl:
    """A shader from its text. Only a driver can find the rest of its mistakes."""
    if len(text) > LONGEST:
        raise BadFile(f"{origin}: a shader may have at most {LONGEST:,} characters")
    code = _without_comments(re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")), origin)
    code = re.sub(_PREAMBLE, "", re.sub(r"[^\S\n]", " ", code))
    if odd := re.search(r"[^ -~\n]", code):
        raise _error(origin, _line(odd), f"{odd[0]!r} may only be in a comment")
    if not re.search(r"\beffect\s*\(", code):
        raise BadFile(f"{origin}: a shader must define the function vec4 effect(vec2 uv)")
    uniforms: list[Uniform] = []
    counted, line = 0, 1

    def declare(match: re.Match[str]) -> str:
        nonlocal counted, line
        line, counted = line + code.count("\n", counted, match.start()), match.start()
        kind, kept = match[1], []
        for part in _declarators(match[2]):
            if not (match[3] and (found := re.fullmatch(_DECLARATOR, part))):
                form = "as in `uniform float heat;`, with no array or block"
                raise _error(origin, line, f"a uniform is declared {form}")
            if found[1] not in _PROVIDED:
                uniforms.append(Uniform(found[1], kind, line, bool(found[2])))
                kept.append(part.replace("\n", " "))
        made = f"{'uniform ' * (kind == SAMPLER)}{kind} {','.join(kept)};" if kept else ""
        return made + "\n" * match[0].count("\n")

    code = re.sub(_UNIFORM, declare, code)
    given = {*_PROVIDED, *(each.name for each in uniforms)}
    return Glsl(origin, code, tuple(uniforms), _derived(code, given))


def _derived(code: str, given: set[str]) -> str:
    """A global variable takes its value before the uniforms, being variables too, have theirs."""
    lines, statement, depth = [], "", 0
    for piece in re.split(_PIECES, code):
        if piece.lstrip(" ").startswith("#"):
            if re.match(r" *# *(?:if|el|endif)", piece):
                lines.append(piece)
            elif macro := re.match(r"(?s) *# *define +(\w+)(.*)", piece):
                given.update([macro[1]] * bool(given & _words(macro[2])))
        elif piece in ("{", "}"):
            if not depth and (function := re.search(r"\b(\w+)\s*\(", statement)):
                given.add(function[1])  # it may read a uniform
            depth, statement = depth + (1 if piece == "{" else -1), ""
        elif piece != ";":
            statement += "" if depth else piece
        elif not depth:
            for part in _declarators(statement):
                names, _, value = part.partition("=")
                name = re.search(r"\b(\w+)\s*(?:\[[^\[\]]*\]\s*)?$", names)
                if name and given & _words(value) and "const" not in statement[:64].split():
                    given.add(name[1])
                    lines.append(f"{name[1]} ={value};")
            statement = ""
    return "".join(f"\n{line}\n" for line in lines)


def _words(code: str) -> set[str]:
    return set(re.findall(r"\w+", code))


def _without_comments(text: str, origin: str) -> str:
    def blank(comment: re.Match[str]) -> str:
        if comment[0].startswith("/*") and not comment[1]:
            raise _error(origin, _line(comment), "this comment has no end")
        return " " + "\n" * comment[0].count("\n")

    return re.sub(_COMMENT, blank, text)


def _declarators(text: str) -> list[str]:
    """Split at the commas that are in no brackets."""
    parts, start, depth = [], 0, 0
    for at, character in enumerate(text):
        depth += (character == "(") - (character == ")")
        if character == "," and not depth:
            parts.append(text[start:at])
            start = at + 1
    return [*parts, text[start:]]


def _line(match: re.Match[str]) -> int:
    return match.string.count("\n", 0, match.start()) + 1


def _error(origin: str, line: int, cause: str) -> BadFile:
    return BadFile(f"{origin}, line {line}: {cause}")
