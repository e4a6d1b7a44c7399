"""What the table is waiting for: on a sheet, and on the GM's screen."""

from itertools import groupby

from django.utils.safestring import SafeString

from sheets import access
from sheets.events.codec import question_of, read_as
from sheets.events.history import standing
from sheets.events.prompts import Harm
from sheets.events.rolls import Roll
from sheets.games.requests import attempts_at, button_of, request_in
from sheets.models import Change, Character, Combatant, Prompt, Table, Visibility
from sheets.screens.fight import order, up_next
from sheets.screens.panels import Context, Panel, panel
from sheets.screens.roll_buttons import spoken
from sheets.screens.state import TableState


@panel(Change.PROMPTS | Change.ODDS | Change.PARTY | Change.FIGHT, per_character=True)
def prompts(panel: Panel, state: TableState) -> Context | SafeString:
    if not (state.prompts or state.table.in_combat):
        return SafeString()
    own = panel.situation(state).character
    # Only a GM opens an NPC's sheet. A hit on a hidden NPC waits on the GM's screen instead.
    waiting = [
        prompt
        for prompt in state.prompts
        if not prompt.answer_id and (not prompt.victim or access.sees(own.is_npc, prompt.victim))
    ]
    awaited = [prompt.character for prompt in waiting]
    if state.table.in_combat:
        awaited += [combatant.character for combatant in state.combatants if combatant.has_turn]
    return {
        "turn": _own_turn(own, state),
        "prompts": [
            _asking(p, state)
            # A hit comes before a request.
            for p in sorted(waiting, key=lambda prompt: prompt.victim is None)
            if p.character_id == own.pk
        ],
        "elsewhere": {c.pk: c.name for c in awaited if c and own.shares_a_player_with(c)},
    }


def _own_turn(own: Character, state: TableState) -> Context | None:
    places = order(state, is_gm=own.is_npc) if state.table.in_combat else []
    place = next((p for p in places if p.combatant.has_turn and p.character.pk == own.pk), None)
    if place is None:
        return None
    return {
        "place": place,
        "next": next(iter(up_next(places, state)), None),
        "has_attacked": _has_attacked(place.combatant, state.table),
    }


def _has_attacked(turn: Combatant, table: Table) -> bool:
    """Whether an attack made in this turn stands. Not if the turn's start is unknown."""
    began = turn.turn_given_by
    if began is None and table.round == 1 and turn.roll:
        began = turn.roll.number
    if began is None:
        return False
    rolls = standing(table, Roll).filter(character_id=turn.character_id, number__gt=began)
    return any(read_as(Roll, roll).target_id for roll in rolls)


@panel(Change.PROMPTS | Change.FIGHT | Change.PARTY, per_character=True)
def wanted(panel: Panel, state: TableState) -> Context:
    """Edit mode has no dock, so it says when the table is waiting for this character."""
    own = panel.character_id
    waiting = (p for p in state.prompts if p.character_id == own and not p.answer_id)
    fighters = state.combatants if state.table.in_combat else ()
    return {
        # As on the sheet, a hit on a hidden NPC is the GM's business.
        "is_asked": any(not p.victim or access.sees(False, p.victim) for p in waiting),
        "has_turn": any(c.has_turn and c.character_id == own for c in fighters),
    }


@panel(Change.PROMPTS | Change.PARTY)
def pending(panel: Panel, state: TableState) -> Context:
    by_origin = groupby(state.prompts, lambda prompt: prompt.origin_id)
    groups = [[_asking(prompt, state) for prompt in group] for _, group in by_origin]
    groups.sort(key=lambda group: group[0]["prompt"].victim is None)  # Hits come first.
    return {"groups": [(g, any(map(_can_be_answered, g)), _total(g, state)) for g in groups]}


def _total(group: list[Context], state: TableState) -> int | None:
    """The successes so far of several who were asked together."""
    if len(group) < 2 or group[0]["request"].is_contest:
        return None
    answers = (asking["prompt"].answer for asking in group)
    return sum(state.game.progress(read_as(Roll, answer).outcome) for answer in answers if answer)


def _can_be_answered(asking: Context) -> bool:
    return not (asking["prompt"].answer_id or asking.get("barred"))


def _asking(prompt: Prompt, state: TableState) -> Context:
    question = question_of(prompt)
    context: Context = {"prompt": prompt, "question": question}
    if isinstance(question, Harm):
        victim = state.situation(prompt.victim_id or 0)
        trackers = state.game.trackers(victim.character) if victim else ()
        return context | {"trackers": [t for t in trackers if t.key in question.trackers]}
    request = request_in(prompt)
    if request.visibility != Visibility.EVERYONE:
        context["secrecy"] = request.visibility.label
    if request.clock_id:
        context["clock"] = next((c for c in state.clocks if c.pk == request.clock_id), None)
    if prompt.answer:
        roll = read_as(Roll, prompt.answer)
        count, _, _reason = roll.outcome.tally.partition(",")
        context |= {"outcome": roll.shown, "skill": roll.skill, "count": count}
    elif situation := state.situation(prompt.character_id or 0):
        attempt = attempts_at(request, situation)[0]
        context["barred"] = attempt.rollable.barred
        if not attempt.rollable.barred:
            odds = situation.odds(attempt)
            context |= {"odds": odds, "spoken": spoken(odds)}
            context |= {"skill": attempt.name, "key": button_of(attempt)}
    return context | {"request": request}
