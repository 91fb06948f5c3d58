"""Tiled's XML, in the shape of its JSON, so that one reader serves both."""

from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from tickwork.content.source import DEEPEST, ELEMENT_BYTES, Source, is_xml

Node = dict[str, Any]
"""Part of a file. From XML, its numbers and flags are still text."""

_LAYERS = {"layer": "tilelayer", **{tag: tag for tag in ("objectgroup", "imagelayer", "group")}}


def document(data: bytes, kind: str, source: Source) -> Node:
    """A "map", a "tileset" or a "template". Its content tells XML from JSON, not its name."""
    if not data:
        raise source.error("it is empty")
    if is_xml(data):
        root = _parsed(data, source)
        found, node = root.tag, _node(root)
    else:
        node = source.json(data)
        found = node.get("type", kind) if isinstance(node, dict) else "list or value"
    if found != kind:
        raise source.error(f"it should be a Tiled {kind}, not a {found!r}")
    return node


def _parsed(data: bytes, source: Source) -> Element:
    parser, builder = expat.ParserCreate(), TreeBuilder()
    tags = [""]

    def start(tag: str, attributes: dict[str, str]) -> None:
        if tag == "tile" and tags[-1] in ("data", "chunk"):
            builder.data(attributes.get("gid", "0") + ",")  # as CSV: elements would fill memory
        elif len(tags) > 2 * DEEPEST:
            raise source.error(f"line {parser.CurrentLineNumber}: it nests over {DEEPEST} deep")
        else:
            source.claim(size=ELEMENT_BYTES * (1 + attributes.get("points", "").count(",")))
            builder.start(tag, attributes)
        tags.append(tag)

    def end(tag: str) -> None:
        tags.pop()
        if tag != "tile" or tags[-1] not in ("data", "chunk"):
            builder.end(tag)

    def doctype(name: str, system: str | None, public: str | None, declares: bool) -> None:
        if declares:  # a few lines of entities can expand to gigabytes
            raise source.error(
                f"line {parser.CurrentLineNumber}: it declares XML entities, which Tiled never does"
            )

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.data, doctype
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        if not data[parser.ErrorByteIndex :][:1].isascii():
            source.text(data)  # which says so, if the cause is another encoding
        raise source.error(f"line {error.lineno}, column {error.offset + 1}: {cause}") from None
    return builder.close()


def _node(element: Element) -> Node:
    node: Node = dict(element.attrib)
    for child in element:
        match element.tag, child.tag:
            case _, "properties":
                node["properties"] = [_property(each) for each in child.findall("property")]
            case "map" | "group", tag if tag in _LAYERS:
                node.setdefault("layers", []).append(_node(child) | {"type": _LAYERS[tag]})
            case ("map", "tileset") | ("tileset", "tile") | ("objectgroup", "object"):
                node.setdefault(f"{child.tag}s", []).append(_node(child))
            case _, "tileset" | "object" | "objectgroup" | "tileoffset":
                node[child.tag] = _node(child)
            case _, "animation":
                node["animation"] = [frame.attrib for frame in child.findall("frame")]
            case _, "image":
                node["image"] = child.get("source", "")
                node["transparentcolor"] = child.get("trans")
                if (embedded := child.findtext("data")) and not node["image"]:
                    node["image"] = f"data:;base64,{embedded}"
            case _, "data":
                node |= {"encoding": "csv", **child.attrib, "data": child.text or ""}
                if chunks := child.findall("chunk"):
                    node["chunks"] = [{**each.attrib, "data": each.text or ""} for each in chunks]
            case _, "ellipse" | "point" | "capsule":
                node[child.tag] = True
            case _, "polygon" | "polyline":
                pairs = (pair.partition(",") for pair in child.get("points", "").split())
                node[child.tag] = [{"x": x, "y": y} for x, _, y in pairs]
            case _, "text":
                node["text"] = {**child.attrib, "text": child.text or ""}
    return node


def _property(element: Element) -> Node:
    node: Node = {"value": element.text or "", **element.attrib}
    if node.get("type") == "list":
        node["value"] = [_property(item) for item in element.findall("item")]
    elif node.get("type") == "class":
        node["members"] = [_property(each) for each in element.findall("properties/property")]
    return node
