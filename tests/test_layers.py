import re
from pathlib import Path

import markov_nlp

PACKAGE = Path(markov_nlp.__file__).parent
ARCHITECTURE = (Path(__file__).parents[1] / "docs" / "architecture.md").read_text(encoding="utf-8")


def test_each_part_imports_only_those_listed_before_it():
    table = ARCHITECTURE[: ARCHITECTURE.index("\n## ")]
    layers = re.findall(r"`(\w+)/?`", " ".join(re.findall(r"^\| (.*?) \|", table, re.MULTILINE)))
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        if not part.startswith("__"):
            source = path.read_text(encoding="utf-8")
            imported = set(re.findall(r"^\s*from markov_nlp(?:\.| import )(?!__)(\w+)", source, re.MULTILINE))
            assert imported <= set(layers[: layers.index(part) + 1]), path
