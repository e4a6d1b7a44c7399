"""Who is at the table, and how their characters are doing."""

from django.utils.safestring import SafeString

from sheets import access
from sheets.games.sheet import Attempt
from sheets.models import Change, Character
from sheets.screens.panels import Context, Panel, panel
from sheets.screens.roll_buttons import spoken
from sheets.screens.state import TableState


def _member(character: Character, state: TableState) -> Context:
    game = state.game
    return {
        "character": character,
        "seat": state.seats.get(character.seat_id or 0),
        "description": game.describe(character),
        "condition": game.condition(character),
        "gauges": game.gauges(character),
    }


@panel(Change.PARTY | Change.PRESENCE, per_character=True, per_role=True)
def party(panel: Panel, state: TableState) -> Context:
    """On a sheet it also lists the NPCs in view. The GM's screen has a panel for them."""
    characters = sorted(state.characters.values(), key=lambda character: character.is_npc)
    shown = (
        c for c in characters if not c.is_npc or (panel.character_id and access.sees(False, c))
    )
    playing = {character.seat_id for character in characters}
    own = state.characters.get(panel.character_id)
    return {
        "also_played": [c for c in characters if own and own.shares_a_player_with(c)],
        "members": [_member(character, state) for character in shown],
        "others": [seat for seat in state.seats.values() if seat.pk not in playing],
        "present": state.present,
        "can_help": panel.character_id and state.game.help_dice,
    }


@panel(Change.PARTY | Change.NPC_ODDS)
def npcs(panel: Panel, state: TableState) -> Context | SafeString:
    members = []
    for situation in state.situations():
        npc = situation.character
        if npc.is_npc:
            members.append(member := _member(npc, state))
            if npc.flat_rating is not None:
                rollable = state.game.plain_roll(situation.rollables)
                odds = situation.odds(Attempt(rollable))
                member |= {"rollable": rollable, "odds": odds, "spoken": spoken(odds)}
    return {"members": members} if members else SafeString()


@panel(Change.TABLE)
def title(panel: Panel, state: TableState) -> Context:
    return {}
