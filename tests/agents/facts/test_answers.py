import tomllib
from pathlib import Path

import pytest

from haru.agents.facts import objections

SCENES = tomllib.loads(Path(__file__).with_name("answers.toml").read_text(encoding="utf-8"))["scene"]


@pytest.mark.parametrize("scene", SCENES, ids=[scene["tools"] for scene in SCENES])
def test_true_answers_pass_and_false_ones_do_not(facts_after, scene):
    facts = facts_after(scene["tools"], scene["said"], scene.get("lang", "ko"))
    hurt = [
        (text, [(o.kind, o.quote) for o in found])
        for text in scene["true"]
        if (found := objections(text, facts))
    ]
    through = [text for text in scene["false"] if not objections(text, facts)]
    assert not hurt + through, "\n".join(map(repr, hurt + through))
