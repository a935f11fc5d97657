import threading
from dataclasses import replace

import pytest

from haru.classroom.overview import Standing
from haru.classroom.progress import votes
from haru.lessons import marking
from haru.lessons.cost import most_calls
from haru.lessons.measures import calls, route
from haru.lessons.moves import Answer, Say
from haru.lessons.progress import NOTE, load_progress, note_prediction
from haru.lessons.runs import number_of, records_in, save_run
from haru.models.choice import choose_model
from haru.models.failures import ModelFailure
from haru.settings import Settings
from haru.trace import ModelCall
from haru.wiring import Setup
from haru.wording import HaruError
from tests.scripted import SNEAKERS, call, scripted
from tests.standin import GeminiStandIn

EXCHANGE = {"order_id": SNEAKERS, "new_option": "블랙/270", "reason": "불량", "reason_category": "상품하자"}


def play(player, step_id, moves=None, **setup):
    return player.play(player.lesson.step(step_id), Setup(**setup), moves)


def numbers(run):
    return [number_of(record) for record in run.side().after]


def progress(player, step_id):
    return load_progress(player.personal).of(player.lesson.id, step_id)


def test_a_step_run_twice_numbers_from_one_again_and_leaves_the_desk_alone(player_of, shop):
    player = player_of("code-decides")
    assert numbers(play(player, "address")) == numbers(play(player, "address")) == ["A00001"]
    assert records_in(shop.ledger.workspace()) == records_in(player.personal) == []


def test_a_step_opened_by_its_link_replays_offline_and_spends_nothing_on_that(player_of):
    counted = []
    model = scripted("어느 주문인가요?")
    run = play(player_of("supervisor"), "address", model=model, quota=lambda: counted.append(1))
    assert (run.began, len(run.side().before), len(model.chat.seen), len(counted)) == ("replayed", 1, 1, 1)
    assert "A00001" in " ".join(message.text for message in model.chat.seen[0][0])


def test_a_step_goes_on_from_the_student_s_own_run_and_leaves_it_as_it_was(player_of):
    player = player_of("approval")
    filed = play(player, "file").side().answer
    play(player, "push")
    run = play(player, "decide")
    assert (run.began, run.side().after[0]["status"]) == ("carried", "승인완료")
    assert player.run_of(player.lesson.step("decide")).side().earlier[0].answer == filed
    assert player.run_of(player.lesson.step("file")).side().after[0]["status"] == "승인대기"


def test_a_run_that_went_wrong_is_not_built_on(player_of):
    player = player_of("approval")
    play(player, "file", model=scripted("안녕하세요."))
    run = play(player, "push")
    assert (run.began, numbers(run)) == ("replayed", ["A00001"])


def test_editing_the_policy_reaches_no_other_step(player_of):
    assert "8,000" in play(player_of("citations"), "rebuild").side().answer
    assert "6,000" in play(player_of("specialists"), "policy").side().answer


def test_another_route_to_the_right_record_counts_as_right(player_of):
    player = player_of("three-agents")
    step = player.lesson.step("one-sentence")
    note_prediction(player.personal, player.lesson.id, step.id, marking.stated_choice(step.predict))
    direct = [
        call("ask_action_agent", situation="교환"),
        call("request_exchange", **EXCHANGE),
        "접수",
        "A00001",
    ]
    run = play(player, step.id, model=scripted(*direct))
    assert route(run.side()) == ["action"]
    assert marking.took_another_route(step, run)
    assert progress(player, step.id).right is True


def test_another_route_to_no_record_does_not(player_of):
    player = player_of("three-agents")
    step = player.lesson.step("one-sentence")
    run = play(player, step.id, model=scripted("안녕하세요."))
    assert marking.right_choices(step, run) == set()
    assert marking.shortfalls(step, run, "ko")


def test_a_prediction_cannot_be_changed_once_the_result_is_known(player_of):
    player = player_of("code-decides")
    for choice in (0, 2):
        note_prediction(player.personal, "code-decides", "fee", choice)
        play(player, "fee")
    assert progress(player, "fee").model_dump() == {
        "done": True,
        "prediction": 0,
        "right": False,
        "attempts": 2,
    }
    player.start_over()
    assert not progress(player, "fee").done
    assert player.run_of(player.lesson.step("fee")) is None


def test_start_over_leaves_the_first_prediction_for_the_instructor(player_of):
    player = player_of("code-decides")
    step = player.lesson.step("fee")
    for choice in (0, 2, 1):
        note_prediction(player.personal, "code-decides", "fee", choice)
        play(player, "fee")
        assert progress(player, "fee").prediction == choice
        for _ in range(2):
            now = load_progress(player.personal)
            assert (votes([Standing(None, now, 0)], player.lesson, step), now.score()) == ([1, 0, 0], (0, 1))
            player.start_over()


def test_a_presenter_s_run_uses_up_no_prediction_and_is_not_the_student_s(player_of):
    student = player_of("code-decides")
    assert play(player_of("code-decides", presenting=True), "fee").complete
    assert student.run_of(student.lesson.step("fee")) is None
    note_prediction(student.personal, "code-decides", "fee", 2)
    play(student, "fee")
    assert progress(student, "fee").right is True


def test_progress_in_a_newer_format_is_left_untouched(player_of):
    personal = player_of("code-decides").personal
    personal.keep_note(NOTE, {"version": 2})
    with pytest.raises(HaruError):
        note_prediction(personal, "code-decides", "fee", 0)
    assert personal.note(NOTE) == {"version": 2}


def test_a_failing_service_stops_the_step_and_costs_no_prediction(player_of):
    player, model = player_of("routes-and-cost"), scripted(ModelFailure("models.failure.no_key"))
    run = play(player, "eleven-runs", model=model)
    assert run.failure and len(model.chat.seen) == 1
    assert progress(player, "eleven-runs").attempts == 0


def test_a_running_step_is_found_again_and_not_started_twice(player_of):
    player, asked, go_on = player_of("supervisor"), threading.Event(), threading.Event()
    step = player.lesson.step("status")
    job = player.start(step, Setup(model=scripted(lambda _: (asked.set(), go_on.wait(60), "안녕하세요.")[2])))
    assert asked.wait(60)
    assert player_of("supervisor").run_of(step).side().moments[0].turn.state == "running"
    with pytest.raises(HaruError):
        player.start(step, Setup())
    go_on.set()
    job.result(60)
    assert player.run_of(step).side().answer == "안녕하세요."


def test_a_run_left_by_a_stopped_server_is_called_interrupted(player_of, shop):
    player = player_of("code-decides")
    run = play(player, "address")
    save_run(shop.ledger.find(run.side().workspace_id), run.model_copy(update={"state": "running"}))
    assert player.run_of(player.lesson.step("address")).state == "interrupted"


def test_a_run_whose_workspace_has_expired_is_forgotten_but_stays_done(player_of, shop):
    player = player_of("break-it")
    shop.ledger.drop(play(player, "false-claim").side("guarded").workspace_id)
    assert player.run_of(player.lesson.step("false-claim")) is None
    assert progress(player, "false-claim").done


def test_a_fault_wraps_the_gemini_client_too_and_keeps_its_token_counts(player_of):
    player = player_of("break-it")
    with GeminiStandIn() as gemini:
        model = choose_model(Settings.model_validate(gemini.environment))
        asked = [Say(say="제가 주문한 이어폰은 지금 어디쯤 왔나요?")]
        run = play(player, "invented-number", asked, model=model)
    assert ["A00417" in side.answer for side in run.sides] == [True, False]
    assert all(each.input_tokens for each in run.side().moments[0].trace.of(ModelCall))


def test_a_step_with_no_model_is_known_to_cost_nothing(player_of):
    assert most_calls(player_of("code-decides").lesson.steps[0]) == 0


class TestBeingTheSupervisor:
    @pytest.fixture
    def player(self, player_of):
        return player_of("supervisor")

    def marks(self, player, *moves):
        """Each move is a click of its own."""
        runs = [play(player, "be-the-supervisor", [move]) for move in moves]
        return marking.shortfalls(player.lesson.step("be-the-supervisor"), runs[-1], "ko"), runs[-1]

    def test_a_specialist_knows_only_what_it_is_told(self, player):
        passed_on = Say(say="그럼 그거 검정 260으로 해 주세요.", to="action")
        shortfalls, run = self.marks(player, passed_on, Answer(answer="알겠습니다."))
        assert shortfalls and numbers(run) == []
        assert not progress(player, "be-the-supervisor").done

    def test_an_amount_that_no_report_gave_fails(self, player):
        delegation = player.lesson.step("be-the-supervisor").exercise.solution[0]
        shortfalls, _ = self.marks(player, delegation, Answer(answer="A00001입니다. 배송비는 5,000원입니다."))
        assert len(shortfalls) == 1 and "5,000" in shortfalls[0]

    def test_a_detour_passes_and_its_calls_are_counted(self, player):
        exercise = player.lesson.step("be-the-supervisor").exercise
        self.marks(player, Answer(answer="모르겠습니다."))  # a new attempt starts from nothing
        shortfalls, run = self.marks(
            player, Say(say="최근 주문을 보여 주세요.", to="order"), *exercise.solution
        )
        assert (shortfalls, marking.calls_as_supervisor(run)) == ([], exercise.fewest_calls + 3)
        assert progress(player, "be-the-supervisor").done


def test_the_sidebar_s_mode_does_not_change_a_lesson(player_of):
    player = player_of("supervisor")
    run = player.play(player.lesson.steps[0], replace(player.offline(Setup()), mode="lean"))
    assert calls(run.side()) == 4
