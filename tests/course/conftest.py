import pytest

from haru import course
from haru.wiring import current_haru


@pytest.fixture(autouse=True)
def index_built_once(clean_settings, bundled_policies):
    current_haru()._parts["policies"] = bundled_policies


@pytest.fixture
def session():
    return course.CustomerSession("C003")
