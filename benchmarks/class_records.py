"""What the students of the load benchmark say, and what the ledger must hold afterwards."""

import json
import secrets
from dataclasses import replace

from haru.chat.history import turns_of
from haru.classroom.roster import Roster
from haru.ledger.conversations import find_conversations, start_conversation
from haru.ledger.workspaces import Workspace
from haru.lessons.library import load_library
from haru.lessons.progress import note_place
from haru.wiring import Haru
from haru.wording import say


def address_of(number: int) -> str:
    """Each student has their own, so a record in the wrong workspace shows."""
    return f"서울 중구 세종대로 {number}"


def messages_of(number: int) -> list[str]:
    _, *messages = say("chat.example.course.five_turns", "ko").splitlines()
    return [message.replace(address_of(110), address_of(number)) for message in messages]


def add_absent_students(haru: Haru, numbers: range) -> None:
    """They have no page open. Each has begun a lesson, and has a copy of one finished conversation."""
    if not numbers:
        return
    lessons, chat = load_library(haru.settings.data).lessons, haru.new_chat(played := haru.ledger.scratch())
    turns = [chat.say(message).model_dump_json() for message in messages_of(110)]
    with played.reading() as records:
        (exchange, moved), (ticket,) = records.actions.find(), records.tickets.find()
    haru.ledger.drop(played.id)
    for number in numbers:
        student = Roster(haru.ledger.database).join(secrets.token_hex(32), f"학생 {number}")
        workspace, lesson = haru.ledger.workspace(student.id), lessons[number % len(lessons)]
        note_place(workspace, lesson.id, lesson.steps[0].id)
        conversation = start_conversation(workspace, exchange.customer_id)
        for turn in turns:
            conversation.add_turn(json.loads(turn.replace(address_of(110), address_of(number))))
        with workspace.writing() as records:
            records.actions.add(replace(exchange, conversation_id=conversation.id))
            records.actions.add(
                replace(moved, conversation_id=conversation.id, new_address=address_of(number))
            )
            records.tickets.add(replace(ticket, conversation_id=conversation.id))


def check_records(haru: Haru, workspaces: int) -> list[str]:
    ids = {student.nickname: student.id for student in Roster(haru.ledger.database).students()}
    problems = [f"the shared workspace holds {made}" for made in _records(haru.ledger.workspace())]
    for number in range(1, workspaces + 1):
        workspace = haru.ledger.find(ids.get(f"학생 {number}", ""))
        made = _records(workspace) if workspace else []
        turns = (
            [turn for each in find_conversations(workspace) for turn in turns_of(each)] if workspace else []
        )
        if made != [("A00001", "블랙/270"), ("A00002", address_of(number)), ("T00001", "계정결제")]:
            problems.append(f"student {number} has the records {made}")
        if [turn.said for turn in turns if not turn.failure] != messages_of(number):
            problems.append(f"student {number} has the turns {[(t.said, t.failure) for t in turns]}")
    return problems


def _records(workspace: Workspace) -> list[tuple[str, str | None]]:
    with workspace.reading() as records:
        return [
            *(
                (action.action_id, action.new_address or action.new_option)
                for action in records.actions.find()
            ),
            *((ticket.ticket_id, ticket.category) for ticket in records.tickets.find()),
        ]
