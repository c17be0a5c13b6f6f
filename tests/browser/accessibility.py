"""All of axe's rules, at every level of impact, for a page or for the dialog that is open on it."""

from tests.support.processes import ROOT, missing

_AXE = ROOT / ".ci/js/node_modules/axe-core/axe.min.js"
_RUN = """async () => {
    for (const animation of document.getAnimations()) if (animation.animationName === "appear") animation.finish();
    const scope = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
    const {violations} = await axe.run(scope, {iframes: false, preload: false, resultTypes: ["violations"]});
    return violations.map(({id, nodes}) => `${id}: ${nodes[0].html.slice(0, 160)}`);
}"""


def violations(page):
    if not _AXE.exists():
        missing("axe-core, which `make test` installs with npm,")
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE.read_text() + ";0")
    return page.evaluate(_RUN)
