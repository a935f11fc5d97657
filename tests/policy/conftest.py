import os
import shutil
import zlib

import pytest
from langchain_core.embeddings import Embeddings

from haru.policy import PolicyStore, RemoteEmbedder
from haru.settings import bundled
from haru.wording import HaruError

RETURNS = "반품교환환불정책"
FEE_QUESTION = "교환 배송비는 얼마인가요?"
SERVER = os.environ.get("HARU_TEST_CHROMA_URL")


@pytest.fixture(params=["folder", "chroma_server"] if SERVER else ["folder"])
def chroma_url(request):
    return SERVER if request.param == "chroma_server" else None


@pytest.fixture
def data(tmp_path):
    shutil.copytree(bundled("data") / "policies", tmp_path / "자료 폴더" / "policies")
    return tmp_path / "자료 폴더"


@pytest.fixture
def home(tmp_path):
    return tmp_path / "하루 home"


@pytest.fixture
def store(data, home, chroma_url):
    return PolicyStore(data, home, chroma_url)


@pytest.fixture
def index(store):
    return store.shared()


@pytest.fixture
def library(data, home):
    return PolicyStore(data, home).shared().library


@pytest.fixture(scope="module")
def bundled_index(tmp_path_factory):
    """Built once, for tests that only search."""
    return PolicyStore(bundled("data"), tmp_path_factory.mktemp("home")).shared()


def raise_fee(library):
    library.edit(RETURNS, library.read(RETURNS).text.replace("6,000원", "7,000원"))


def quoted_fee(index, remote=None):
    return next(fee for fee in ("6,000원", "7,000원") if fee in index.search(FEE_QUESTION, remote)[0].text)


def refusal(call, *args, **kwargs):
    """The key of the error that the call raises, which must read well in both languages."""
    with pytest.raises(HaruError) as raised:
        call(*args, **kwargs)
    assert raised.value.message("ko") != raised.value.message("en")
    return raised.value.key


class LetterPairs(Embeddings):
    """Stands in for an embedding service, counting its calls and failing when told to."""

    def __init__(self, failure=None):
        self.failure = failure
        self.calls = 0

    def embed_documents(self, texts):
        return [self.embed_query(text) for text in texts]

    def embed_query(self, text):
        self.calls += 1
        if self.failure:
            raise self.failure
        vector = [0.0] * 512
        for at in range(len(text) - 1):
            vector[zlib.crc32(text[at : at + 2].encode()) % 512] += 1
        return vector


def remote(name="pairs", failure=None):
    return RemoteEmbedder(name, LetterPairs(failure))
