"""Finds text that a screen has cut off."""

CLIPPED = """() => [...document.querySelectorAll("body > * , body > * *")].filter((element) => {
    const box = element.getBoundingClientRect();
    if (!box.width || element.closest(".unseen")) return false;
    const frame = (element.closest("main") ?? document.body).getBoundingClientRect();
    const outside = box.left < -1 || box.right > innerWidth + 1
        || box.top < frame.top - 1 || box.bottom > frame.bottom + 1;
    const cut = element.matches(".fit, .name") && element.scrollWidth > element.clientWidth + 1;
    const holder = element.matches("p, bdi, small")
        && element.closest(".group, .pane, .seat, .line, .event, header, footer");
    const around = holder ? holder.getBoundingClientRect() : box;
    const spills = box.top < around.top - 1 || box.bottom > around.bottom + 1;
    return outside || cut || spills;
}).map((element) => element.outerHTML.slice(0, 120))"""
