"""The examples of docs/python.md and of the docstrings run and are true, and the stubs ship."""

import doctest
import re
from pathlib import Path

import fastqueens as q
import matplotlib.pyplot as plt
import pytest

PAGE = Path(__file__).parents[2] / "docs" / "python.md"


# A glyph that the font lacks is only a warning.
@pytest.mark.filterwarnings("error")
def test_the_tutorial_prints_its_comments_and_plots(capsys, caplog, monkeypatch, tmp_path):
    [code] = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    plt.switch_backend("agg")
    monkeypatch.setattr(plt, "show", lambda: plt.savefig(tmp_path / "plot.png"))
    exec(code, {})  # noqa: S102
    assert capsys.readouterr().out.splitlines() == re.findall(r"print.*  # (.*)", code)
    assert plt.imread(tmp_path / "plot.png").std() > 0
    assert not caplog.records


@pytest.mark.parametrize(
    "function", [getattr(q, name) for name in q.__all__ if name.islower() and name[0] != "_"]
)
def test_docstring_examples(function):
    name = function.__name__
    examples = doctest.DocTestParser().get_doctest(function.__doc__, {**vars(q)}, name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed


def test_the_stubs_are_installed():
    assert {"py.typed", "_native.pyi"} <= {file.name for file in Path(q.__file__).parent.iterdir()}
