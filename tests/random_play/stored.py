"""The product's table, read from the database in the model's terms."""

from sheets.games.registry import game_of
from sheets.models import Complication, Prompt
from tests.random_play import model


def sheet(table, character):
    trackers = game_of(table).trackers(character)
    weapon = getattr(character, "weapon_in_hand", None)
    return model.Sheet(
        values={tracker.key: tracker.value for tracker in trackers},
        highs={tracker.key: tracker.high for tracker in trackers},
        is_npc=character.is_npc,
        hidden=character.hidden,
        weapon=weapon.pk if weapon else 0,
        retired=character.retired,
        lurking=character.lurking,
        off_stage=character.off_stage,
        sitting_out=character.sitting_out,
        chips={key: armed["amount"] for key, armed in character.armed.items()},
    )


def complications(table):
    """The rows of those in play, by the entry that added each."""
    rows = Complication.objects.filter(table=table, cleared=False).select_related("origin")
    return {row.origin.number: row for row in rows}


def prompts(table):
    """The id of each prompt that waits."""
    rows = Prompt.objects.filter(table=table, closed=False, answer=None).select_related("origin")
    return {model.Prompt(p.kind, p.origin.number, p.character_id, p.victim_id): p.pk for p in rows}


def answer_to(origin):
    """The number of the entry that answered an entry's one prompt."""
    answer = origin.prompts.get().answer
    assert answer, "Unlike the model: an NPC has not answered by itself"
    return answer.number


def summary(table):
    characters = game_of(table).model.objects.filter(table=table)
    return {
        "sheets": {character.pk: sheet(table, character) for character in characters},
        "complications": {
            number: model.Complication(
                row.name,
                tuple(sorted(row.characters)),
                row.next_roll_only,
                set(row.spent_by),
                row.last_round,
            )
            for number, row in complications(table).items()
        },
        "prompts": set(prompts(table)),
        "fighters": set(table.combatants.values_list("character_id", flat=True)),
    }
