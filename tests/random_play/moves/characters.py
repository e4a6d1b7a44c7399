"""Characters coming and going, and the numbers on their sheets."""

from sheets.models import kept, listed
from tests.random_play.model import SCORES, Model
from tests.random_play.moves.registry import move
from tests.random_play.moves.turns import leave
from tests.random_play.play import Secret, need


@move(fight=1, story=1)
def add_npcs(play):
    need(len(play.model.sheets) < 5)
    name, size = f"Foe{len(play.model.sheets)}", play.pick((2, 3))
    count = play.pick((1, 1, 2))
    play.tap(play.gm, "add-npcs", name=name, count=count, health=size + 1, score=size, defence=0)
    for npc in play.gm.npcs()[-count:]:
        play.admit(npc)
        play.secrets["npc", npc.pk] = Secret(npc.name, {play.gm})


@move(fight=0.7, story=0.7)
def retire(play):
    who = play.someone()
    play.tap(play.player_of(who), "retire", who)
    leave(play, who)
    play.record(None, Model.retire, who)


@move(fight=4, story=4)
def bring_back(play):
    who = play.pick(who for who, sheet in play.model.sheets.items() if sheet.retired)
    play.tap(play.player_of(who), "retire", who, restore=1)
    play.record(None, Model.set, who, "retired", False)


def change_tracker(play, who, tracker, value):
    """Type the value, or step to it."""
    sheet, person = play.model.sheets[who], play.player_of(who)
    step, refused = value - sheet.values[tracker], not 0 <= value <= sheet.highs[tracker]
    is_typed = value >= 0 and play.chance(0.4)
    how = {"to": value} if is_typed else play.pick(({"step": step}, {"to": f"{step:+}"}))
    need(is_typed or step)
    number = play.tap(person, "track", who, tracker=tracker, refused=refused, **how)
    if not refused:
        change = (Model.mark, who, tracker, value) if is_typed else (Model.step, who, tracker, step)
        play.record(number if step else None, *change)


@move(fight=4, story=5)
def track(play):
    who = play.someone()
    values = play.model.sheets[who].values
    tracker = play.pick(key for key in values if key not in ("wounds", "limit") or play.chance(0.3))
    change_tracker(play, who, tracker, values[tracker] + play.pick((-2, -1, -1, 0, 1, 1, 2, 3)))


@move(fight=5, story=2)
def revive(play):
    who = play.someone(lambda sheet: sheet.fallen)
    values = play.model.sheets[who].values
    if play.is_qwixalted:
        change_tracker(play, who, "damage", play.pick(range(values["damage"])))
    else:
        change_tracker(play, who, next(score for score in SCORES if not values[score]), 1)


def cannot_hold(sheet, tracker, high):
    value = sheet.values[tracker]
    return value > high if tracker == "damage" else value and sheet.highs[tracker] - value >= high


@move(fight=3, story=1)
def resize_npc(play):
    who, high = play.someone(lambda sheet: sheet.is_npc), play.pick((1, 2, 3, 4))
    trackers = ("damage",) if play.is_qwixalted else SCORES
    refused = any(cannot_hold(play.model.sheets[who], tracker, high) for tracker in trackers)
    numbers = {"name": play.character(who).name, "health": high, "score": high, "defence": 0}
    play.tap(play.gm, "change-npc", who, refused=refused, **numbers)
    for tracker in () if refused else trackers:
        play.record(None, Model.resize, who, tracker, high)


@move(fight=2, story=1)
def resize_sheet(play):
    who, high = play.someone(lambda sheet: not sheet.is_npc), play.pick((2, 3, 4))
    character = play.character(who)
    if play.is_qwixalted:
        tracker, part, row, field = "damage", "basics", character, "health"
    else:
        row = play.pick(listed(character.scores))
        tracker, part, field = row.name, "abilities", "full"
    sheet = play.model.sheets[who]
    refused = cannot_hold(sheet, tracker, high)
    address = "save-field", who, part, row.pk, field
    play.tap(play.player_of(who), *address, refused=refused, **{field: high})
    if not refused:
        play.record(None, Model.resize, who, tracker, high)


@move(fight=2, story=0.5)
def draw_or_sheathe(play):
    need(play.is_qwixalted)
    who = play.someone(lambda sheet: not sheet.is_npc)
    weapon = play.pick(kept(play.character(who).weapons)).pk
    draws = play.model.sheets[who].weapon != weapon
    play.tap(play.player_of(who), "save-field", who, "weapons", weapon, "in_hand", in_hand=draws)
    play.record(None, Model.set, who, "weapon", weapon if draws else 0)
