"""Spending experience."""

from sheets.models import listed
from tests.random_play.model import Model
from tests.random_play.moves.corrections import take_back
from tests.random_play.moves.registry import move


def price_for(play):
    who, price = play.someone(lambda sheet: not sheet.is_npc), play.pick((0, 0, 1, 2))
    return who, price, price > play.model.sheets[who].values["experience"]


@move(fight=2, story=2)
def buy_a_power(play):
    who, price, refused = price_for(play)
    part, name = "charms" if play.is_qwixalted else "xceptions", f"Gift {len(play.taps)}"
    entry = play.tap(
        play.player_of(who), "buy-entry", who, part, name=name, price=price, refused=refused
    )
    if not refused:
        play.record(entry, Model.step, who, "experience", -price)


@move(fight=3, story=2)
def raise_a_score(play):
    who, price, refused = price_for(play)
    score = play.pick(() if play.is_qwixalted else listed(play.character(who).scores))
    full = play.model.sheets[who].highs[score.name]
    seen = full - play.chance(0.15)
    refused = refused or seen != full or full == 4
    address = "raise-rating", who, "abilities", score.pk
    entry = play.tap(play.player_of(who), *address, seen=seen, price=price, refused=refused)
    if not refused:
        play.record(entry, Model.step, who, "experience", -price)
        play.record(entry, Model.grow, who, score.name, seen)


@move(fight=1, story=1)
def undo_a_purchase(play):
    purchases = play.events(kind="grew", undone=False).values_list("number", flat=True)
    take_back(play, play.pick(purchases))
