"""The cast on the table screen: their order and health, and who is left out."""

import re

from sheets.models import Combatant
from sheets.tokens import SCREEN
from tests.listening import Listener


def board(cast):
    page = cast.stranger.get("watch", SCREEN.token(cast.table)).text
    return page[page.index('id="board"') : page.index('class="feed"')]


def health(html):
    return re.findall(r'aria-label="([^"]+ \d+ of \d+)"', html)


def test_a_fight_is_shown_in_order_with_the_health_that_players_see(cast):
    (ogre,) = cast.gm.add_npcs("Ogre")
    cast.gm.do("start-fight", characters=[cast.ana.character_id, cast.ben.character_id, ogre.pk])
    names = [place.character.name for place in Combatant.objects.order_by("position")]
    shown = board(cast)
    assert sorted(names, key=shown.index) == names
    sheet = cast.ana.get("sheet", cast.ana.character_id).text
    assert health(shown) == health(re.search(r'<ul class="members">.*?</ul>', sheet)[0]) != []


def test_a_foe_who_is_kept_hidden_or_off_stage_leaves_no_trace(cast):
    gm, party = cast.gm, [cast.ana.character_id, cast.ben.character_id]
    before, screen = board(cast), Listener(cast.stranger, "display")
    (lurker,), (reserve,) = gm.add_npcs("Lurker"), gm.add_npcs("Reserve")
    gm.do("hide-npc", lurker.pk)
    gm.do("off-stage", reserve.pk)
    assert health(board(cast)) == health(before)
    gm.do("start-fight", characters=[*party, lurker.pk])

    assert Combatant.objects.filter(character=lurker).exists()
    assert sorted(health(board(cast))) == sorted(health(before))
    assert not re.search("Lurker|Reserve", board(cast) + screen.hear())
