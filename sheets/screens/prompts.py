"""What the table is waiting for: on a sheet, and on the GM's screen."""

from itertools import groupby

from sheets.games.requests import Request
from sheets.models import Change, Prompt, Visibility
from sheets.screens.panels import Context, Panel, panel
from sheets.screens.sheet import spoken
from sheets.screens.state import TableState


@panel(Change.PROMPTS | Change.ODDS | Change.PARTY, per_character=True)
def prompts(panel: Panel, state: TableState) -> Context:
    seat_id = panel.situation(state).character.seat_id
    waiting = [prompt for prompt in state.prompts if prompt.character and not prompt.answer_id]
    same_player = (p.character for p in waiting if p.character and p.character.seat_id == seat_id)
    return {
        "prompts": [_asking(p, state) for p in waiting if p.character_id == panel.character_id],
        "elsewhere": {c.pk: c.name for c in same_player if seat_id and c.pk != panel.character_id},
    }


@panel(Change.PROMPTS | Change.PARTY)
def pending(panel: Panel, state: TableState) -> Context:
    groups = [list(group) for _, group in groupby(state.prompts, lambda prompt: prompt.origin_id)]
    return {
        "groups": [
            {
                "first": _asking(group[0], state),
                "prompts": group,
                "waiting": any(not prompt.answer_id for prompt in group),
            }
            for group in groups
        ]
    }


def _asking(prompt: Prompt, state: TableState) -> Context:
    context: Context = {"prompt": prompt}
    if prompt.kind == Prompt.Kind.HARM:
        victim = state.situation(prompt.victim_id or 0)
        trackers = state.game.trackers(victim.character) if victim else ()
        return context | {"trackers": [t for t in trackers if t.key in prompt.details["trackers"]]}
    request = Request(**prompt.details)
    if request.visibility != Visibility.EVERYONE:
        context["secrecy"] = Visibility(request.visibility).label
    if situation := state.situation(prompt.character_id or 0):
        attempt = request.attempt(situation)
        context["barred"] = attempt.rollable.barred
        if not attempt.rollable.barred:
            odds = situation.odds(attempt)
            context |= {"odds": odds, "spoken": spoken(odds)}
    return context | {"request": request}
