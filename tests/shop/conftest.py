import pytest

from tests.shop.shopper import Shopper


@pytest.fixture
def me(haru, workspace):
    return Shopper(haru, workspace)


@pytest.fixture
def desk(haru, workspace):
    return haru.desk(workspace)
