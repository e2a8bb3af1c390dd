"""XML as a small tree that knows its line numbers."""

from dataclasses import dataclass, field
from xml.sax import ContentHandler, SAXParseException
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import create_parser

from eleval.files.source import Source
from eleval.problems import InputError

MAX_DEPTH = 100


@dataclass(slots=True)
class Element:
    tag: str
    source: str
    line: int
    attributes: dict[str, str]
    children: list["Element"] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)

    def all(self, tag: str) -> list["Element"]:
        return [child for child in self.children if child.tag == tag]

    def value(self, name: str) -> str:
        """The attribute, or the stripped text of the child, of this name."""
        for child in self.children:
            if child.tag == name:
                return "".join(child.pieces).strip()
        if name not in self.attributes:
            raise InputError(f"<{self.tag}> has no {name}; add it", self.source, self.line)
        return self.attributes[name]


def read_xml(source: Source) -> Element:
    parser = create_parser()
    document = Element("", source.name, 0, {})
    open_elements = [document]

    class Builder(ContentHandler):
        def startElement(self, name: str, attrs: AttributesImpl) -> None:  # noqa: N802
            element = Element(name, source.name, parser.getLineNumber(), dict(attrs.items()))
            if len(open_elements) > MAX_DEPTH:
                cause = f"the XML is nested more than {MAX_DEPTH} deep; flatten it"
                raise InputError(cause, source.name, element.line)
            open_elements[-1].children.append(element)
            open_elements.append(element)

        def endElement(self, name: str) -> None:  # noqa: N802
            open_elements.pop()

        def characters(self, content: str) -> None:
            open_elements[-1].pieces.append(content)

    parser.setContentHandler(Builder())
    content = source.whole()
    try:
        parser.feed(content)
        parser.close()
    except SAXParseException as error:
        cause = f"broken XML ({error.getMessage()}); check that the file is whole and UTF-8"
        raise InputError(cause, source.name, error.getLineNumber() or 0) from None
    except DefusedXmlException:
        cause = "XML that declares entities is refused; write the characters themselves"
        raise InputError(cause, source.name, parser.getLineNumber()) from None
    except (LookupError, UnicodeError) as error:
        raise InputError(f"{error}; save the file as UTF-8", source.name, 1) from None
    return document.children[0]
