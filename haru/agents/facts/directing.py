"""Whether a message tells the shop to do something, judged by its grammar and not by its verb."""

import re

from haru.models.offline.learned import chances
from haru.models.offline.understand.scope import whole_of
from haru.models.offline.understand.text import prepared

# Korean puts the order at the end of the sentence, English at its start. No other clause may come between.
_AFTER = (
    r"[가-힣]{0,4}(?: ?입니다\.*)?(?: [가-힣]{1,6}(?<![고구데])){0,7}? ?"
    r"(?:주세[요여용염]|줘\w?|주[이]?소|주[라삼셈셔]|해도|주실래\w?|주시겠\w+|줄래\w?|[시십]죠|[합갑]시다"
    r"|[할을탈갈낼꿀를][게께래]\w?|(?:하겠|좋겠)(?:[습슴]\w+|어\w?)|부탁\w*|바[랍람]\w*|요망|플리즈|ㄱㄱ+|고고)"
    r"[ ㅋㅎㅠㅜ]*(?:$|[^\w ]|감사|고[맙마]|(?:사이즈|색\w?)[는은도])"
)
_BEFORE = (
    r"\b(?:(?:can|could|would|will) (?:you|u|ye|ya)|please|pl[sz]|kindly|wanna|gimme|lemme|let['’]?s)"
    r"(?: just| please| go ahead and| get| do| have| an?)* "
)
_TOWARDS = r"(?:[\w'’-]+ ){1,6}(?:to|for(?: an?)?) (?=\d|[가-힣])"
# It enquires, supposes, quotes or forbids.
_OTHERWISE = re.compile(
    r"알려|궁금|얼마|확인|조회|설명|정리|비교|계산|안내|가르쳐|보여|적어|말해|알아|방법|어떻게|언제|가능|고민|기[다달]|마[세시]|없게"
    r"|(?<!주시)[가-힣]면(?! 좋)[ ,]|[라다]고 |달라|[\"“]|다음|아님|안 ?[해할하]"
    r"|\b(?:how|what|when|whether|tell|check|know|explain|before|after|unless|not|don['’]?t|keep)\b",
    re.IGNORECASE,
)
_SOUNDS_MEANT = 0.45  # the classifier's chance that a change is wanted now


def is_directed(text: str, change: str) -> bool:
    """`change` is a pattern for the words that name it. The grammar and the classifier must both agree."""
    directed = re.search(f"(?:{change}){_AFTER}|{_BEFORE}(?:{_TOWARDS})?(?:{change})", text, re.IGNORECASE)
    if not directed or _OTHERWISE.search(text):
        return False
    return chances("requests", whole_of(prepared(text)))["now"] >= _SOUNDS_MEANT
