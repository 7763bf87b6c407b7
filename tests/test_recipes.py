"""The recipes for the reader's own data, run on files as people save them."""

import contextlib
import csv
import io
import re
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import pytest

from builder.chapter.parse import parse
from tests.conftest import in_sweeps

PAGE = Path(__file__).parents[1] / "docs/practice/your-own-data.md"
CELLS = {cell.name: cell.code for cell in parse(PAGE.name, PAGE.read_text("utf-8")).cells}
RECIPES = {
    "number": ["pick-number"],
    "labels": ["pick-labels"],
    "complexity": ["pick-number", "prepare", "recipe-complexity", "test-winner"],
    "bias-variance": ["pick-number", "prepare", "recipe-bias-variance"],
    "imbalance": ["pick-labels", "recipe-imbalance"],
}
both_targets = pytest.mark.parametrize("recipe", ["number", "labels"])

rng = np.random.default_rng(0)
area, age = rng.uniform(20, 120, 80).round(1), rng.integers(60, size=80)
FLATS = pd.DataFrame(
    {
        "town": rng.choice(["Köln", "Ely, Cambs"], 80),
        "area": area,
        "age": age,
        "rent": (300 + area**2 / 5 + rng.normal(0, 20, 80)).round(2),
        "late": np.where(age > 47, "late", "paid"),
    }
)


def saved(table=FLATS, **options):
    return table.to_csv(**{"index": False, "lineterminator": "\n"} | options)


def with_cell(column, value):
    table = FLATS.astype({column: object})
    table.loc[7, column] = value
    return saved(table)


CLEAN, GERMAN = saved(), saved(sep=";", decimal=",")
HEADER, *ROWS = CLEAN.splitlines()
TOTAL = f"Total,{area.sum():.0f},{age.sum()},{FLATS.rent.sum():.0f},all\n"
AVERAGE = f"Average,{area.mean():.0f},{age.mean():.0f},{FLATS.rent.mean():.0f},all\n"
COMMA = 'decimal="."', 'decimal=","'


def option(text):
    return "skiprows=0", text


@cache
def run(recipe, content, *edit):
    """Run a recipe on flats.csv, with `edit` as a replacement; return its names and its output."""
    target = "late" if "pick-labels" in RECIPES[recipe] else "rent"
    choice = f'FILE = "flats.csv"\nTARGET = "{target}"\nFEATURES = ["area", "age"]'
    code = "\n".join(
        ["import pandas as pd", *map(CELLS.get, ["numbers", "load", *RECIPES[recipe]])]
    )
    code, changes = re.subn(r"FILE = .*\nTARGET = .*\nFEATURES = .*", choice, code)
    assert changes == 1
    assert not edit or edit[0] in code
    names = {}
    with (
        TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        contextlib.redirect_stdout(io.StringIO()) as printed,
    ):
        Path("flats.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        exec(code.replace(*edit) if edit else code, names)
    return names, printed.getvalue()


def assert_reads_the_flats(recipe, content, *edit):
    names, _ = run(recipe, content, *edit)
    X, y = (names[name] for name in (("X", "y") if recipe == "number" else ("rows", "classes")))
    np.testing.assert_allclose(X, FLATS[["area", "age"]], rtol=1e-14)
    assert y.tolist() == FLATS["rent" if recipe == "number" else "late"].tolist()


def diagnoses(content, *edit):
    rows = [line.split("  ") for line in run("bias-variance", content, *edit)[1].splitlines()]
    return {row[0]: row[-1] for row in rows}


def test_a_parabola_gets_a_curved_model_whose_error_is_near_the_noise():
    names, _ = run("complexity", CLEAN)
    assert names["winner"][0] > 1
    assert 10 < names["error"] < 40


def test_a_line_through_a_parabola_is_biased():
    assert diagnoses(CLEAN)["linear"] == "bias"


@pytest.mark.parametrize("seed", [0, *map(in_sweeps, [1, 2, 3])])
def test_a_stump_on_a_plane_is_biased_and_a_full_tree_varies(seed):
    # Over fresh training sets the stump's squared bias is about 1,900 and its variance 700.
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({"area": rng.uniform(40, 150, 200), "age": rng.uniform(0, 50, 200)})
    table["rent"] = 3 * table.area - 2 * table.age + rng.normal(0, 10, 200)
    found = diagnoses(saved(table))
    assert (found["linear"], found["stump"], found["full tree"]) == ("neither", "bias", "variance")


def test_variance_that_leaks_into_the_rest_is_not_called_bias():
    # The truth is a line, so a polynomial has no bias; in the long tail it swings wildly.
    skewed = np.exp((area - 70) / 15)
    content = saved(FLATS.assign(area=skewed, rent=skewed + np.sin(np.arange(80) ** 2)))
    assert diagnoses(content, "polynomial(2,", "polynomial(7,")["quadratic"] == "variance"


def test_any_two_labels_give_the_same_comparison():
    words, printed = run("imbalance", CLEAN)
    assert (words["result"].positive, words["result"].n_positive) == ("late", np.sum(age > 47))
    _, digits = run("imbalance", saved(FLATS.assign(late=np.where(age > 47, 0, 1))))
    assert digits.partition("remedy")[2] == printed.partition("remedy")[2] != ""


HARMLESS = {
    "clean": CLEAN,
    "windows": "\N{BYTE ORDER MARK}" + saved(lineterminator="\r\n", quoting=1),
    "first column": "\N{BYTE ORDER MARK}" + saved(FLATS.drop(columns="town")),
    "empty rows": "\n".join([HEADER, *ROWS[:9], "", ",,,,", *ROWS[9:], ",,,,", ""]),
    "trailing commas": "\n".join(row + "," for row in [HEADER, *ROWS]),
    "semicolons": saved(sep=";"),
    "tabs": saved(sep="\t"),
    "space after commas": saved(FLATS.drop(columns="town")).replace(",", ", "),
    "capitals": "\n".join([HEADER.upper(), *ROWS]),
    "padded names": "\n".join([HEADER.replace(",", " ,") + " ", *ROWS]),
    "padded labels": CLEAN.replace("paid", "paid ", 3),
}


@both_targets
@pytest.mark.parametrize("case", HARMLESS)
def test_harmless_habits_give_the_clean_result(recipe, case):
    assert_reads_the_flats(recipe, HARMLESS[case])


def test_names_may_be_chinese_or_hold_spaces():
    content = saved(FLATS.rename(columns={"area": "面积", "age": "Age in years"}), sep=";")
    assert_reads_the_flats("number", content, '"area", "age"', '"面积", "age in years"')


MENDABLE = {
    "empty first line": ("\n" + CLEAN, "Could not determine delimiter", option("skiprows=1")),
    "decimal commas": (GERMAN, r"'area', row 1: '\d+,\d' is not a number with decimal='.'", COMMA),
    "title": ("Flats\n" + CLEAN, "header needs one column 'area'", option("skiprows=1")),
    "padded title": (
        "Flats,,,,\n,,,,\n" + CLEAN,
        "first line gives .'flats'",
        option("skiprows=2"),
    ),
    "encoding": (CLEAN.encode("cp1252"), "can't decode", option('encoding="cp1252"')),
    "total, average": (CLEAN + TOTAL + AVERAGE, "row 81: a total", option("skipfooter=2")),
    "average, total": (CLEAN + AVERAGE + TOTAL, "row 82: a total", option("skipfooter=2")),
}


@both_targets
@pytest.mark.parametrize("case", MENDABLE)
def test_another_format_is_named_and_the_advice_gives_the_clean_result(recipe, case):
    content, message, edit = MENDABLE[case]
    with pytest.raises((ValueError, csv.Error), match=message):
        run(recipe, content)
    assert_reads_the_flats(recipe, content, *edit)


def test_thousands_marks_are_named_and_can_be_read():
    content = saved(FLATS.assign(rent=[f"{rent:,.2f}" for rent in FLATS.rent]))
    with pytest.raises(ValueError, match=r"'rent', row 1: '1,\d+\.\d+' is not a number"):
        run("number", content)
    assert_reads_the_flats("number", content, *option('thousands=","'))


FAULTS = {
    "empty cell": (with_cell("area", None), (), "'area', row 8: a missing value"),
    "question mark": (with_cell("age", "?"), (), r"'age', row 8: '\?' is not"),
    "infinity": (with_cell("age", "inf"), (), "'age', row 8: 'inf' is not"),
    "error among commas": (GERMAN + "Ely;#DIV/0!;3;5,5;paid\n", COMMA, "row 81: '#DIV/0!' is not"),
    "percent": (saved(FLATS.assign(age=[f"{a}%" for a in age])), (), r"'age', row 1: '\d+%'"),
    "dates": (saved(FLATS.assign(age=pd.date_range("2020", periods=80))), (), "'2020-01-01'"),
    "unquoted commas": (CLEAN.replace(".", ","), (), "Expected 5 fields in line 2"),
    "one long row": (CLEAN + "Ely,30,5,1,400.0,paid\n", (), "Expected 5 fields in line 82"),
    "another name": (CLEAN.replace("area", "面积"), (), "one column 'area'.*'面积'"),
    "a name twice": (CLEAN.replace("town", "area"), (), "needs one column 'area'"),
    "a name in two cases": (CLEAN.replace("town", "AREA"), (), "needs one column 'area'"),
    "target as a feature": (CLEAN, ('"age"]', '"age", TARGET]'), "(rent|late)' is chosen twice"),
    "no target": (saved(FLATS.assign(rent=np.nan, late=np.nan)), (), "(rent|late)', row 1: a miss"),
    "no rows": (HEADER + "\n", (), "no rows"),
}


@both_targets
@pytest.mark.parametrize("case", FAULTS)
def test_a_fault_is_named(recipe, case):
    content, edit, message = FAULTS[case]
    with pytest.raises(ValueError, match=message):
        run(recipe, content, *edit)


def test_a_rare_flag_is_not_taken_for_a_total():
    names, _ = run("number", saved(FLATS.assign(age=np.isin(range(80), [3, 79]).astype(int))))
    assert names["X"]["age"].sum() == 2


def test_a_label_that_pandas_takes_for_a_gap_is_named_and_can_be_kept():
    content = CLEAN.replace("paid", "None")
    with pytest.raises(ValueError, match=r"'late', row \d+: a missing value"):
        run("labels", content)
    names, _ = run("labels", content, *option('keep_default_na=False, na_values=[""]'))
    assert set(names["classes"]) == {"None", "late"}


def test_a_label_spelt_in_two_ways_is_shown():
    with (
        pytest.warns(UserWarning, match="differ only in case"),
        pytest.raises(ValueError, match=r"needs two classes.*'Paid', 'late', 'paid'"),
    ):
        run("imbalance", with_cell("late", "Paid"))
