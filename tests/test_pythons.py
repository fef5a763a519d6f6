"""What differs between the Pythons that we name, checked on whichever runs the tests."""

import ast
import re

from reading import ROOT


def test_no_annotation_names_a_field_of_its_own_class():
    """From 3.14 on, annotations are read late, when such a name would find the field itself."""
    clashes = []
    for path in ROOT.glob("pnp/**/*.py"):
        for kind in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(kind, ast.ClassDef):
                fields = [line for line in kind.body if isinstance(line, ast.AnnAssign)]
                own = {field.target.id for field in fields}
                own |= {line.name for line in kind.body if isinstance(line, ast.FunctionDef)}
                nodes = [node for field in fields for node in ast.walk(field.annotation)]
                used = {node.id for node in nodes if isinstance(node, ast.Name)}
                clashes += [f"{path.name}: {kind.name}.{name}" for name in own & used]
    assert clashes == []


def test_ci_installs_on_every_python_that_the_readme_names():
    oldest, newest = re.search(
        r"Python 3\.(\d+) to 3\.(\d+)", (ROOT / "README.md").read_text("utf-8")
    ).groups()
    listed = re.search(r"pythons=\((.*)\)", (ROOT / ".ci/run").read_text("utf-8"))[1].split()
    assert listed == [f"3.{minor}" for minor in range(int(oldest), int(newest) + 1)]
