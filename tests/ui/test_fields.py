"""What a field takes, and what is said and marked when it does not."""

import pytest
from pydantic import TypeAdapter, ValidationError

from gmkit import GmkitError
from gmkit.ui import fields
from gmkit.ui.drawing import in_pieces
from gmkit.ui.fields import Field, RefusedError, blame, nested

KINDS = {
    name: TypeAdapter(getattr(fields, name)) for name in ("Typed", "Number", "Modifier", "D100", "Rolls", "Metres")
}
BILLION = 1_000_000_000


def refusal(kind, typed):
    with pytest.raises(ValidationError) as error:
        KINDS[kind].validate_python(typed)
    return str(RefusedError.of(error.value, "the_field"))


@pytest.mark.parametrize(
    ("kind", "readings"),
    [
        ("Typed", {"": None, None: None, "00": 0, "1,000,000,000": BILLION, -BILLION: -BILLION, " 3 HP.": 3}),
        ("Number", {"0": 0, BILLION: BILLION, "−1,000,000,000": -BILLION, "82 Gp": 82}),
        ("Modifier", {"": 0, "+999": 999, "-999%": -999}),
        ("D100", {" ": None, "1": 1, "07": 7, "100": 100, "00": 100}),
        ("Rolls", {"": (), "1, 00;100 7": (1, 100, 100, 7), (5, 6): (5, 6)}),
        ("Metres", {"": None, None: None, "0": 0, "1000 m": 1000, "2,5 metres": 2.5}),
    ],
)
def test_numbers_are_read_as_people_type_them(kind, readings):
    assert {typed: KINDS[kind].validate_python(typed) for typed in readings} == readings


@pytest.mark.parametrize(
    ("kind", "mistakes", "complaint"),
    [
        ("Typed", [BILLION + 1, -BILLION - 1], "must be from -1,000,000,000 to 1,000,000,000"),
        ("Number", [BILLION + 1, -BILLION - 1], "must be from -1,000,000,000 to 1,000,000,000"),
        ("Number", ["1.5", "1,00", "ten"], "must be a whole number"),
        ("Modifier", [1000, -1000], "must be from -999 to 999"),
        ("D100", [0, 101], "must be from 1 to 100"),
        ("Rolls", ["0", "101"], "must be from 1 to 100"),
        ("Metres", ["1000.01", "-1", "1.234", "far"], "must be from 0 to 1,000 metres"),
    ],
)
def test_a_refusal_says_what_is_wanted_and_what_was_typed(kind, mistakes, complaint):
    for typed in mistakes:
        assert refusal(kind, typed) == f"The field {complaint}, not “{typed}”."


@pytest.mark.parametrize(("kind", "typed"), [("Number", ""), ("Number", None), ("Rolls", [""])])
def test_a_number_that_is_needed_cannot_be_empty(kind, typed):
    assert refusal(kind, typed) == "The field cannot be empty."


def test_a_refusal_quotes_the_first_mistake_and_only_its_beginning():
    assert refusal("Rolls", "x" * 41 + " y").endswith(f"not “{'x' * 40}”.")


def test_names_nest_and_ticked_boxes_are_listed():
    sent = [("rolls.a%2Eb.See", "3"), ("gifts[]", ["x"]), ("gifts[]", []), ("gifts[]", ["y"]), ("rolls.c", "4")]
    values = nested([Field(name=name, value=value) for name, value in sent])
    assert values == {"rolls": {"a.b": {"See": "3"}, "c": "4"}, "gifts": ["x", "y"]}


WHO, SIDE = Field(name="who", value=" dragon "), Field(name="side", value="wolves")
LONG = Field(name="text", value="x" * 80 + " and more")
NOT_TYPED = [
    Field(name="as drawn", value="dragon", edited=False),
    Field(name="hidden", value=True),
    Field(name="emptied", value=" "),
]


@pytest.mark.parametrize(
    ("message", "typed", "marked"),
    [
        ("There is no “dragon”.", [WHO, SIDE], [WHO]),
        ("There are no dragons.", [WHO, SIDE], []),
        ("That cannot be.", [SIDE], [SIDE]),
        ("There is no “dragon”.", [], []),
        (f"“{'x' * 80}…” is too long.", [WHO, LONG], [LONG]),
    ],
)
def test_an_error_marks_the_typed_field_that_it_quotes_or_else_the_only_one(message, typed, marked):
    assert blame(GmkitError(message), [*NOT_TYPED, *typed]) == (message, marked)


def test_a_refused_field_without_a_label_goes_by_its_name():
    assert blame(RefusedError(["side"], "is wrong"), [WHO, SIDE]) == ("side is wrong.", [SIDE])


def test_a_sentence_is_cut_at_the_longest_whole_names():
    people = {"Ash": "1", "Ash 2": "2"}
    assert in_pieces("Ash 2 hits Ash, Ashen", people) == [("Ash 2", "2"), (" hits ", ""), ("Ash", "1"), (", Ashen", "")]
    assert in_pieces("Rain, at last.", {}) == [("Rain, at last.", "")]
