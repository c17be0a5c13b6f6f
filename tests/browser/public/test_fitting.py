"""A line on a big screen shrinks until it fits, whatever its letters and however narrow its box."""

import pytest

CUT_OFF = """async (texts) => {
    const lines = texts.flatMap((text) => Array.from({length: 40}, (_, step) => {
        const line = Object.assign(document.createElement("p"), {className: "fit", textContent: text});
        Object.assign(line.style, {position: "absolute", width: `${150 + 7 * step}px`});
        line.style.setProperty("--size", "2.4em");
        return line;
    }));
    document.body.append(...lines);
    await document.fonts.ready;
    await new Promise(requestAnimationFrame);
    const cut = lines.filter((line) => line.scrollWidth > line.clientWidth + 1);
    return cut.map((line) => `${line.textContent} in ${line.clientWidth} px`);
}"""


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_small_type_fits_too(room, size):
    wall = room.wall(room.api.seated(2), size=size)
    texts = ["Maximiliana Wolfeschlegelsteinhausenbergerdorff-Montgomer 11", "il" * 30, "W" * 30, "1,111,111,111"]
    assert wall.evaluate(CUT_OFF, texts) == []
