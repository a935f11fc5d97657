"""The passcode, and the browsers that have given it. A browser is known by the hash of its token."""

import math
import re
import secrets
import time
import unicodedata
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from haru.classroom.mode import is_loopback
from haru.classroom.rules import one_at_a_time
from haru.ledger.database import Database
from haru.ledger.schema import class_guesses, class_instructors, class_settings
from haru.wording import HaruError

SIGN_IN_SECONDS = 12 * 3600
GUESS_SECONDS = 5 * 60  # how long a wrong guess is held against a client
GUESSES_PER_CLIENT = 5
GUESSES_IN_ALL = 30

# Every page asks this, and building a query costs more than running it.
_SIGN_IN_TIME = select(class_instructors.c.time).filter_by(token_hash=bindparam("token_hash"))


@dataclass(frozen=True)
class Instructors:
    database: Database

    def passcode(self, renew: bool = False) -> str:
        """It outlives a restart. Renewing it signs everyone out."""
        with one_at_a_time(self.database) as connection:
            passcode: str | None = connection.scalar(select(class_settings.c.passcode))
            if renew or not passcode:
                # Digits, because they are typed the same whichever language the keyboard is in.
                passcode = "-".join(f"{secrets.randbelow(10_000):04}" for _ in range(3))
                connection.execute(update(class_settings).values(passcode=passcode))
                connection.execute(delete(class_instructors))
                connection.execute(delete(class_guesses))
            return passcode

    def sign_in(self, token_hash: str, guess: str, client: str) -> None:
        """`client` is the network address, which clearing cookies does not change."""
        if not guess.strip():
            raise HaruError("classroom.passcode.empty")
        with one_at_a_time(self.database) as connection:
            _refuse_too_many(connection, client)
            passcode = connection.scalar(select(class_settings.c.passcode))
            if passcode and secrets.compare_digest(_bare(guess), _bare(passcode)):
                ended = class_instructors.c.time < time.time() - SIGN_IN_SECONDS
                again = class_instructors.c.token_hash == token_hash
                connection.execute(delete(class_instructors).where(ended | again))
                connection.execute(insert(class_instructors).values(token_hash=token_hash, time=time.time()))
                return
            connection.execute(insert(class_guesses).values(client=client, time=time.time()))
        raise HaruError("classroom.passcode.wrong")  # outside the transaction, so that the guess is kept

    def sign_out(self, token_hash: str) -> None:
        with self.database.writing() as connection:
            connection.execute(delete(class_instructors).filter_by(token_hash=token_hash))

    def has(self, token_hash: str) -> bool:
        with self.database.reading() as connection:
            signed_in = connection.scalar(_SIGN_IN_TIME, {"token_hash": token_hash})
        return signed_in is not None and time.time() - signed_in < SIGN_IN_SECONDS

    def count(self) -> int:
        current = select(func.count()).where(class_instructors.c.time > time.time() - SIGN_IN_SECONDS)
        with self.database.reading() as connection:
            return connection.execute(current).scalar_one()


def _refuse_too_many(connection: Connection, client: str) -> None:
    """A refused guess is not looked at, so it tells nothing and does not lengthen the wait."""
    since = time.time() - GUESS_SECONDS
    connection.execute(delete(class_guesses).where(class_guesses.c.time < since))
    guesses = connection.execute(select(class_guesses).order_by(class_guesses.c.time.desc())).all()
    barring = [guess for guess in guesses if guess.client == client][GUESSES_PER_CLIENT - 1 :]
    if not is_loopback(client):  # a roomful of guessers cannot lock the instructor out of their own computer
        barring += guesses[GUESSES_IN_ALL - 1 :]
    if barring:
        seconds = max(guess.time for guess in barring) - since
        raise HaruError("classroom.passcode.wait", minutes=math.ceil(seconds / 60))


def _bare(passcode: str) -> bytes:
    return re.sub(r"[\s-]", "", unicodedata.normalize("NFKC", passcode)).encode(errors="replace")
