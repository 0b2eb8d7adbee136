import pytest

from workbench import prove

GIVEN = ["f: R -> R", "ForAll(z in R, f(z) - exp(z) == z^3 - 7*z)", "x in R^d", "Norm(x)^2 == 17"]
MODEL = {"f(z)": "z^3 - 7*z + exp(z)", "d": 2, "x": [1, 4]}


def checked(example):
    return prove("f(0) == 1", given=GIVEN, hints={"example": example})


def test_objects_that_meet_the_hypotheses_show_that_they_are_not_empty():
    result = checked(MODEL)
    assert (result.verdict, result.maybe_vacuous) == ("proved", False)


@pytest.mark.parametrize("flaw", [{"f(z)": "z"}, {"x": [1, 3]}, {"x": [1, 4, 0]}, {"d": "1/2"}])
def test_objects_that_do_not_meet_them_show_nothing(flaw):
    result = checked(MODEL | flaw)
    assert (result.verdict, result.maybe_vacuous) == ("proved", True)


@pytest.mark.parametrize("example", [3, {"f(": 1}])
def test_an_example_of_the_wrong_form_is_an_input_error(example):
    result = checked(example)
    assert result.verdict == "error"
    assert "the hint example" in result.reason
