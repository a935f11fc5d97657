from dataclasses import replace

import pytest

from haru.ledger.conversations import find_conversations, start_conversation
from haru.ledger.schema import metadata
from haru.wording import HaruError
from tests.ledger.conftest import run_sql
from tests.scripted import COLD_BREW, SNEAKERS
from tests.shop.shopper import holds


def test_workspaces_share_no_numbers_stock_or_order_state(haru, me):
    other = replace(me, workspace=haru.ledger.scratch())
    me.exchange(SNEAKERS, "블랙/270")
    assert other.stock("운동화") == 37
    holds(other.refund(SNEAKERS), ok=True, action_id="A00001")
    assert [action["type"] for action in me.actions()] == ["교환접수"]


def test_a_reset_clears_one_kind_in_one_workspace(haru, me, workspace):
    other = replace(me, workspace=haru.ledger.scratch())
    for shopper in (me, other):
        shopper.redirect(COLD_BREW)
        shopper.use("create_ticket", category="기타", summary="문의")
    workspace.reset("actions")
    assert (len(me.actions()), len(me.tickets()), len(other.actions())) == (0, 1, 1)
    holds(me.refund(SNEAKERS), action_id="A00001")


def test_a_transaction_that_fails_stores_nothing(me, workspace):
    me.redirect(COLD_BREW)
    before = workspace.revision()
    with pytest.raises(ZeroDivisionError), workspace.writing() as records:
        records.actions.change(records.actions.get("A00001"), status="철회")
        raise ZeroDivisionError
    holds(me.actions()[0], status="완료")
    assert workspace.revision() == before


def test_the_revision_changes_with_a_write_and_not_with_a_read(me, workspace):
    before = workspace.revision()
    me.use("get_my_orders")
    assert workspace.revision() == before
    me.refund(SNEAKERS)
    assert workspace.revision() != before


def test_a_note_is_replaced_and_keeps_any_text(workspace):
    assert workspace.note("progress") is None
    workspace.keep_note("progress", 1)
    workspace.keep_note("progress", {"첫 수업": ["😀", "'; --", None]})
    assert workspace.note("progress") == {"첫 수업": ["😀", "'; --", None]}


def test_a_conversation_is_found_only_in_its_own_workspace(haru, workspace):
    conversation = start_conversation(workspace, "C003")
    for said in ("하나", "둘", "셋"):
        conversation.finish_turn(conversation.add_turn({}), {"said": said}, [{"content": said}])
    [found] = find_conversations(workspace, id=conversation.id)
    assert found.shown(last=2) == [{"said": "둘"}, {"said": "셋"}]
    assert found.messages(last=1) == [{"content": "셋"}]
    assert find_conversations(haru.ledger.scratch(), id=conversation.id) == []


def test_dropping_a_workspace_leaves_no_row_of_it_or_of_its_scratch_ones(haru, me, where):
    def rows():
        return {table: run_sql(where, f"SELECT count(*) FROM {table}") for table in metadata.tables}

    before = rows()
    student = haru.ledger.workspace("student", "personal")
    for workspace in (student, haru.ledger.scratch("sandbox", owner="student")):
        replace(me, workspace=workspace).refund(SNEAKERS)
        workspace.keep_note("seen", True)
        start_conversation(workspace, "C003").add_turn({})
    haru.ledger.drop("student")

    assert rows() == before
    with pytest.raises(HaruError, match="reset or has expired"):
        student.keep_note("seen", True)


def test_only_idle_workspaces_of_the_kind_count_as_unused(haru, workspace, where):
    idle, busy = haru.ledger.scratch(), haru.ledger.scratch()
    run_sql(where, "UPDATE workspaces SET used_time = used_time - 7200")
    busy.keep_note("seen", True)
    assert haru.ledger.unused("scratch", 3600) == [idle.id]
