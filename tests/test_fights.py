import re

import pytest

from sheets.models import Combatant, Prompt, Table
from sheets.tokens import SCREEN
from tests.cast import text
from tests.entries import arithmetic, roll_in


def order():
    return [combatant.character.name for combatant in Combatant.objects.all()]


def turn():
    return Combatant.objects.get(has_turn=True)


def waiting():
    return Prompt.objects.get(closed=False)


def scores(character):
    return [score.current for score in character.scores.all()]


@pytest.fixture
def brawl(xceptional, dice):
    """Ana, then two thugs, then Ben."""
    xceptional.thugs = xceptional.gm.add_npcs("Thug", count=2)
    dice(4, 6, 4, 2)
    xceptional.gm.start_fight()
    return xceptional


def test_initiative_is_a_d5_highest_first_and_player_characters_win_ties(brawl):
    assert order() == ["Mother Rivet", "Thug 1", "Thug 2", "Penny Parallax"]
    page = text(brawl.ana.get("sheet", brawl.ana.character_id))
    assert "Your turn Round 1 · moves 4″" in page
    assert "Initiative 0" in text(brawl.gm.get("member", brawl.ben.character_id))
    for _ in range(3):
        brawl.gm.do("next-turn", turn().pk)
    assert "Round 1 · moves 1″ Penny Parallax" in text(brawl.gm.get("table"))


def test_the_turn_is_ended_by_its_player_or_the_gm_and_only_once(brawl):
    first = turn()
    assert brawl.ben.post("next-turn", first.pk).status_code == 403
    brawl.ana.do("next-turn", first.pk)
    assert brawl.gm.post("next-turn", first.pk).status_code == 409
    assert "Round 1 Thug 1" in text(brawl.ben.get("sheet", brawl.ben.character_id))
    screen = brawl.stranger.get("watch", SCREEN.token(brawl.table)).text
    assert "Thug" in re.search(r'class="card now".*?</li>', screen)[0]


def test_next_turn_skips_the_fallen_and_counts_rounds(brawl):
    brawl.gm.do("track", brawl.thugs[0].pk, tracker="Rage", to=0)
    taken = []
    for _ in range(3):
        brawl.gm.do("next-turn", turn().pk)
        taken.append((Table.objects.get().round, turn().character.name))
    assert taken == [(1, "Thug 2"), (1, "Penny Parallax"), (2, "Mother Rivet")]


def test_people_join_leave_and_are_reordered(brawl, dice):
    brawl.ana.do("leave-fight", brawl.ana.character_id)
    assert turn().character.name == "Thug 1"
    dice(2)
    brawl.ana.do("join-fight", brawl.ana.character_id)
    brawl.gm.do("move-earlier", brawl.ben.character_id)
    assert order() == ["Thug 1", "Mother Rivet", "Penny Parallax", "Thug 2"]
    brawl.gm.do("retire", brawl.thugs[0].pk)
    assert turn().character.name == "Mother Rivet"


@pytest.mark.parametrize("turns_over", range(4))
@pytest.mark.parametrize("place", range(4))
def test_however_the_order_is_changed_each_has_one_turn_in_the_round(brawl, turns_over, place):
    had, moved = [], Combatant.objects.get(position=place)
    while Table.objects.get().round == 1:
        if len(had) == turns_over:
            refused = brawl.gm.post("move-earlier", moved.character_id).status_code == 409
            assert refused == (0 < place == turns_over)
        had.append(turn().character.name)
        brawl.gm.do("next-turn", turn().pk)
    assert sorted(had) == sorted(order())


@pytest.mark.parametrize(("defence", "chooser"), [((6, 6), "ben"), ((5, 5), "ana")])
def test_a_hit_is_answered_and_whoever_controls_it_chooses_the_point(brawl, dice, defence, chooser):
    ana, ben = brawl.ana, brawl.ben
    dice(1, 1, *defence)
    ana.do("attack", ana.character_id, attack="Aim", target=ben.character_id)
    assert "Answer: roll Dodge" in ben.get("sheet", ben.character_id).text
    ben.do("answer", waiting().pk)
    other = ana if chooser == "ben" else ben
    assert other.post("harm", waiting().pk, tracker="Grace").status_code == 403
    getattr(brawl, chooser).do("harm", waiting().pk, tracker="Grace", amount=3)
    assert ben.character.scores.get(name="Grace").current == 3
    assert ben.odds("Aim") == "target 9, 72%"


def test_a_miss_prompts_nobody(brawl, dice):
    dice(5, 5)
    brawl.ana.do("attack", brawl.ana.character_id, attack="Strike", target=brawl.ben.character_id)
    assert not Prompt.objects.exists()


def test_an_npc_who_attacks_a_player_is_shown_and_the_gm_can_answer_for_the_player(xceptional):
    gm, ana = xceptional.gm, xceptional.ana
    thug, _ = gm.add_npcs("Thug", count=2)
    ana.do("track", ana.character_id, tracker="Grace", to=1)
    gm.do("attack", thug.pk, attack="Focus", target=ana.character_id)
    assert "Thug 1 hits Mother Rivet Success" in ana.log()
    assert "Thug 1 rolled Focus at Mother Rivet" in ana.get("log", before=10**9).text
    assert "Thug 2" not in ana.get("sheet", ana.character_id).text
    gm.do("answer", waiting().pk)
    gm.do("harm", waiting().pk, tracker="Grace")
    assert "Thug 1 hits Mother Rivet for 1 Grace: unconscious" in ana.log()


def test_the_gm_can_cancel_a_prompt(brawl):
    brawl.gm.do("attack", brawl.thugs[0].pk, attack="Strike", target=brawl.ana.character_id)
    brawl.gm.do("put-away", waiting().origin.number)
    assert "Answer:" not in brawl.ana.get("sheet", brawl.ana.character_id).text


def test_a_hit_on_an_npc_who_is_hidden_again_is_left_to_the_gm(brawl, dice):
    gm, ana, thug = brawl.gm, brawl.ana, brawl.thugs[0]
    gm.do("hide-npc", thug.pk, show=1)
    dice(1, 1, 5, 5)
    ana.do("attack", ana.character_id, attack="Strike", target=thug.pk)
    assert "Thug 1 loses a point" in text(ana.get("sheet", ana.character_id))
    gm.do("hide-npc", thug.pk)
    assert "loses a point" not in text(ana.get("sheet", ana.character_id))
    gm.do("harm", waiting().pk, tracker="Rage")
    assert scores(gm.npcs()[0]) == [1, 2, 2]


def test_a_player_is_told_who_is_next_which_is_never_one_of_the_fallen(brawl):
    ana = brawl.ana
    for thug, after in zip(brawl.thugs, ("Thug 2", "Penny Parallax"), strict=True):
        brawl.gm.do("track", thug.pk, tracker="Rage", to=0)
        assert f"next: {after}" in text(ana.get("sheet", ana.character_id))
    brawl.gm.do("next-turn", turn().pk)
    assert "next: Mother Rivet" in text(brawl.ben.get("sheet", brawl.ben.character_id))


def test_a_player_is_told_when_their_other_character_has_the_turn(brawl):
    brawl.gm.do("hand-over", brawl.ana.character_id, to=brawl.ben.seat.pk)
    assert "Mother Rivet is wanted" in text(brawl.ben.get("sheet", brawl.ben.character_id))


def test_only_the_change_that_fells_someone_says_so(brawl):
    for tracker in ("Rage", "Grace"):
        brawl.gm.do("track", brawl.ana.character_id, tracker=tracker, to=0)
    assert brawl.ana.log().count(": unconscious") == 1


@pytest.fixture
def skirmish(qwixalted):
    gm, ana = qwixalted.gm, qwixalted.ana
    ana.do("add-entry", ana.character_id, "weapons", name="Maul", preset="Heavy")
    qwixalted.maul = ana.character.weapons.get(name="Maul")
    qwixalted.bandits = gm.add_npcs("Bandit", count=3, soak=1, health=4)
    gm.do("hide-npc", qwixalted.bandits[0].pk, show=1)
    gm.complicate("Rain")
    gm.start_fight()
    return qwixalted


def test_initiative_is_awareness_less_the_weapon_and_like_npcs_share_a_roll(skirmish):
    rolls = [roll_in(event) for event in skirmish.events(kind="initiative_roll")]
    weapon = skirmish.ana.character.weapon_in_hand
    assert [roll.character for roll in rolls][2:] == ["Bandit 1"]
    assert rolls[0].plan.arithmetic.startswith("Night")
    assert f"− Rain 1 − {weapon.name} 1" in rolls[0].plan.arithmetic


def test_a_band_rolls_in_the_open_apart_from_one_kept_hidden_and_a_players_own(qwixalted):
    gm = qwixalted.gm
    lurker, _, handed, _ = gm.add_npcs("Wolf", count=4)
    gm.do("hide-npc", lurker.pk)
    gm.do("hand-over", handed.pk, to=qwixalted.ben.seat.pk)
    gm.start_fight()
    rolls = [(roll_in(e).character, e.is_secret) for e in qwixalted.events(kind="initiative_roll")]
    assert rolls[2:] == [("Wolf 2", False), ("Wolf 3", False), ("Wolf 1", True)]


def test_an_attack_shows_its_pool_first_and_its_damage_lands_for_the_gm_to_change(skirmish, dice):
    ana, bandit = skirmish.ana, skirmish.bandits[0]
    pool = "Dawn 6 + Maul 2 − Rain 1 − Defence 2 − Soak 1 = 4 dice"
    assert pool in text(ana.get("attack", ana.character_id))
    dice(6, 6, 4)
    shown = text(ana.do("attack", ana.character_id, attack=skirmish.maul.pk, target=bandit.pk))
    assert f"fells Bandit 1 Exceptional success 5 successes {pool}" in shown
    assert "extra benefit" not in shown
    assert ana.character.weapon_in_hand == skirmish.maul
    attack = skirmish.events(kind="roll").last()
    assert (roll_in(attack).damage, [npc.damage for npc in skirmish.gm.npcs()]) == (5, [4, 0, 0])
    assert not Prompt.objects.exists()
    assert ana.post("damage", attack.number, amount=3).status_code == 403
    skirmish.gm.do("damage", attack.number, amount=3)
    assert [npc.damage for npc in skirmish.gm.npcs()] == [3, 0, 0]


def test_a_full_track_is_down_and_cannot_attack_or_be_attacked(skirmish):
    gm, bandit = skirmish.gm, skirmish.bandits[0]
    gm.do("track", bandit.pk, tracker="damage", to=4)
    for attacker, target in [
        (bandit.pk, skirmish.ana.character_id),
        (skirmish.ana.character_id, bandit.pk),
    ]:
        assert (
            gm.post("attack", attacker, attack="unarmed", target=target).text == "Bandit 1 is down."
        )


def test_an_npc_comes_from_a_name_and_can_be_changed_and_given_a_full_sheet(qwixalted):
    gm = qwixalted.gm
    (ogre,) = gm.add_npcs("Ogre")
    gm.character_id = ogre.pk
    assert gm.odds("Any task").startswith("4 dice")
    gm.do("change-npc", ogre.pk, name="Ogre", dice=9)
    gm.do("roll", ogre.pk, skill="Melee")
    assert arithmetic(qwixalted.events(kind="roll").get()) == "Dice 9 = 9 dice"
    gm.do("change-npc", ogre.pk, name="Elder Ogre", dice=9, health=12, full=1)
    assert arithmetic(gm.roll("Melee")) == "Dawn 5 = 5 dice"
    assert (gm.character.name, gm.character.health) == ("Elder Ogre", 12)


def test_an_xceptional_npc_has_one_score_and_one_rank_for_everything(xceptional):
    gm = xceptional.gm
    gm.character_id = gm.add_npcs("Robot", score=3, rank=2)[0].pk
    assert {odds for _, odds in gm.buttons().values()} == {"target 6, 64%"}
