"""Every visibility against every role, on the raw bytes of every way to read a table."""

import pytest

from sheets.access import Sight, Viewer, in_sight_of, results_for, sight
from sheets.games.ready_made import ready_made
from sheets.models import Picture, Prompt
from sheets.tokens import SCREEN
from tests.listening import Listener
from tests.photos import Upload, drawing

RESULT = ["Die showing", "xceptional success", "exceptional-success", "7 successes", "Dawn 6 ="]
ATTEMPT = ["rolled Melee"]


class Watch:
    """Everything that one person can be sent, from now on."""

    def __init__(self, cast, role):
        self.person = getattr(cast, role)
        self.screen = "gm" if role == "gm" else "sheet"
        self.live = Listener(self.person, self.screen)

    def channels(self):
        person = self.person
        page = ("table",) if self.screen == "gm" else ("sheet", person.character_id)
        return {
            "page": person.get(*page).text,
            "stream": self.live.hear(),
            "replay": Listener(person, self.screen, after=0).hear(),
            "fresh state": Listener(person, self.screen, after=10**6).hear(),
            "older entries": person.get("log", before=10**6).text,
        }

    def assert_sees(self, seen, unseen):
        for channel, sent in self.channels().items():
            assert [word for word in seen if word not in sent] == [], channel
            assert [word for word in unseen if word in sent] == [], channel


@pytest.mark.parametrize("asked", [False, True], ids=["tapped", "asked for"])
@pytest.mark.parametrize(
    ("visibility", "results", "attempts"),
    [
        ("everyone", "gm ana ben", "gm ana ben"),
        ("private", "gm ana", "gm ana"),
        ("blind", "gm", "gm ana"),
    ],
)
def test_a_roll_reaches_only_those_it_is_for(qwixalted, dice, asked, visibility, results, attempts):
    ana = qwixalted.ana
    watches = {role: Watch(qwixalted, role) for role in ("gm", "ana", "ben")}
    dice(6, 6, 6, 4)
    if asked:
        qwixalted.gm.do("ask", skill="Melee", visibility=visibility)
        answer = ana.do("answer", Prompt.objects.get(character_id=ana.character_id).pk)
    else:
        answer = ana.do("roll", ana.character_id, skill="Melee", visibility=visibility)
    assert [word in answer.text for word in RESULT] == ["ana" in results] * len(RESULT)
    for role, watch in watches.items():
        seen = RESULT * (role in results) + ATTEMPT * (role in attempts)
        watch.assert_sees(seen, [word for word in RESULT + ATTEMPT if word not in seen])


@pytest.mark.parametrize("visibility", ["private", "blind"])
def test_the_gms_own_secret_roll_for_a_character_is_kept_from_its_player(qwixalted, visibility):
    watch = Watch(qwixalted, "ana")
    qwixalted.gm.do("roll", qwixalted.ana.character_id, skill="Melee", visibility=visibility)
    watch.assert_sees(["A secret roll was made"], RESULT + ATTEMPT)


@pytest.mark.parametrize(
    ("asked", "chosen", "made"),
    [
        ("everyone", "private", "private"),
        ("blind", "everyone", "blind"),
        ("blind", "private", "blind"),
    ],
)
def test_an_answer_is_as_secret_as_either_side_wants(qwixalted, asked, chosen, made):
    ana = qwixalted.ana
    qwixalted.gm.do("ask", skill="Melee", visibility=asked, characters=[ana.character_id])
    ana.do("answer", Prompt.objects.get().pk, visibility=chosen)
    assert qwixalted.events(kind="roll").get().visibility == made


def test_a_revealed_roll_reaches_everyone(qwixalted, dice):
    dice(6, 6, 6, 4)
    roll = qwixalted.ana.roll("Melee", visibility="blind")
    watch = Watch(qwixalted, "ben")
    qwixalted.gm.do("reveal", roll.number)
    watch.assert_sees([*RESULT, "Morgan revealed"], [])


@pytest.mark.parametrize("role", ["ana", "ben"])
def test_voiding_a_secret_roll_does_not_give_it_away(qwixalted, dice, role):
    dice(6, 6, 6, 4)
    roll = qwixalted.ana.roll("Melee", visibility="blind")
    watch = Watch(qwixalted, role)
    qwixalted.gm.do("undo", roll.number)
    watch.assert_sees([], RESULT + ["’s Melee"] * (role == "ben"))


def test_a_hidden_npc_and_a_private_note_reach_only_the_gm(cast):
    gm, ana = cast.gm, cast.ana
    watches = {role: Watch(cast, role) for role in ("gm", "ana")}
    lurker, other = gm.add_npcs("Lurker", count=2)
    gm.do("hide-npc", lurker.pk, band=[other.pk])
    gm.do("note", text="The butler did it", private=1)
    gm.do("clear-complication", gm.complicate("Lurker’s limp", characters=[lurker.pk]).pk)
    gm.do("ask", skill="Dodge", characters=[lurker.pk, ana.character_id])
    gm.do("start-fight", characters=[lurker.pk, other.pk, ana.character_id])
    gm.do("track", lurker.pk, tracker="experience", step=1)
    gm.do("undo", cast.events().last().number)
    gm.do("attack", lurker.pk, attack=gm.attacks(lurker.pk)[0], target=other.pk)
    gm.do("retire", other.pk)
    watches["gm"].assert_sees(["Lurker", "butler"], [])
    watches["ana"].assert_sees([], ["Lurker", "butler"])
    for route, args in [("pick", []), ("attack", [ana.character_id]), ("edit", [ana.character_id])]:
        assert "Lurker" not in ana.get(route, *args).text
    refusals = [
        ana.get("sheet", lurker.pk),
        ana.post("claim", lurker.pk),
        ana.post("attack", ana.character_id, attack="Strike", target=lurker.pk),
        ana.post("help", ana.character_id, friend=lurker.pk),
    ]
    assert [refusal.status_code for refusal in refusals] == [404] * 4


def test_a_hidden_npcs_portrait_reaches_only_the_gm_until_it_is_shown(cast):
    gm, ana = cast.gm, cast.ana
    (lurker,) = gm.add_npcs("Lurker")
    cast.stranger.get("watch", SCREEN.token(cast.table))
    watch, screen = Watch(cast, "ana"), Listener(cast.stranger, "display")
    gm.do("upload-portrait", lurker.pk, portrait=Upload(drawing()))
    key = Picture.objects.get().key

    def statuses():
        return [person.get("picture", key).status_code for person in (gm, ana, cast.stranger)]

    watch.assert_sees([], [key, f"portrait-{lurker.pk}"])
    assert key not in screen.hear() + ana.get("pick").text
    assert key in gm.get("table").text
    assert statuses() == [200, 404, 404]
    gm.do("hide-npc", lurker.pk, show=1)
    assert key in watch.live.hear()
    assert key in screen.hear()
    assert statuses() == [200, 200, 200]
    gm.do("hide-npc", lurker.pk)
    assert statuses() == [200, 404, 404]


def test_a_player_cannot_keep_a_private_note(cast):
    assert cast.ana.post("note", text="Hush", private=1).status_code == 403


def test_the_filter_and_the_rule_agree(qwixalted):
    for visibility in ("everyone", "private", "blind"):
        qwixalted.ana.roll(visibility=visibility)
        secret = qwixalted.ben.roll(visibility=visibility)
    qwixalted.gm.do("reveal", secret.number)
    seats = (qwixalted.gm.seat, qwixalted.ana.seat, qwixalted.ben.seat)
    for viewer in (Viewer(), *map(Viewer.at, seats)):
        by_rule = [e for e in qwixalted.events() if sight(viewer, e) is not Sight.NOTHING]
        assert list(qwixalted.events().filter(in_sight_of(viewer))) == by_rule
        whole = [event for event in by_rule if sight(viewer, event) is Sight.ALL]
        assert list(qwixalted.events().filter(results_for(viewer))) == whole


def test_a_players_pick_is_not_numbered_after_a_hidden_namesake(cast):
    name = list(ready_made(cast.table.game))[2]
    cast.gm.add_npcs(name)
    assert cast.ana.pick(2).character.name == name
