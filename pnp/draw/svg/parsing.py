"""The bytes of an SVG file, as a tree."""

import hashlib
import re
import zlib
from contextlib import suppress

from lxml import etree

from pnp.draw.svg.tree import NAMESPACE, Node, OverLimit
from pnp.units import parse_length

MAX_BYTES = 20_000_000
MAX_ELEMENTS = 200_000
MAX_DEPTH = 100
TOO_MANY = f"draws more than the limit of {MAX_ELEMENTS:,} elements"
TOO_DEEP = f"nests its elements past the limit of {MAX_DEPTH} deep, or draws one inside itself"

_XLINK = "http://www.w3.org/1999/xlink"
SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_XML = re.compile(rb"(\xef\xbb\xbf)?\s*<|\xff\xfe|\xfe\xff|\x1f\x8b")


def may_be_svg(data: bytes) -> bool:
    """Whether it starts as XML or gzip does, and so as no picture of pixels does."""
    return bool(_XML.match(data))


def parse(data: bytes) -> tuple[Node, str]:
    """The tree, with no namespaces, and the file's digest. Raises OverLimit, ValueError or SyntaxError."""
    source = _xml(_unzipped(data) if data.startswith(b"\x1f\x8b") else data)
    if etree.QName(source).localname != "svg":
        raise ValueError("it is XML but not SVG")
    if source.xpath("count(//*)") > MAX_ELEMENTS:
        raise OverLimit(TOO_MANY)
    root = etree.Element("svg")
    _copy(source, root, {None, NAMESPACE, etree.QName(source).namespace}, 0)
    return root, _digest(source)


def _unzipped(data: bytes) -> bytes:
    try:
        data = zlib.decompressobj(31).decompress(data, MAX_BYTES + 1)
    except zlib.error:
        raise ValueError("its compression is damaged") from None
    if len(data) > MAX_BYTES:
        raise OverLimit(f"unpacks to over the limit of {MAX_BYTES // 1_000_000} MB for SVG art")
    return data


def _xml(data: bytes) -> Node:
    """A file that will not parse gets one more try, mended of what copying it out of a web page does to it."""
    parser = etree.XMLParser(
        resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True, huge_tree=True
    )
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        if "amplification" in error.msg:
            raise OverLimit("has entities that swell past the limit of the XML parser") from None
        try:
            text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
        text = re.sub(r"\A<\?xml[^>]*>", "", text.strip().rstrip("\0"))
        if "xmlns:xlink" not in text:
            text = text.replace("<svg", f'<svg xmlns:xlink="{_XLINK}"', 1)
        # Old editors name their own namespaces with what is no address, and browsers let them.
        text = re.sub(r'(xmlns:[\w.-]{1,40}=)"[^"]{0,200}[ \\][^"]{0,200}"', r'\1"urn:unknown"', text)
        with suppress(etree.XMLSyntaxError):
            return etree.fromstring(text.encode(), parser)
        raise ValueError(error.msg) from None


def _copy(source: Node, copy: Node, namespaces: set[str | None], depth: int) -> None:
    """An editor's own element stays as an empty one, since selectors count it among its siblings."""
    if depth > MAX_DEPTH:
        raise OverLimit(TOO_DEEP)
    for name, value in source.items():
        # resvg would take a bare `space` for xml:space, and a browser does not.
        if name == SPACE or (name[0] != "{" and ":" not in name and name != "space"):
            copy.set(name, value)
    if "href" not in copy.attrib and (link := source.get(f"{{{_XLINK}}}href")):
        copy.set("href", link)
    copy.text = source.text
    for child in source.iterchildren("*"):
        name = etree.QName(child)
        inner = etree.SubElement(copy, name.localname if name.namespace in namespaces else "metadata")
        inner.tail = child.tail
        if inner.tag in ("foreignObject", "flowRoot"):
            inner.attrib.update({key: value for key, value in child.items() if key[0] != "{"})
            inner.text = "".join(child.itertext()) + "?" * (child.find(".//{*}img") is not None)
        elif inner.tag != "metadata":
            _copy(child, inner, namespaces, depth + 1)


def _digest(source: Node) -> str:
    """Stored manifests hold this, so every step must stay as it is. Comments and scripts do not count."""
    with suppress(ValueError):
        if source.get("viewBox"):
            _, _, width, height = (float(part) for part in re.split(r"[\s,]+", source.get("viewBox").strip()))
        else:
            width, height = (_pixels(source.get(key, "")) for key in ("width", "height"))
            source.set("viewBox", f"0 0 {width} {height}")
        source.set("width", str(width))
        source.set("height", str(height))
    etree.strip_elements(source, "{*}script")
    return hashlib.sha256(etree.tostring(source)).hexdigest()


def _pixels(length: str) -> float:
    try:
        return float(length.removesuffix("px"))
    except ValueError:
        return parse_length(length) / parse_length("1in") * 96
