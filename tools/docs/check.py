#!/usr/bin/env python3
"""Checks the links and the shell sessions of every Markdown page, with `binfloat` on PATH.

docs/contributing/testing.md says how to write an example.
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DOCTESTS = ROOT / "tools/docs/src/lib.rs"
BLOCK = re.compile(
    r"^(?:<!-- file: (?P<file>\S+) -->\n)?(?P<indent> *)```(?P<language>.*)\n"
    r"(?P<body>(?:.*\n)*?)(?P=indent)```$",
    re.MULTILINE,
)


def anchors(page: Path) -> set[str]:
    """The names that GitHub gives to the headings of a page."""
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page: Path) -> Iterator[str]:
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text()))
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"the link {link} leads nowhere"


def untested_rust(page: Path) -> Iterator[str]:
    has_rust = any(block["language"] == "rust" for block in BLOCK.finditer(page.read_text()))
    if has_rust and f'"../../../{page.relative_to(ROOT)}"' not in DOCTESTS.read_text():
        yield f"its Rust examples do not run: add it to {DOCTESTS.relative_to(ROOT)}"


def matches(shown: str, actual: str) -> bool:
    """A line of `...` stands for any lines, and `[..]` for any text within a line."""
    pattern = "".join(
        r"(?:.*\n)*" if line == "..." else ".*".join(map(re.escape, line.split("[..]"))) + "\n"
        for line in shown.splitlines()
    )
    return re.fullmatch(pattern, actual) is not None


def wrong_sessions(page: Path) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        for block in BLOCK.finditer(page.read_text()):
            if block["file"]:
                Path(folder, block["file"]).write_text(block["body"])
            elif block["language"] == "console":
                yield from wrong_commands(block["body"], folder)


def wrong_commands(session: str, folder: str) -> Iterator[str]:
    steps = [step.split("\n", 1) for step in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]]
    if not steps:
        yield "a console block has no line that starts with `$ `"
    status = 0
    for index, (command, shown) in enumerate(steps):
        # The subshell hands the last command's status on to `$?`.
        script = ["bash", "-o", "pipefail", "-c", f"(exit {status}); {command}"]
        run = subprocess.run(script, cwd=folder, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
        status = run.returncode
        shows_status = index + 1 < len(steps) and steps[index + 1][0] == "echo $?"
        if not matches(shown, run.stdout) or (status != 0 and not shows_status):
            yield f"`{command}` exits with {status} and prints\n{run.stdout}but the page shows\n{shown}"


def main() -> int:
    names = subprocess.check_output(["git", "ls-files", "*.md"], cwd=ROOT, text=True).splitlines()
    faults = [
        f"{name}: {fault}"
        for name in names
        for check in (broken_links, untested_rust, wrong_sessions)
        for fault in check(ROOT / name)
    ]
    print(*faults, f"{len(names)} pages, {len(faults)} faults", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
