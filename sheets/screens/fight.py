"""The order of a fight, and a character's ways to attack."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from sheets import access
from sheets.actions.party import playing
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


@panel(Change.FIGHT)
def combat_button(panel: Panel, state: TableState) -> Context:
    return {}


@panel(Change.FIGHT | Change.PARTY | Change.NPC_ODDS | Change.COMPLICATIONS)
def acting(panel: Panel, state: TableState) -> Context | SafeString:
    """Whose turn it is, for the GM. On a foe's turn, each target is a button."""
    current = state.table.in_combat and next((c for c in state.combatants if c.has_turn), None)
    if not current:
        return SafeString()
    now = next((place for place in order(state, is_gm=True) if place.combatant == current), None)
    options = []
    if now and now.character.is_npc and not now.fallen:
        options = attack_options(state.situation_of(now.character), state, is_gm=True)
    return {"current": current, "now": now, "attack": options[0] if options else None}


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
        place.character
        for place in order(state, is_gm)
        if not (place.fallen or place.character.sitting_out or place.character == attacker)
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


def line_up(state: TableState) -> Context:
    """Who could be in a new fight, whether each is expected to be, and the real dice to throw."""
    combat, cast = state.game.combat, state.characters.values()
    party = playing(cast)
    situations = map(state.situation_of, party if state.table.real_dice else ())
    return {
        "table": state.table,
        "characters": [(c, not combat.is_fallen(c) and (c.is_npc or c in party)) for c in cast],
        "by_hand": [
            (s.character, s.plan(combat.initiative(s.character, s.by_name)).dice)
            for s in situations
        ],
    }
