"""The check on old browsers finds what they lack, and nothing that they have."""

import re
import subprocess

from tests.support.processes import ROOT, missing, program

SCRIPTS = [
    "AbortSignal.timeout(1);",
    "Object.hasOwn(a, 'b');",
    "a.b().at(-1);",
    "a.findLast(b);",
    "a.toSorted();",
    "structuredClone(a);",
    "reportError(a);",
    "crypto.randomUUID();",
    "a.showModal();",
    "a.requestSubmit();",
    "a.submitter.remove();",
    "a.inert = true;",
    "navigator.wakeLock.request();",
    "new BroadcastChannel('a');",
    "requestIdleCallback(a);",
    "await a;",
    "/(?<=a)b/.test(c);",
    "class A { static {} }",
    "new Error('a', { cause: b });",
    "a.querySelector('p:has(b)');",
]
DECLARATIONS = [
    "height: 100dvh",
    "width: 5cqw",
    "container-type: size",
    "aspect-ratio: 2",
    "color: color-mix(in srgb, red, blue)",
    "translate: 1px",
    "overflow-x: clip",
    "overflow-wrap: anywhere",
    "justify-content: end",
    "user-select: none",
    "grid-template-columns: subgrid",
    "b { color: red }",
]
STYLES = [
    *(f"a {{ {declaration} }}" for declaration in DECLARATIONS),
    *(f"{selector} {{ color: red }}" for selector in ("a:has(b)", ":is(a, b)", ":where(a)", "a:not(.b, .c)")),
    *(f"{rule} {{ a {{ color: red }} }}" for rule in ("@media (width < 3px)", "@container (width: 3px)", "@layer a")),
]
FINE_SCRIPTS = ["a.at < b.at;", "navigator.wakeLock?.request();", "a ??= b?.c;", "class B { #a = 1; #b() {} }"]
FINE_STYLES = ["a { inset: 0; gap: min(1em, 2vw) }", "a { -webkit-user-select: none; user-select: none }"]


def test_the_check_finds_each_known_offender_and_no_other_line(tmp_path):
    if not (ROOT / ".ci/js/node_modules/eslint").exists():
        missing("ESLint, which `make test` installs with npm,")
    files = {"a.js": SCRIPTS + FINE_SCRIPTS, "a.css": STYLES + FINE_STYLES, "loading.js": ["const a = 1;"]}
    for name, lines in files.items():
        (tmp_path / name).write_text("\n".join(lines))
    command = [program("node"), ROOT / ".ci/js/compat/check.mjs", tmp_path]
    result = subprocess.run(command, capture_output=True, text=True, timeout=240)
    found = {files[name][int(line) - 1] for name, line in re.findall(r"^(\S+):(\d+):", result.stdout, re.MULTILINE)}
    assert (result.returncode, result.stderr) == (1, "")
    assert found == {*SCRIPTS, *STYLES, "const a = 1;"}
