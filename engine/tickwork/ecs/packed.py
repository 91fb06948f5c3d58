"""`Packed`: components whose fields live in NumPy columns.

An instance is a ctypes structure. A new one owns its bytes; a live one, from a query, is a window
on its entity's row, so reading a float costs one C call and no Python.
"""

import contextlib
import ctypes
import inspect
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, Self, dataclass_transform

import numpy as np

from tickwork.core.errors import BadField, BadType, Refused
from tickwork.ecs.fields import Field, Name, Whole
from tickwork.ecs.interning import hold
from tickwork.ecs.keywords import (
    check_positions,
    check_writable,
    field_hint,
    inherit,
    public,
    refuse_field,
)
from tickwork.ecs.naming import is_built_in

_MANY_FIELDS = 6


@dataclass(frozen=True)
class Member:
    """One field of a packed type."""

    name: str
    ctype: Any
    default: Any
    keyword_only: bool
    field: Field[Any, Any] | None
    """None for a plain float or bool, which ctypes handles unaided."""

    @property
    def stored(self) -> str:
        """The name of the ctypes field that holds the bytes."""
        return f"_{self.name}" if self.field else self.name


def _member(owner: str, name: str, annotation: Any, default: Any, keyword_only: bool) -> Member:
    if name.startswith("_") or name == "entity":
        raise BadField(f"{owner}.{name}: a packed field cannot be called 'entity' or start with _")
    kind = annotation if isinstance(annotation, str) else getattr(annotation, "__name__", "")
    if isinstance(default, Field):
        field = default
    elif kind in ("float", "bool"):
        ctype = ctypes.c_double if kind == "float" else ctypes.c_bool
        return Member(name, ctype, default, keyword_only, None)
    elif kind in ("int", "str"):
        field = Whole(default) if kind == "int" else Name(default)
    else:
        raise BadType(
            f"{owner}.{name} is {annotation!r}, but a packed field must be float, int, bool or "
            "str; use a dataclass for anything else"
        )
    field.label = f"{owner}.{name}"
    return Member(name, field.ctype, field.default, keyword_only, field)


def _declared(cls: type) -> list[Member]:
    members, keyword_only = [], False
    for name, annotation in inspect.get_annotations(cls).items():
        if annotation is KW_ONLY or str(annotation).endswith("KW_ONLY"):
            keyword_only = True
        elif "ClassVar" not in str(annotation):
            default = cls.__dict__.get(name, ...)
            members.append(_member(cls.__name__, name, annotation, default, keyword_only))
    return members


def _constructor(cls: Any) -> Any:
    """An `__init__` with real parameters, as `dataclass` writes one: far quicker than a loop."""
    scope: dict[str, Any] = {"_explain": _explain, "_keep": _keep_texts}
    plain: list[str] = []
    named: list[str] = []
    body, texts = [], []
    # With many fields, copying in all the defaults at once beats storing each.
    blank = cls.__new__(cls) if len(cls._members) >= _MANY_FIELDS else None
    for member in cls._members:
        name = member.name
        scope[f"_default_{name}"] = member.default
        parameter = name if member.default is ... else f"{name}=_default_{name}"
        if _given(cls, member):
            (named if member.keyword_only else plain).append(parameter)
        else:
            body.append(f"{name} = _default_{name}")
        if member.field is None:
            store = f"_store_{name}(_self, {name})"
        elif isinstance(member.field, Name):
            value, scope[f"_intern_{name}"] = f"_intern_{name}({name})", member.field.interned
            if member.default is not ...:
                scope[f"_ready_{name}"] = member.field.interned(member.default)
                value = f"_ready_{name} if {name} is _default_{name} else {value}"
            store = f"_store_{name}(_self, (_text_{name} := {value}).code)"
            texts.append(f"_text_{name}")
        else:
            scope[f"_encode_{name}"] = member.field.encode
            store = f"_store_{name}(_self, _encode_{name}({name}))"
            if member.default is not ...:
                scope[f"_ready_{name}"] = member.field.encode(member.default)
                value = f"_ready_{name} if {name} is _default_{name} else _encode_{name}({name})"
                store = f"_store_{name}(_self, {value})"
        scope[f"_store_{name}"] = getattr(cls, member.stored).__set__
        direct = member.field is None and not issubclass(cls, Checked)
        store = f"_self.{name} = {name}" if direct else store
        if blank is not None and member.default is not ... and not isinstance(member.field, Name):
            with contextlib.suppress(TypeError, OverflowError):  # a wrong default raises when used
                scope[f"_store_{name}"](blank, scope.get(f"_ready_{name}", member.default))
                store = f"if {name} is not _default_{name}: {store}"
        body.append(store)
    if blank is not None:
        scope["_blank"], scope["_Bytes"] = bytes(blank), ctypes.c_char * ctypes.sizeof(cls)
        body.insert(0, "_Bytes.from_buffer(_self).raw = _blank")
    if texts:
        body.append(f"_keep(_self, ({', '.join(texts)}))")
    keywords = ["*_extra", *named] if named else []
    source = (
        f"def __init__({', '.join(['_self', *plain, *keywords, '**_unknown'])}):\n"
        "    try:\n"
        f"        if _unknown{' or _extra' * bool(named)}: raise TypeError\n"
        + "".join(f"        {line}\n" for line in body)
        + "    except (TypeError, OverflowError):\n"
        "        _explain(_self, locals())\n"
        "        raise\n" + ("    _self.__post_init__()\n" if hasattr(cls, "__post_init__") else "")
    )
    try:
        exec(source, scope)
    except SyntaxError:
        raise BadType(f"{cls.__name__}: a field without a default follows one with") from None
    init = scope["__init__"]
    init.__qualname__ = f"{cls.__qualname__}.__init__"
    first, *parameters, _ = inspect.signature(init).parameters.values()
    init.__signature__ = inspect.Signature([first, *(p for p in parameters if p.name != "_extra")])
    return init


class _LazyConstructor:
    """Compiles `__init__` when it is first needed, as a game uses few of the built-in types."""

    def __init__(self, cls: Any) -> None:
        self._cls = cls

    def __get__(self, instance: object, owner: type) -> Any:
        init = self._cls.__init__ = _constructor(self._cls)
        return init.__get__(instance, owner)


def _given(cls: Any, member: Member) -> bool:
    return member.name not in cls._internal and member.name not in cls._outputs


def _explain(component: "Packed", arguments: dict[str, Any]) -> None:
    """Raise a better error than ctypes did for a constructor's arguments."""
    owner, members = type(component).__name__, component._members
    if extra := arguments.get("_extra"):
        check_positions(owner, type(component).__init__, len(members) + len(extra))
    for name in arguments["_unknown"]:
        raise refuse_field(type(component), name, (member.name for member in members)) from None
    for member in members:
        if member.field is None and _given(component, member):
            _check_plain(owner, member, arguments[member.name])


def _check_plain(owner: str, member: Member, value: Any) -> None:
    try:
        member.ctype(value)
    except (TypeError, OverflowError):
        raise BadType(f"{owner}.{member.name} must be a number, not {value!r}") from None


def _ended(self: Any, *_: Any) -> NoReturn:
    raise Refused(
        f"this {type(self).__name__} was removed, or its entity is gone; keep the entity's id "
        "and ask the world again"
    )


if TYPE_CHECKING:
    _Structure = object
    _StructureType = type
else:
    _Structure, _StructureType = ctypes.Structure, type(ctypes.Structure)


class _PackedType(_StructureType):
    def __new__(mcs, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> Any:
        # Without __slots__, ctypes would accept a mistyped field.
        slots = namespace.get("__slots__", ()) if namespace.get("_abstract") else ()
        return super().__new__(mcs, name, bases, {**namespace, "__slots__": slots})

    def __init__(cls: Any, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> None:
        super().__init__(name, bases, namespace)
        if namespace.get("_abstract"):
            return
        inherit(cls, "_internal")
        inherit(cls, "_outputs")
        own = _declared(cls)
        inherited = {member.name for member in cls._members}
        for field in inherited.intersection([*namespace, *(member.name for member in own)]):
            raise BadField(
                f"{name}.{field} is already a field of its base class; give its value when you "
                f"make one: {name}({field}=...)"
            )
        cls._members = (*cls._members, *own)
        cls._by_name = {member.name: member for member in cls._members}
        if not cls._members:
            raise BadType(
                f"{name} has no fields: annotate each, as in `x: float = 0`; a tag is a plain class"
            )
        cls._fields_ = [(member.stored, member.ctype) for member in own]
        for member in own:
            if member.field:
                member.field.slot = getattr(cls, member.stored)
                setattr(cls, member.name, member.field)
        cls._text_fields = {
            member.name: member.field.slot.__get__
            for member in cls._members
            if isinstance(member.field, Name)
        }
        cls._dtype = np.dtype(
            {
                "names": [member.name for member in cls._members],
                "formats": [np.dtype(member.ctype) for member in cls._members],
                "offsets": [getattr(cls, member.stored).offset for member in cls._members],
                "itemsize": ctypes.sizeof(cls),
            }
        )
        if "__init__" not in namespace:
            # A game's own type is compiled now, so that a mistake in it is reported where it is.
            cls.__init__ = _LazyConstructor(cls) if is_built_in(cls) else _constructor(cls)
        positional = (member.name for member in cls._members if not member.keyword_only)
        cls.__match_args__ = tuple(public(cls, positional))  # type: ignore[misc]
        cls._ended = type(cls)(
            name,
            (cls,),
            {
                "_abstract": True,
                "__getattribute__": lambda self, key: (
                    type(self) if key == "__class__" else _ended(self)
                ),
                "__setattr__": _ended,
                "__copy__": _ended,
                "__repr__": lambda self: f"<removed {name}>",
            },
        )


@dataclass_transform()
class Packed(_Structure, metaclass=_PackedType):
    """The base of a component that is stored in columns: `class Heat(Packed): degrees: float = 0`.

    Fields are `float`, `int`, `bool` or `str`, declared as in a dataclass. A live one raises once
    its entity is gone.
    """

    __slots__ = ("_texts",)  # holds a component's interned texts, unless its column does

    _abstract: ClassVar[bool] = True
    _members: ClassVar[tuple[Member, ...]] = ()
    _by_name: ClassVar[dict[str, Member]]
    _internal: ClassVar[tuple[str, ...]] = ()
    """Fields that are the engine's working memory: saved, but not promised, shown or replayed."""
    _outputs: ClassVar[tuple[str, ...]] = ()
    """Fields that the engine sets for a game to read, which the constructor does not take."""
    _text_fields: ClassVar[dict[str, Callable[[Any], int]]] = {}
    """For each field of text, what reads its code from a component."""
    _dtype: ClassVar[np.dtype[Any]]
    _ended: ClassVar[type]
    """The class that a live component takes on when its row is no longer its own."""

    def _values(self) -> dict[str, Any]:
        return {member.name: getattr(self, member.name) for member in self._members}

    def _hold_texts(self) -> None:
        _keep_texts(self, [hold(read(self)) for read in self._text_fields.values()])

    def __repr__(self) -> str:
        values = self._values()
        for member in self._members:
            if member.name in self._outputs and values[member.name] == member.default:
                del values[member.name]  # so that a new one's repr would make it again
        fields = ", ".join(f"{name}={values[name]!r}" for name in public(self, values))
        return f"{type(self).__name__}({fields})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Packed) or type(other) is not type(self):
            return NotImplemented
        return self._values() == other._values()

    def __copy__(self) -> Self:
        twin: Self = type(self).from_buffer_copy(self)  # type: ignore[attr-defined]
        if self._text_fields:
            twin._hold_texts()
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (type(self), self._values())


_keep_texts = vars(Packed)["_texts"].__set__


def _rebuild(cls: type[Packed], values: dict[str, Any]) -> Packed:
    component = cls.__new__(cls)
    for name, value in values.items():
        setattr(component, name, value)
    return component


class Checked(Packed):
    """A packed component that explains a wrong write. That triples its cost, so not `Position`."""

    _abstract: ClassVar[bool] = True

    if not TYPE_CHECKING:  # or a type checker would accept any attribute

        def __getattr__(self, name):
            hint = field_hint(type(self), name, (member.name for member in self._members))
            raise BadField(f"{type(self).__name__} has no field {name!r}{hint}")

        def __setattr__(self, name, value):
            try:
                _Structure.__setattr__(self, name, value)
            except AttributeError:
                check_writable(type(self), name)
                self.__getattr__(name)


def end(component: Packed) -> None:
    """Make a live component raise from now on, at no cost to those still live."""
    component.__class__ = component._ended
