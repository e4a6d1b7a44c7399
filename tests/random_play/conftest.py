import pytest

pytest.register_assert_rewrite("tests.random_play.invariants")
