import pytest

from haru.cli import main
from haru.models import capacity
from haru.models.check import check_model
from haru.models.choice import choose_model
from tests.models.conftest import point_at, settings_for
from tests.standin import OpenAIStandIn, openai_style
from tests.standin import gemini as wire
from tests.standin.player import play
from tests.standin.server import HANG, Response, is_embedding


def findings(checkup):
    return [finding.key.rpartition(".")[2] for finding in checkup.findings]


def test_gemini_is_checked_in_three_calls(gemini):
    checkup = check_model(choose_model(settings_for(gemini)))
    assert checkup.ok
    assert findings(checkup) == ["custom_endpoint", "reached", "parallel", "results", "embeddings"]
    assert checkup.calls == len(gemini.requests) == 3
    assert all(finding.message("ko") != finding.message("en") for finding in checkup.findings)


def test_an_openai_style_server_is_checked_in_two(openai):
    checkup = check_model(choose_model(settings_for(openai)))
    assert findings(checkup) == ["reached", "parallel", "results", "local_search"]
    assert checkup.calls == len(openai.requests) == 2


@pytest.mark.parametrize(
    ("player", "ok", "finding"),
    [
        (lambda prompt: "재고는 많습니다.", False, "no_tools"),
        (lambda prompt: "잘 모르겠습니다." if prompt.results else play(prompt), False, "results_ignored"),
        (lambda prompt: [("count_stock", {"product": "운동화"})], True, "one_at_a_time"),
    ],
)
def test_a_weak_model_is_not_given_a_clean_bill(gemini, player, ok, finding):
    gemini.player = player
    checkup = check_model(choose_model(settings_for(gemini)))
    assert checkup.ok is ok
    assert finding in findings(checkup)
    assert "results" not in findings(checkup) or ok


@pytest.mark.parametrize(
    ("fault", "last", "calls"),
    [
        ({"response": wire.BAD_KEY}, "bad_key", 1),
        ({"response": wire.EMPTY, "skip": 1}, "empty", 2),
        ({"response": wire.PER_DAY, "when": is_embedding}, "per_day", 3),
    ],
)
def test_it_stops_at_the_first_failure(gemini, fault, last, calls):
    gemini.fail(**fault)
    checkup = check_model(choose_model(settings_for(gemini)))
    assert (checkup.ok, findings(checkup)[-1], len(gemini.requests)) == (False, last, calls)


def test_the_command_reports_endpoint_tokens_and_cost(gemini, monkeypatch, capsys):
    point_at(gemini, monkeypatch, HARU_PRICE_INPUT="1", HARU_PRICE_OUTPUT="5")
    assert main(["check"]) == 0
    report = capsys.readouterr().out
    assert "nothing about Google's service" in report
    assert f"Calls: 3, tokens: {sum(chat.characters // 3 for chat in gemini.chats)} in" in report
    assert "$0.00" in report


def test_the_command_fails_with_the_cause(gemini, monkeypatch, capsys):
    point_at(gemini, monkeypatch, GOOGLE_API_KEY="mistyped")
    assert main(["check", "--lang", "ko"]) == 1
    assert "[실패] API 키가 거부되었습니다" in capsys.readouterr().out


def test_the_command_does_not_pass_the_offline_model_off_as_tested(capsys):
    assert main(["check"]) == 0
    assert "not an LLM" in capsys.readouterr().out
    assert main(["check", "--model", "gemini"]) == 2


def is_long(request):
    return len(request.body["messages"]) > 10


def capacity_of(server, **variables):
    return check_model(choose_model(settings_for(server, **variables)), with_capacity=True)


@pytest.mark.parametrize(("context", "code", "said"), [(4096, 1, "too small"), (8192, 0, "tokens whole")])
def test_the_command_finds_a_context_that_drops_messages(openai, monkeypatch, capsys, context, code, said):
    openai.context = context
    point_at(openai, monkeypatch)
    assert main(["check"]) == code
    report = capsys.readouterr().out
    assert said in report
    assert f"Calls: {openai.calls}," in report


def uncounted(text):
    return Response({"choices": [{"message": {"role": "assistant", "content": text}}]})


@pytest.mark.parametrize(
    ("response", "ok", "finding"),
    [
        (openai_style.error(400, "the request exceeds the available context size"), False, "context_refused"),
        (openai_style.reply({"content": "Walrus."}, sent=12), True, "context"),  # the rest was cached
        (uncounted("I do not know."), True, "context_doubtful"),
        (HANG, True, "context_unknown"),
    ],
)
def test_the_context_is_called_too_small_only_on_evidence(openai, response, ok, finding):
    openai.fail(response, when=is_long)
    checkup = capacity_of(openai, HARU_TIMEOUT="1.5")
    assert (checkup.ok, findings(checkup)[-1]) == (ok, finding)
    assert checkup.findings[-1].message("ko") != checkup.findings[-1].message("en")


def test_the_context_is_checked_though_the_model_calls_no_tools(openai):
    openai.context, openai.player = 2048, lambda prompt: "Plenty."
    assert {"no_tools", "context_dropped"} <= set(findings(capacity_of(openai)))


def test_a_server_that_never_answered_is_asked_no_more(openai):
    assert findings(capacity_of(openai, HARU_OPENAI_MODEL="mistyped")) == ["unknown_model"]


def test_a_server_that_queues_is_noted():
    with OpenAIStandIn(delay=0.5, one_at_a_time=True) as server:
        checkup = capacity_of(server)
    assert checkup.ok
    assert "queues" in findings(checkup)


@pytest.mark.parametrize(
    ("seconds", "queued"),
    [([2, 6.1, 4], True), ([2, 2.1, 2.3], False), ([2, 2.1, 9], False), ([0.01, 0.03, 0.05], False)],
)
def test_one_slow_reply_is_no_queue(seconds, queued):
    assert capacity.queued(seconds) is queued
