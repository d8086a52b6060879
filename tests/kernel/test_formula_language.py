"""Expected values follow Microsoft's documentation of each function and operator."""

import numpy as np
import pytest

from xlkappa.formula.coercion import ERROR
from xlkappa.formula.functions import as_stored, as_typed
from xlkappa.formula.program import compile_formula
from xlkappa.formula.sentences import expand


def evaluate(formula, **holes):
    program = compile_formula(formula)
    return program.run([holes[hole.key] for hole in program.holes])


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("-2^2", 4),
        ("2^3^2", 64),
        ('1+2&"a"', "3a"),
        ("ROUND(2.5,0)+ROUND(-1.475,2)", 1.52),
        ("MOD(-3,2)", 1),
        ('"a"="A"', True),
        ('EXACT("a","A")', False),
        ('""> 1', True),
        ('TRIM("  a   b ")', "a b"),
        ('"say ""{x}"""', 'say "{x}"'),
        ("IF(TRUE,1,1/0)", 1),
        ("IFERROR(1/0,7)", 7),
        ("AND(TRUE,1/0)", ERROR),
        ('"7"+1', ERROR),  # a spreadsheet would convert it, by rules that depend on the locale
    ],
)
def test_values(formula, expected):
    assert evaluate(formula) == expected


def test_an_error_in_a_range_survives_a_comparison_with_no_text():
    assert evaluate('SUMPRODUCT(--(1/{a}<>""))', a=np.array([[1.0], [0.0]])) is ERROR


@pytest.mark.parametrize(
    ("sentence", "value", "english", "french"),
    [
        ("{x:2}", (0.6 - 0.5) / 0.5, "0.20", "0,20"),
        ("{x:2}", 0.205, "0.21", "0,21"),
        ("{x:2}", -0.001, "0.00", "0,00"),
        ("{x:apa2}", -0.391, "-.39", None),
        ("{x:apa2}", 10.5, "10.50", None),
        ("p {x:p}", 0.0438, "p = .044", "p = 0,044"),
        ("p {x:p}", 1e-70, "p < .001", "p < 0,001"),
        ("{x:g}", 1234.56789, "1234.57", "1234,57"),
        ("{x:g4}", -1.95e25, "-1.95E25", "-1,95E25"),
        ("{x:one|many}", 0, "many", "one"),
        ("x" * 600, 0, "x" * 600, None),
    ],
)
def test_sentences(sentence, value, english, french):
    for lang, expected in (("en", english), ("fr", french)):
        assert expected is None or evaluate(expand("{@s}", {"say.s": sentence}, lang), x=value) == expected


def test_a_formula_is_shown_as_its_reader_types_it():
    stored = as_stored("IF(a=\"1.5, TRUE\",SUMSQ('1, Counts'!A1,0.5),NORM.S.DIST(z,TRUE))")
    assert "_xlfn.NORM.S.DIST" in stored
    assert (
        as_typed(stored, "fr") == "=SI(a=\"1.5, TRUE\";SOMME.CARRES('1, Counts'!A1;0,5);LOI.NORMALE.STANDARD.N(z;VRAI))"
    )
    assert as_typed(stored, "en") == "=" + stored.replace("_xlfn.", "")


@pytest.mark.parametrize("function", ["OFFSET", "XLOOKUP", "IFNA", "TEXT"])
def test_other_functions_are_refused(function):
    with pytest.raises(ValueError, match=function):
        as_stored(f"{function}(1)")
