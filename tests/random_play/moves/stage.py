"""Who is on stage and in play, and what the GM does to many characters at once."""

from tests.random_play.model import SCORES, Model
from tests.random_play.moves.registry import move


def band(play, test):
    """One NPC, on stage or off, and perhaps the others of whom the same is true."""
    sheets = play.model.sheets
    npcs = [who for who in play.model.present if sheets[who].is_npc and test(sheets[who])]
    first = play.pick(npcs)
    return [first, *(who for who in npcs if who != first and play.chance(0.3))]


def send_off(play, entry, npcs):
    for who in npcs:
        for flag in ("hidden", "off_stage"):
            play.record(entry, Model.set, who, flag, True)


@move(fight=3, story=1)
def keep_hidden(play):
    npcs = band(play, lambda sheet: not sheet.lurking)
    play.tap(play.gm, "hide-npc", npcs[0], band=npcs[1:])
    for who in npcs:
        for flag in ("hidden", "lurking"):
            play.record(None, Model.set, who, flag, True)


@move(fight=2, story=1.5)
def show(play):
    npcs = band(play, lambda sheet: sheet.hidden)
    play.tap(play.gm, "hide-npc", npcs[0], band=npcs[1:], show=1)
    for who in npcs:
        play.bring_into_view(who)


@move(fight=1.5, story=1)
def take_off_stage(play):
    npcs = band(play, lambda sheet: not sheet.off_stage)
    play.tap(play.gm, "off-stage", npcs[0], band=npcs[1:])
    send_off(play, None, npcs)


@move(fight=5, story=3)
def bring_on_stage(play):
    npcs = band(play, lambda sheet: sheet.off_stage)
    play.tap(play.gm, "off-stage", npcs[0], band=npcs[1:], back=1)
    for who in npcs:
        play.record(None, Model.set, who, "off_stage", False)


@move(fight=2, story=1.5)
def sit_out_or_return(play):
    who = play.someone(lambda sheet: not sheet.is_npc)
    was_out = play.model.sheets[who].sitting_out
    person = play.pick((play.gm, play.player_of(who)))
    play.tap(person, "sit-out", who, **({"back": 1} if was_out else {}))
    play.record(None, Model.set, who, "sitting_out", not was_out)


@move(fight=3, story=0.3)
def clear_the_fallen(play):
    sheets = play.model.sheets
    fallen = [who for who in play.model.on_stage if sheets[who].is_npc and sheets[who].fallen]
    entry = play.table.last_event + 1
    play.tap(play.gm, "clear-fallen", refused=not fallen)
    send_off(play, entry, fallen)


@move(fight=2, story=1)
def heal_the_party(play):
    entry = play.tap(play.gm, "heal-party")
    for who in play.model.party:
        highs = play.model.sheets[who].highs
        for tracker in ("damage", "wounds") if play.is_qwixalted else SCORES:
            play.record(entry, Model.mark, who, tracker, highs[tracker] if tracker in SCORES else 0)
