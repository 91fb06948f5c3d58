"""Custom properties, and the classes of a `.tiled-project` that give them defaults and types."""

from pathlib import Path
from typing import Any

from tickwork.content.folder import projects_of
from tickwork.content.formats.model import Properties, Reference
from tickwork.content.formats.tiled.markup import Node
from tickwork.content.formats.tiled.values import colour, flag, words
from tickwork.content.names import composed
from tickwork.content.source import Source, path_from

PROPERTY_BYTES = 64
"""What a property counts for against the limit on unpacked size, wherever it is inherited."""


def class_of(node: Node) -> str:
    """An object's or a tile's class, which is its "type" in all but Tiled 1.9."""
    return composed(words(node, "type") or words(node, "class"))


class PropertyReader:
    """Reads the properties of one map, and of the files that it refers to."""

    def __init__(self, path: Path, source: Source) -> None:
        self._source = source
        self._classes: dict[str, tuple[Path, dict[str, Node]]] = {}
        """Each class's project file, and its members by name."""
        self._defaults: dict[str, tuple[Properties, int]] = {}
        """With how many values they hold, however nested."""
        self._count = 0
        for project in projects_of(path):
            with source.reading(project) as data:
                for each in source.json(data).get("propertyTypes") or ():
                    if each.get("type") == "class":
                        members = {words(m, "name"): m for m in each.get("members") or ()}
                        self._classes.setdefault(composed(words(each, "name")), (project, members))

    def defaults(self, name: str) -> Properties:
        """The members of a class, which are none if the project lacks it."""
        if (name := composed(name)) not in self._classes:
            return {}
        if name in self._defaults:
            self._claim(self._defaults[name][1])
        else:
            self._defaults[name], before = ({}, 0), self._count  # as Tiled cuts a circle
            project, members = self._classes[name]
            with self._source.at(f"class {name!r} of {project.name}"):
                found = self.read({"properties": list(members.values())}, project.parent)
            self._defaults[name] = found, self._count - before
        return self._defaults[name][0]

    def read(self, node: Node, folder: Path, base: Properties | None = None) -> dict[str, Any]:
        """A node's properties, over those of a `base`. Any file is named from `folder`."""
        listed = node.get("properties") or []
        if isinstance(listed, dict):  # JSON before 1.2
            types = node.get("propertytypes") or {}
            listed = [{"name": k, "value": v, "type": types.get(k)} for k, v in listed.items()]
        self._claim(len(listed) + len(base or ()))
        found = dict(base or {})
        for each in listed:
            with self._source.at(f"property {each['name']!r}"):
                name = words(each, "name")
                found[name] = self._value(each, folder, found.get(name))
        return found

    def _claim(self, count: int) -> None:
        self._count += count
        self._source.claim(size=count * PROPERTY_BYTES)

    def _value(self, node: Node, folder: Path, inherited: Any = None) -> Any:
        value = node.get("value")
        match node.get("type"):
            case "int":
                return int(float(value) if isinstance(value, str) and "." in value else value or 0)
            case "float":
                return float(value or 0)
            case "bool":
                return flag(node, "value")
            case "color":
                return colour(node, "value")
            case "file":
                return path_from(folder, name) if (name := words(node, "value")) else None
            case "object":
                return Reference(target) if (target := int(value or 0)) else None
        if isinstance(value, dict) or node.get("type") == "class":
            return self._instance(node, folder, inherited)
        if isinstance(value, list):  # in JSON, the items of a list have types
            items = (v if isinstance(v, dict) and "value" in v else {"value": v} for v in value)
            with self._source.at(""):
                return [self._value(item, folder) for item in items]
        return value

    def _instance(self, node: Node, folder: Path, inherited: Any) -> dict[str, Any]:
        """A value of a class. Tiled saves only the members that were changed."""
        name = composed(words(node, "propertytype") or words(node, "propertyType"))
        members = node.get("members")
        if members is None:  # in JSON, only the project has the members' types
            declared = self._classes[name][1] if name in self._classes else {}
            given = (node.get("value") or {}).items()
            members = [{**declared.get(key, {}), "name": key, "value": v} for key, v in given]
        base = {**self.defaults(name), **(inherited if isinstance(inherited, dict) else {})}
        return self.read({"properties": members}, folder, base)
