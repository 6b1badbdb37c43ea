import pytest

from tests.studies.run_students import FOLDER, difference_in, mistakes_in, programs, verdict


@pytest.mark.parametrize(
    "program", programs(FOLDER, FOLDER.with_name("later_students")), ids=lambda path: path.stem
)
def test_a_right_program_is_cleared_and_a_wrong_one_has_its_mistake_named(program):
    difference = difference_in(program)
    assert verdict(program, difference) == ("named" if mistakes_in(program) else "cleared")
