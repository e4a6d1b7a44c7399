"""The order of a fight, and a character's ways to attack."""

from dataclasses import dataclass

from sheets import access
from sheets.games.situation import Situation
from sheets.models import Change, Character, Combatant
from sheets.screens.panels import Context, Panel, panel
from sheets.screens.roll_buttons import spoken
from sheets.screens.state import TableState


@dataclass(frozen=True)
class Place:
    combatant: Combatant
    character: Character
    fallen: bool
    note: str


def order(state: TableState, is_gm: bool) -> list[Place]:
    """The places in the fight that a viewer may see."""
    combat, places = state.game.combat, []
    for combatant in state.combatants:
        character = state.characters.get(combatant.character_id)
        if character and access.sees(is_gm, character):
            note = combat.initiative_note(combatant.initiative)
            places.append(Place(combatant, character, combat.is_fallen(character), note))
    return places


@panel(Change.FIGHT | Change.PARTY, per_character=True, per_role=True)
def fight(panel: Panel, state: TableState) -> Context:
    if not state.table.in_combat:
        return {}
    places = order(state, panel.is_gm)
    turn = next((place for place in places if place.combatant.has_turn), None)
    fighting = {place.character.pk for place in places}
    # A sheet acts for its own character, and the GM's screen for whoever has the turn.
    actor = panel.character_id or (turn and turn.character.pk)
    return {
        "places": places,
        "turn": turn,
        "up_next": up_next(places, state),
        "actor": actor if actor in fighting else None,
        "is_own_turn": turn and turn.character.pk == panel.character_id,
        "bystanders": [
            c for pk, c in state.characters.items() if panel.is_gm and pk not in fighting
        ],
    }


@panel(Change.FIGHT | Change.PARTY, per_role=True)
def turn(panel: Panel, state: TableState) -> Context:
    """The round, and whose turn it is."""
    places = order(state, panel.is_gm) if state.table.in_combat else []
    return {"now": next((place for place in places if place.combatant.has_turn), None)}


def up_next(places: list[Place], state: TableState) -> list[Place]:
    """Who acts after this turn, soonest first, since a phone has room for only a few."""
    now = next((c.position for c in state.combatants if c.has_turn), 0)
    standing = (place for place in places if not place.fallen)
    return sorted(standing, key=lambda place: place.combatant.position <= now)


def attack_options(situation: Situation, state: TableState, is_gm: bool) -> list[Context]:
    """For each way to attack, each target with the odds against them."""
    attacker, options = situation.character, dict[str, Context]()
    standing = [
        p.character for p in order(state, is_gm) if not p.fallen and p.character != attacker
    ]
    for target in standing:
        for key, attempt in state.game.combat.attacks(attacker, situation.by_name, target).items():
            if not attempt.rollable.barred:
                plan = situation.plan(attempt)
                odds = state.game.odds(plan)
                option = options.setdefault(
                    key, {"key": key, "attempt": attempt, "foes": [], "friends": []}
                )
                side = "friends" if target.is_npc == attacker.is_npc else "foes"
                option[side].append(
                    {
                        "character": target,
                        "gauges": state.game.gauges(target),
                        "plan": plan,
                        "odds": odds,
                        "spoken": spoken(odds),
                    }
                )
    return list(options.values())
