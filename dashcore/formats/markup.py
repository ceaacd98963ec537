"""XML, parsed so that it can neither reach outside itself nor grow without bound."""

import re
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from dashcore.base import limits
from dashcore.base.errors import InputError

_PROLOGUE = r"\s*(?:<\?.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE[^>\[]*(?:\[.*?\])?\s*>\s*)*+"
_SHORT_NAME = re.compile(r'<!ENTITY\s+\w+\s+"[^"&%]{0,100}"\s*>')


def parse_xml(data: bytes, text: str) -> Element | None:
    """An SVG or InkML document, with no namespaces in its names. XML says itself how its `data` is encoded."""
    if not re.match(rf"{_PROLOGUE}<(?:[\w.-]+:)?(?:svg|ink)[\s>/]", text[:20_000], re.DOTALL):
        return None
    limits.check(text.count("<"), limits.XML_ELEMENTS, "tags", "Simplify it, or save it as a picture.")
    # Illustrator abbreviates its namespaces as entities, which is harmless while none refers to another.
    has_other_entities = text.count("<!ENTITY") > len(_SHORT_NAME.findall(text))
    try:
        document = ElementTree.fromstring(data.lstrip(), forbid_entities=has_other_entities)
    except ParseError as error:
        raise InputError(f"Its XML is broken at line {error.position[0]}. Export it again.") from error
    except (DefusedXmlException, ValueError, LookupError) as error:
        raise InputError("It uses XML entities, which are not read. Export it again as plain XML.") from error
    waiting = [(document, 1)]
    while waiting:
        element, depth = waiting.pop()
        limits.check(depth, limits.XML_DEPTH, "levels of nesting", "Ungroup its parts.")
        element.tag = _local(element.tag)
        element.attrib = {_local(name): value for name, value in element.attrib.items()}
        waiting += [(child, depth + 1) for child in element]
    return document


def _local(name: str) -> str:
    return name.rpartition("}")[2]
