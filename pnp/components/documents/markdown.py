"""Reads woven Markdown into parts. Whatever the parser would drop in silence is reported."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token

from pnp.components.documents import parts
from pnp.components.documents.finishes import Finishing, with_finishes
from pnp.components.documents.parts import Figure, Part, Words
from pnp.components.documents.weave import SLOT, Woven, filled, unslotted
from pnp.components.documents.wording import author_words, cell_words, tied
from pnp.diagnostics import Place, counted, suggest
from pnp.draw.studio import Studio
from pnp.draw.text.markup import Span
from pnp.draw.text.style import Align
from pnp.model.language import ENGLISH
from pnp.model.wording import written
from pnp.resources import TEMPLATES, shown

CALLOUTS = ("example", "note", "warning", "ruling")

_DEEPEST = 20
"""Levels of the parser: one for a quotation, and two for a list and its item."""
_ALERT = re.compile(r"\[!(\w+)\][ \t]*")
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_TAG = re.compile(r"<(/?)(b|i|br) ?/?>", re.IGNORECASE)
_LANGUAGE = re.compile(r"\s*[a-z0-9+#-]*\s*")
_ICON_SLOT = re.compile(f":{SLOT.pattern}:")
_ALIGNS: dict[object, Align] = {"text-align:center": "centre", "text-align:right": "right"}


@cache
def _parser(language: str) -> MarkdownIt:
    # A reference definition prints nothing, so a line such as "[Note]: shuffle" would vanish.
    parser = MarkdownIt("commonmark", {"typographer": True, "maxNesting": 2 * _DEEPEST})
    if language != ENGLISH:
        from pnp.draw.text.language import quotes_of

        parser.options["quotes"] = quotes_of(language)
    return parser.enable(["table", "smartquotes", "strikethrough"]).disable(["reference", "html_block"])


def _uncommented(markdown: str) -> str:
    """Drops the comments that start a line and span several, keeping the count of lines."""
    pattern = r"^<!--(?:(?!<!--|-->).)*-->[ \t]*$"
    return re.sub(pattern, lambda found: "\n" * found[0].count("\n"), markdown, flags=re.DOTALL | re.MULTILINE)


class _Reader:
    def __init__(self, studio: Studio, woven: Woven, file: str) -> None:
        self.studio, self.woven, self.file = studio, woven, file
        self.source = woven.markdown.split("\n")
        # pnp's own documents are in English, or have their translation's quotation marks already.
        language = ENGLISH if file.startswith(shown(TEMPLATES)) else studio.game.language
        self.tokens = iter(_parser(language).parse(_uncommented(woven.markdown)))

    def place(self, token: Token) -> Place:
        return Place(self.file, self.woven.lines[token.map[0]] if token.map else None)

    def inside(self) -> Iterator[Token]:
        """The tokens that open things, up to the end of the container that is open."""
        for token in self.tokens:
            if token.nesting < 0:
                return
            yield token

    def inline(self) -> list[Token]:
        return [child for token in self.inside() for child in token.children or ()]

    def blocks(self) -> list[Part]:
        return [part for token in self.inside() for part in self.part(token)]

    def part(self, token: Token) -> Sequence[Part]:
        place = self.place(token)
        if token.level >= _DEEPEST and token.tag in ("ul", "ol", "blockquote"):
            message = "this nests deeper than the limit of 10 lists or 20 quotations"
            self.studio.report.error("limit", message, place, "flatten them")
        match token.type:
            case "heading_open":
                return [parts.Heading(int(token.tag[1]), self.words(self.inline(), place))]
            case "paragraph_open":
                return self.paragraph(self.inline(), place)
            case "bullet_list_open" | "ordered_list_open":
                start = int(token.attrs.get("start", 1)) if token.tag == "ol" else None
                return [parts.ItemList([self.blocks() for _ in self.inside()], start, place)]
            case "blockquote_open":
                return [self.callout(place)]
            case "table_open":
                return [self.table()]
            case "hr":
                return [parts.Rule()]
        return [self.code(token, place)]

    def code(self, token: Token, place: Place) -> parts.CodeBlock:
        # What follows a fence is printed, unless it is just the name of a language.
        text = token.content if _LANGUAGE.fullmatch(token.info) else f"{token.info}\n{token.content}"
        if any(isinstance(piece, Figure) for piece, _ in unslotted(text, self.woven.slots)):
            message = "a figure cannot stand in a block of literal text"
            self.studio.report.error("bad-markdown", message, place, "take away its indent, or the ``` above it")
        text = filled(text, self.woven.slots).rstrip("\n").expandtabs(4)
        indented = re.sub(r"(?m)^ +| {2,}", lambda spaces: "\u00a0" * len(spaces[0]), text)
        return parts.CodeBlock(Words((Span(indented),), place))

    def callout(self, place: Place) -> parts.Callout:
        kind, title = "quote", Words((), place)
        body: list[Part] = []
        for index, token in enumerate(self.inside()):
            if index or token.type != "paragraph_open":
                body += self.part(token)
                continue
            children = self.inline()
            if children and children[0].type == "text" and (alert := _ALERT.match(children[0].content)):
                kind = alert[1].lower()
                if kind not in CALLOUTS:
                    hint = suggest(kind, [name.upper() for name in CALLOUTS])
                    self.studio.report.error("bad-markdown", f'no call-out is called "{alert[1]}"', place, hint)
                children[0].content = children[0].content[alert.end() :]
                end = next((n for n, child in enumerate(children) if child.type.endswith("break")), len(children))
                title, children = self.words(children[:end], place), children[end + 1 :]
            body += self.paragraph(children, place)
        return parts.Callout(kind, title, body)

    def table(self) -> parts.TextTable:
        rows: list[list[Words]] = []
        aligns: list[Align] = []
        for _ in self.inside():
            for row in self.inside():
                place, cells = self.place(row), []
                for cell in self.inside():
                    cells.append(self.words(self.inline(), place))
                    if not rows:
                        aligns.append(_ALIGNS.get(cell.attrs.get("style"), "start"))
                rows.append(cells)
                typed = escapedSplit(self.source[row.map[0] if row.map else 0].lstrip("> \t").removeprefix("|"))
                if any(extra.strip() for extra in typed[len(cells) :]):
                    self.studio.report.error(
                        "bad-markdown",
                        f"this row has more cells than the {counted(len(cells), 'column')} of its table",
                        place,
                        "write \\| for a bar in a cell, and end a row that closes with a tag with +%}",
                    )
        return parts.TextTable(rows, aligns)

    def paragraph(self, children: Sequence[Token], place: Place) -> list[Part]:
        """Its text, split wherever a figure or an image stands in it."""
        found: list[Part] = []
        for is_text, run in groupby(self.pieces(children, place), lambda piece: isinstance(piece, Span)):
            pieces = list(run)
            spans = tied([piece for piece in pieces if isinstance(piece, Span)])
            if not is_text:
                found += [piece for piece in pieces if not isinstance(piece, Span)]
            elif any(span.icon or span.text.strip() for span in spans):
                found.append(parts.Paragraph(Words(spans, place)))
        return found

    def words(self, children: Sequence[Token], place: Place) -> Words:
        pieces = list(self.pieces(children, place))
        spans = tied([piece for piece in pieces if isinstance(piece, Span)])
        if len(spans) < len(pieces):
            message = "a figure or an image cannot stand in a heading, a title or a table"
            self.studio.report.error("bad-markdown", message, place, "give it a paragraph of its own")
        return Words(spans, place)

    def pieces(self, children: Sequence[Token], place: Place) -> Iterator[Span | Part]:
        look = Span("")
        for piece in self.unfinished(with_finishes(children), place):
            if isinstance(piece, Finishing):
                look = piece.look
            elif isinstance(piece, Span) and any(look):
                underline, strike = piece.underline or look.underline, piece.strike or look.strike
                yield piece._replace(underline=underline, strike=strike, colour=piece.colour or look.colour)
            else:
                yield piece

    def unfinished(self, children: Iterable[Token | Finishing], place: Place) -> Iterator[Span | Part | Finishing]:
        slots = self.woven.slots
        depth = {"b": 0, "i": 0}
        address, label = "", ""
        for child in children:
            if isinstance(child, Finishing):
                yield child
                continue
            bold, italic = depth["b"] > 0, depth["i"] > 0
            tag = _TAG.fullmatch(child.content) if child.type == "html_inline" else None
            label += child.content
            if child.tag in ("strong", "em"):
                depth["b" if child.tag == "strong" else "i"] += child.nesting
            elif child.type == "hardbreak" or (tag and tag[2].lower() == "br"):
                yield Span("\n")
            elif tag:
                depth[tag[2].lower()] += -1 if tag[1] else 1
            elif child.type == "softbreak":
                yield Span(" ", bold, italic)
            elif child.type == "code_inline":
                yield Span(filled(child.content, slots), True, italic)
            elif child.type == "image":
                name = filled(unquote(str(child.attrs["src"])), slots, written)
                yield parts.ImageFile(name, self.words(child.children or (), place))
            elif child.type == "link_open":
                address, label = unquote(str(child.attrs["href"])), ""
            elif child.type == "link_close":
                if address.removeprefix("mailto:") != label and address[:1] not in ("", "#"):
                    yield Span(f" ({filled(address, slots)})", bold, italic)
            elif not (child.type == "html_inline" and _COMMENT.fullmatch(child.content)):
                yield from self.text(child.content, bold, italic, place)

    def text(self, text: str, bold: bool, italic: bool, place: Place) -> Iterator[Span | Part]:
        def named(found: re.Match[str]) -> str:
            name = filled(found[0], self.woven.slots, written)
            return name if name[1:-1] in self.studio.icons else found[0]

        for piece, is_value in unslotted(_ICON_SLOT.sub(named, text), self.woven.slots):
            if isinstance(piece, Figure):
                yield parts.Placed(piece, place)
                continue
            for span in (cell_words if is_value else author_words)(self.studio, piece, place).spans:
                yield span._replace(bold=span.bold or bold, italic=span.italic or italic)


def read_markdown(studio: Studio, woven: Woven, file: str) -> list[Part]:
    return _Reader(studio, woven, file).blocks()
