import gzip

import pytest

from tests.drawings import svg

WHOLE = '<rect width="100" height="100" {}/>'
LONG = "M0 0" + "l1 1-1 0" * 5000
DEEP = "<g>" * 40 + '<rect width="9" height="9"/>' + "</g>" * 40


def filtered(primitives, times=1):
    return f'<filter id="f">{primitives}</filter>' + WHOLE.format('filter="url(#f)"') * times


def doubling(element, reference, levels=30):
    """Each level draws the one before it twice."""
    twice = (WHOLE.format(reference.format(f"url(#a{n})")) * 2 for n in range(levels))
    return "".join(element.format(f"a{n + 1}", body) for n, body in enumerate(twice)) + WHOLE.format(
        reference.format(f"url(#a{levels})")
    )


STALLS = {
    "deep selector": "<style>a " + "g " * 12 + "rect{fill:red}</style>" + DEEP,
    "deep selector in :is": "<style>:is(a " + "g " * 12 + "rect){fill:red}</style>" + DEEP,
    "nested :has": "<style>" + "g:has(" * 12 + "a" + ")" * 12 + "{fill:red}</style>" + DEEP,
    "long selector": "<style>" + "g " * 500 + "{fill:red}</style>" + DEEP,
    "siblings": "<style>a~g~g~g~g~g~g{fill:red}</style>" + "<g/>" * 200,
    "long path, often": f'<path id="a" d="{LONG}"/>' + '<use href="#a"/>' * 3000,
    "use of itself": '<g id="a"><use href="#a"/></g>',
    "uses of uses": '<g id="a0"/>'
    + "".join(f'<g id="a{n + 1}"><use href="#a{n}"/><use href="#a{n}"/></g>' for n in range(30)),
    "nesting": "<g>" * 150 + "</g>" * 150,
    "masks of masks": doubling('<mask id="{}">{}</mask>', 'mask="{}"'),
    "clips of clips": doubling('<clipPath id="{}">{}</clipPath>', 'clip-path="{}"'),
    "patterns of patterns": doubling('<pattern id="{}" width="1" height="1">{}</pattern>', 'fill="{}"'),
    "huge tile": f'<pattern id="p" width="900" height="900">{WHOLE.format("")}</pattern>'
    + WHOLE.format('fill="url(#p)"'),
    "markers": f'<marker id="m"><path d="{LONG}"/></marker><path d="{LONG}" marker-mid="url(#m)"/>',
    "dashes": WHOLE.format('stroke="red" stroke-dasharray="0.0005"'),
    "many blurs": filtered('<feGaussianBlur stdDeviation="50"/>', 300),
    "many css blurs": WHOLE.format(f'style="filter:{"blur(9px) " * 500}"'),
    "huge blur": filtered('<feGaussianBlur stdDeviation="1e9"/>'),
    "morphology": filtered('<feMorphology radius="40"/>'),
    "octaves": filtered('<feTurbulence baseFrequency=".1" numOctaves="9999"/>'),
    "large layers": '<g opacity=".9">' * 30 + '<circle r="900"/>' + "</g>" * 30,
    "long text": f"<text>{'word ' * 20_000}</text>",
    "text on a vast path": '<path id="p" d="M9e8 0 0 0"/><text><textPath href="#p">Far</textPath></text>',
    "holds itself": '<image width="9" height="9" href="a.svg"/>',
}


@pytest.mark.parametrize("name", STALLS)
def test_a_small_drawing_that_would_stall_is_refused(read, name):
    art, (found,) = read(svg(STALLS[name]))
    assert (art, found.code) == (None, "limit")
    assert "a.svg" in found.message


def test_a_file_that_swells_is_refused(read):
    assert read(gzip.compress(svg(" " * 21_000_000).encode(), 1), "a.svgz")[1][0].code == "limit"
    entities = '<!ENTITY a0 "ha">' + "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(10))
    assert read(f"<!DOCTYPE svg [{entities}]>" + svg("<title>&a10;</title>"))[1][0].code == "limit"


@pytest.mark.parametrize(
    "body",
    [
        "<style>g g g rect{fill:red}</style>" + DEEP,
        '<rect x="-1e6" y="-1e6" width="2e6" height="2e6"/>' + WHOLE.format('opacity=".5"') * 500,
        filtered('<feTurbulence baseFrequency=".1" numOctaves="5"/><feGaussianBlur stdDeviation="30"/>', 5),
        '<filter id="f"><feGaussianBlur stdDeviation="1"/></filter>' + '<circle r="2" filter="url(#f)"/>' * 1000,
        f"<defs>{STALLS['uses of uses']}</defs>",
        '<g style="--a:var(--b)var(--b)var(--b);--b:var(--a)var(--a)var(--a);fill:var(--a)"/>',
    ],
    ids=range(6),
)
def test_a_busy_drawing_is_not(read, body):
    art, found = read(svg(body))
    assert art and not found
