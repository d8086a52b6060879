"""The Python functions, and what they return."""

import json
import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import xlkappa
from tests.cli.running import snapshot
from tests.support import ANALYSES
from xlkappa import InputError, limits
from xlkappa.api.examples import example_result


@pytest.mark.parametrize("analysis", ANALYSES, ids=lambda analysis: analysis.name)
def test_every_key_is_an_attribute_and_plain_json(analysis):
    assert getattr(xlkappa, analysis.name.replace("-", "_")).analysis is analysis
    result = example_result(analysis, analysis.examples[0])
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False)) == {
        key: getattr(result, key) for key in analysis.keys
    }
    assert set(analysis.keys) <= set(dir(result))
    assert not hasattr(result, "kapa")


def test_a_path_rows_an_array_and_a_frame_agree():
    frame = pd.read_csv("study.csv", index_col=0)
    sources = [Path("study.csv"), frame, frame.to_numpy(), frame.to_numpy().tolist()]
    # Observed agreement is 7/9, and chance agreement 1/2.
    assert [xlkappa.fleiss(data).kappa for data in sources] == pytest.approx([5 / 9] * 4)


def test_undefined_is_none():
    result = xlkappa.fleiss([["a", "a"]] * 4, header=False, no_id=True)
    assert (result.p_bar, result.kappa, result.ci_low) == (1, None, None)


@pytest.mark.parametrize(
    ("name", "key", "options"), [("fleiss", "kappa", {"layout": "counts"}), ("friedman", "chi_square", {})]
)
def test_a_result_outlives_changes_to_its_data(name, key, options):
    data = np.array([[3.0, 0, 1], [0, 4, 0], [1, 1, 2], [4, 0, 0]])
    expected = getattr(getattr(xlkappa, name)(data.copy(), **options), key)
    result = getattr(xlkappa, name)(data, **options)
    data[0] = [0, 2, 2]
    assert getattr(result, key) == expected


@pytest.mark.parametrize(
    "option",
    [
        {"alpha": "0.05"}, {"alpha": 5}, {"alpha": True}, {"alpha": float("nan")}, {"alpha": [0.05]},
        {"transpose": "no"}, {"header": 0}, {"no_id": "False"}, {"categories": "no,yes"}, {"categories": 2},
        {"categories": {"no", "yes"}}, {"missing": 99}, {"columns": "Ann"}, {"id": ["id"]}, {"range": (1, 2)},
        {"range": 5}, {"layout": 1}, {"decimal": ","}, {"interval": np.array([1, 2])},
    ],
    ids=lambda option: next(iter(option)),  # a set prints differently in each worker
)  # fmt: skip
def test_an_option_of_the_wrong_type_is_named(option):
    with pytest.raises(InputError) as refusal:
        xlkappa.fleiss("study.csv", **option)
    name = next(iter(option)).replace("alpha", "α")
    assert name in refusal.value.message.text("en")
    assert name in refusal.value.message.text("fr")


@pytest.mark.parametrize(
    "option",
    [{"spare_rows": 2.5}, {"spare_rows": "3"}, {"force": "no"}, {"pseudonymise": "no"}, {"lang": "de"}, {"path": 3}],
    ids=str,
)
def test_so_is_one_of_save(option):
    before = snapshot()
    with pytest.raises(InputError, match=next(iter(option))):
        xlkappa.fleiss("study.csv").save(**{"path": "book.xlsx"} | option)
    assert snapshot() == before


def test_an_unknown_option_is_a_type_error():
    with pytest.raises(TypeError, match="no option 'weights'"):
        xlkappa.fleiss("study.csv", weights="linear")
    with pytest.raises(TypeError, match=r"give it to save\(\)"):
        xlkappa.fleiss("study.csv", pseudonymise=True)


@pytest.mark.parametrize("make", [tuple, iter, np.array, pd.Index])
def test_any_ordered_collection_is_a_list(make):
    assert list(xlkappa.fleiss("study.csv", categories=make(["yes", "no", "?"])).category_kappa) == ["yes", "no", "?"]


def test_an_input_is_safe_even_from_another_folder():
    pd.read_csv("study.csv").to_excel("study.xlsx", index=False)
    result = xlkappa.fleiss("study.xlsx")
    Path("elsewhere").mkdir()
    os.chdir("elsewhere")
    with pytest.raises(InputError, match="is an input"):
        result.save("../study.xlsx", force=True)


def test_a_notebook_shows_users_text_as_text():
    rows = [["<i>Ann", "Bob"], ["<script>", "<script>"], ["a&b", "a&b"], ["a&b", "<script>"]]
    page = xlkappa.fleiss(rows, header=True, no_id=True)._repr_html_()
    assert "<script>" not in page
    assert "<i>" not in page
    assert all(text in page for text in ("&lt;script&gt;", "a&amp;b", "&lt;i&gt;Ann", "κ = 0.33"))


def test_a_notebook_shows_results_too_large_for_a_workbook(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS_WRITTEN", 10)
    assert "<th>kappa</th><td>0.5556</td>" in xlkappa.fleiss("study.csv")._repr_html_()
