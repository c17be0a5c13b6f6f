import pytest

from rules.leagues.stacks import stack_for


@pytest.mark.parametrize(
    ("points", "chips_per_point", "smallest_chip", "stack"),
    [
        (12_345, 0, 25, 5000),
        (12_345, 10, 1, 6235),  # 1,234.5 rounds up
        (12_345, 10, 25, 6225),
        (12_375, 10, 25, 6250),
        (-4000, 10, 25, 5000),
    ],
)
def test_points_add_whole_chips_to_the_base(points, chips_per_point, smallest_chip, stack):
    assert stack_for(points, 5000, chips_per_point, smallest_chip) == stack
