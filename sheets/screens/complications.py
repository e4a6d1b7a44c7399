"""The GM's view of complications: those in force, and what one more would do."""

from collections.abc import Mapping

from engine.names import in_a_list, name_key
from sheets.games.situation import modifier_of
from sheets.models import Change, Character, Complication, Effect, PreparedComplication
from sheets.models.sql import Query
from sheets.screens.panels import Context, Panel, panel
from sheets.screens.state import TableState

SUGGESTIONS = 8


def scope_of(complication: Complication, character_id: int = 0) -> str:
    """Which rolls it hits and for how long."""
    effect = Effect(complication.effect)
    kind = [effect.label.lower()] if effect is not Effect.COMPLICATION else []
    names = complication.hits("ratings", character_id) + complication.hits("skills", character_id)
    rolls = in_a_list(names) or "every roll"
    span = (
        f"through round {complication.last_round}" if complication.last_round else "until cleared"
    )
    span = "next roll only" if complication.next_roll_only else span
    return " · ".join([rolls, *kind, span])


def everyone_but(complication: Complication, characters: Mapping[int, Character]) -> str:
    spared = [characters[pk].name for pk in complication.characters if pk in characters]
    return f"Everyone but {in_a_list(spared)}" if spared else "Everyone"


def audience_of(complication: Complication, characters: Mapping[int, Character]) -> str:
    if complication.everyone and not complication.spent_by:
        return everyone_but(complication, characters)
    return in_a_list(c.name for pk, c in characters.items() if complication.awaits(pk)) or "Nobody"


def summary_of(complication: Complication, state: TableState) -> str:
    if state.table.is_solo:
        return scope_of(complication)
    return f"{audience_of(complication, state.characters)} · {scope_of(complication)}"


@panel(Change.COMPLICATIONS | Change.PARTY)
def complications(panel: Panel, state: TableState) -> Context:
    # One-roll complications vanish as players roll, so they go where they move nothing else.
    lasting_first = sorted(state.complications, key=lambda c: c.next_roll_only)
    return {"rows": [(c, modifier_of(c), summary_of(c, state)) for c in lasting_first]}


_prepared = Query(
    PreparedComplication,
    """WHERE scene_id IN (
        SELECT id FROM sheets_preparedscene WHERE table_id = %s AND begun_at = (
            SELECT MAX(number) FROM sheets_event
            WHERE table_id = %s AND kind = 'scene' AND NOT undone
        )
    ) ORDER BY id""",
)
"""Those of the scene in play. Every complication that is added waits for this query."""


@panel(Change.COMPLICATIONS | Change.SCENES)
def suggestions(panel: Panel, state: TableState) -> Context:
    """All of the scene's own, then the latest that were used, then the game's."""
    prepared = _prepared(state.table.pk, state.table.pk)
    used = Complication.objects.filter(table_id=state.table.pk, effect=Effect.COMPLICATION)
    recent = used.order_by("-pk").values_list("name", flat=True)[: SUGGESTIONS * 3]
    names = {name_key(each.name): str(each) for each in prepared}
    for name in (*recent, *state.game.suggestions):
        names.setdefault(name_key(name), name)
    for active in state.complications:
        names.pop(name_key(active.name), None)
    return {"names": list(names.values())[: max(SUGGESTIONS, len(prepared))]}


def target_names(state: TableState) -> tuple[list[str], list[str]]:
    """The ratings and the skills on this table's sheets, each name once however it is typed."""
    ratings = [rating for situation in state.situations() for rating in situation.ratings]
    skills = {name_key(r.name): r.name for rating in ratings for r in rating.rollables}
    rating_names = {name_key(rating.name): rating.name for rating in ratings}
    return list(rating_names.values()), [skills[key] for key in sorted(skills)]


@panel(Change.PARTY)
def targets(panel: Panel, state: TableState) -> Context:
    ratings, skills = target_names(state)
    return {"characters": state.characters.values(), "ratings": ratings, "skills": skills}
