"""A configuration in which one agent has another prompt, to be measured against its own."""

from dataclasses import replace

from haru.lab.batch import Config
from haru.wiring import Haru


def with_prompt(haru: Haru, config: Config, agent: str, prompt: str) -> Config:
    """`agent` is a specialist's key, or else the lead. It gets this prompt in either language."""
    prompt, team = prompt.strip(), config.setup.team or haru.team
    if agent in team:
        team = team.joined_by(replace(team[agent], prompt=prompt, prompt_en=""))
    else:
        team = replace(team, lead_prompt=prompt)
    return replace(config, setup=replace(config.setup, team=team), prompt=(agent, prompt))
