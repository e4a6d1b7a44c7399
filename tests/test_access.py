"""Every route against every role. A new route fails here until it is listed."""

from itertools import product

import pytest
from django.db import transaction
from django.test import Client
from django.urls import get_resolver, resolve

from sheets.actions.prompts import new_prompt
from sheets.events.prompts import Harm
from sheets.models import Combatant, Picture, PreparedComplication, Prompt
from sheets.tokens import INVITE, SCREEN
from tests.cast import Cast, Person
from tests.discord import WEBHOOK
from tests.photos import Upload, drawing

ROLES = ("gm", "ana", "ben", "stranger", "other_gm")
GM = {"gm"}
OWNER = {"gm", "ana"}
SEATED = {"gm", "ana", "ben"}
ANYONE = set(ROLES)


def elsewhere(person):
    """Give a person a character at another table."""
    away = Person(Cast("qwixalted").table)
    away.client = person.client
    return away.join("Away").pick(0).character_id


def preparation(cast, npc):
    gm = cast.gm
    scene, handout = gm.prepare("The causeway").pk, gm.write_handout("A map", "North").pk
    gm.do("prepare-complication", scene, name="Mud")
    mud = PreparedComplication.objects.get().pk
    return {
        "prepare": ("get", GM, [], {}),
        "scene": ("get", GM, [scene], {}),
        "add-scene": ("post", GM, [], {"title": "The tower"}),
        "add-adventure": ("post", GM, [], {}),
        "write-scene": ("post", GM, [scene, "notes"], {"notes": "Tide", "was": ""}),
        "move-scene": ("post", GM, [scene], {}),
        "delete-scene": ("post", GM, [scene], {}),
        "begin-scene": ("post", GM, [scene], {}),
        "prepare-complication": ("post", GM, [scene], {"name": "Fog"}),
        "in-force": ("post", GM, [scene, mud], {}),
        "prepare-clock": ("post", GM, [scene], {"name": "Tide", "size": 4}),
        "prepare-npcs": ("post", GM, [scene], {"name": "Eel", "count": 2}),
        "cast": ("post", GM, [scene], {"cast": npc.pk}),
        "take-out": ("post", GM, [scene], {"complication": mud, "clock": 1, "cast": npc.pk}),
        "add-handout": ("post", GM, [], {"title": "A key", "scene": scene}),
        "handout": ("get", SEATED, [handout], {}),
        "write-handout": ("post", GM, [handout, "text"], {"text": "South"}),
        "handout-picture": ("post", GM, [handout], {"picture": Upload(drawing())}),
        "show-handout": ("post", GM, [handout], {}),
        "put-handout-away": ("post", GM, [handout], {}),
        "delete-handout": ("post", GM, [handout], {}),
        "notes": ("get", SEATED, [], {}),
        "write-party-notes": ("post", SEATED, [], {"text": "We owe Ilse"}),
    }


def getting_back_in(cast):
    invite, ana = INVITE.token(cast.table), cast.ana.seat
    gone = Person(cast.table).join("Gone").seat
    cast.gm.do("remove-seat", gone.pk)
    Person(cast.table).do("knock", invite, seat=ana.pk)
    knock = cast.table.knocks.get().pk
    spare = ana.devices.create(table=cast.table, browser="a spare phone").pk
    return {
        "knock": ("post", ANYONE, [invite], {"seat": ana.pk}),
        "let-in": ("post", GM, [knock], {}),
        "refuse-knock": ("post", GM, [knock], {}),
        "restore-seat": ("post", GM, [gone.pk], {}),
        "sign-out": ("post", OWNER, [ana.pk, spare], {}),
        "bring-back": ("post", GM, [], {}),
    }


def routes(cast, route=None):
    """For each route: its method, who may use it, its arguments after the table's, and its data."""
    own, character = cast.ana.character_id, cast.ana.character
    charm = character.bonuses.filter(kind="Charm").first().pk
    rain = cast.gm.complicate("Rain").pk
    gm, ben, friend = cast.gm, cast.ben.seat.pk, cast.ben.character_id
    secret = cast.ben.roll(visibility="blind").number
    cast.ben.roll()  # So that the secret one is not his to take back.
    gm.do("start-session", number=2)
    cast.ana.do("note", text="Oops")
    line = cast.events().last().number
    gm.do("ask", skill="Lore", characters=[own])
    asked = Prompt.objects.get()
    (npc,) = gm.add_npcs("Bandit")
    gm.do("hide-npc", npc.pk, show=1)
    gm.do("discord", url=WEBHOOK)
    gm.do("real-dice", allowed="on")
    gm.do("attack", npc.pk, attack="unarmed", target=own, faces="66")
    blow = cast.events(kind="roll").last().number
    # Only a table from the first release still has a Qwixalted hit waiting.
    hit = new_prompt(asked.origin, Harm(("damage",), 1, "Bandit", npc.pk), None, own)
    hit.save()
    (fallen,) = gm.add_npcs("Mook", health=1)
    gm.do("track", fallen.pk, tracker="damage", to=1)
    if route != "start-fight":
        gm.do("start-fight", characters=[friend if route == "join-fight" else own])
        gm.do("next-turn", Combatant.objects.get().pk)  # So that there is one to go back to.
    gm.do("start-clock", name="Tide", size=6, secret="on")
    clock = cast.table.clocks.get().pk
    contest = {"first": own, "second": friend, "first_skill": "Lore", "second_skill": ""}
    open_roll = cast.ana.roll("Lore").number
    turn = Combatant.objects.values_list("pk", flat=True).first()
    gm.do("upload-portrait", own, portrait=Upload(drawing()))
    return (
        preparation(cast, npc)
        | getting_back_in(cast)
        | {
            "upload-portrait": ("post", OWNER, [own], {"portrait": Upload(drawing())}),
            "remove-portrait": ("post", OWNER, [own], {}),
            "picture": ("get", SEATED, [Picture.objects.get().key], {}),
            "help": ("post", OWNER, [own], {"friend": friend}),
            "attack": (
                "post",
                OWNER,
                [own],
                {"attack": "unarmed", "target": npc.pk, "faces": "", "turn": ""},
            ),
            "ask": ("post", GM, [], {"skill": "Lore", "characters": own, "weight": 1, "other": ""}),
            "start-clock": ("post", GM, [], {"name": "Dawn", "size": 4, "secret": ""}),
            "step-clock": ("post", GM, [clock], {}),
            "reveal-clock": ("post", GM, [clock], {}),
            "remove-clock": ("post", GM, [clock], {}),
            "contest": ("post", OWNER, [], contest),
            "contest-chances": ("get", GM, [], contest),
            "plain-dice": (
                "post",
                OWNER,
                [],
                {"character": own, "dice": 3, "handful": "", "faces": ""},
            ),
            "answer": ("post", OWNER, [asked.pk], {"faces": ""}),
            "harm": ("post", GM, [hit.pk], {"tracker": "damage"}),
            "put-away": ("post", GM, [asked.origin.number], {}),
            "start-fight": ("post", GM, [], {"characters": own, f"{own}-faces": ""}),
            "join-fight": ("post", OWNER, [own], {"faces": ""}),
            "leave-fight": ("post", OWNER, [own], {}),
            "move-earlier": ("post", GM, [own], {}),
            "next-turn": ("post", OWNER, [turn or 0], {}),
            "previous-turn": ("post", GM, [turn or 0], {}),
            "clear-fallen": ("post", GM, [], {}),
            "heal-party": ("post", GM, [], {}),
            "sit-out": ("post", OWNER, [own], {}),
            "off-stage": ("post", GM, [npc.pk], {"band": fallen.pk}),
            "member": ("get", GM, [npc.pk], {}),
            "off-stage-list": ("get", GM, [], {}),
            "reroll": ("post", GM, [], {}),
            "end-fight": ("post", GM, [], {}),
            "add-npcs": ("post", GM, [], {"name": "Ogre", "count": 2, "dice": 3}),
            "change-npc": ("post", GM, [npc.pk], {"name": "Ogre", "health": 2}),
            "duplicate-npc": ("post", GM, [npc.pk], {}),
            "hide-npc": ("post", GM, [npc.pk], {"band": fallen.pk}),
            "note": ("post", SEATED, [], {"text": "Hello"}),
            "roll-audience": ("post", SEATED, [], {"visibility": "blind"}),
            "taps": (
                "post",
                SEATED,
                [],
                {"taps": '[{"key": "1234567-1", "url": "/", "body": ""}]'},
            ),
            "use-power": ("post", OWNER, [own], {"power": f"own-{charm}"}),
            "open-roll": ("get", SEATED, [open_roll], {}),
            "amend": (
                "post",
                OWNER,
                [open_roll],
                {"set": "1 stunt", "faces": "", "lift": "", "name": ""},
            ),
            "damage": ("post", GM, [blow], {"amount": 1}),
            "amending": ("post", GM, [], {}),
            "note-audience": ("post", GM, [], {"private": ""}),
            "withdraw": ("post", OWNER, [line], {}),
            "end-scene": ("post", GM, [], {"title": "Dawn"}),
            "award": ("post", GM, [], {"points": 2}),
            "undo": ("post", GM, [secret], {"also": 1}),
            "reveal": ("post", GM, [secret], {}),
            "move-link": ("post", OWNER, [cast.ana.seat.pk], {}),
            "recovery-link": ("post", GM, [], {}),
            "promote": ("post", GM, [ben], {}),
            "remove-seat": ("post", GM, [ben], {}),
            "recap": ("get", SEATED, [], {"session": 1, "through": 1}),
            "full-log": ("get", SEATED, [], {"character": own, "after": 1}),
            "recap-offered": ("post", SEATED, [], {}),
            "sessions": ("get", GM, [], {"session": 1}),
            "start-session": ("post", GM, [], {"number": 3, "name": "The Ford"}),
            "name-session": ("post", GM, [], {"number": 1, "name": "The Ford"}),
            "merge-session": ("post", GM, [], {"number": 2}),
            "markdown": ("get", SEATED, [], {"zone": "Europe/Paris"}),
            "csv": ("get", SEATED, [], {"character": own}),
            "statistics": ("get", SEATED, [], {}),
            "watch": ("get", ANYONE, [SCREEN.token(cast.table)], {}),
            "watch-stream": ("get", ANYONE, [SCREEN.token(cast.table)], {"after": 0}),
            "reset-screen": ("post", GM, [], {}),
            "discord": ("post", GM, [], {"url": WEBHOOK}),
            "test-discord": ("post", GM, [], {}),
            "disconnect-discord": ("post", GM, [], {}),
            "settings": ("get", SEATED, [], {}),
            "rename": ("post", GM, [], {"name": "New"}),
            "real-dice": ("post", GM, [], {}),
            "reset-invite": ("post", GM, [], {}),
            "delete-table": ("post", GM, [], {"name": "The Ford"}),
            "table": ("get", SEATED, [], {}),
            "side-by-side": ("get", GM, [], {}),
            "log": ("get", SEATED, [], {"before": 9}),
            "stream": ("get", OWNER, [], {"screen": "sheet", "character": own, "after": 0}),
            "sheet": ("get", OWNER, [own], {}),
            "roll": ("post", OWNER, [own], {"skill": "Melee", "faces": "", "visibility": ""}),
            "chips": ("post", OWNER, [own], {"chip": "stunt", "state": 2}),
            "edit": ("get", OWNER, [own], {}),
            "add-entry": ("post", OWNER, [own, "charms"], {"name": "Leap"}),
            "remove-entry": ("post", OWNER, [own, "charms", charm], {}),
            "save-field": ("post", OWNER, [own, "basics", own, "name"], {"name": "New"}),
            "track": ("post", OWNER, [own], {"tracker": "damage", "step": 1, "to": ""}),
            "experience": ("get", OWNER, [own], {}),
            "buy-entry": ("post", OWNER, [own, "charms"], {"name": "Leap", "dice": 2, "price": 0}),
            "raise-rating": (
                "post",
                OWNER,
                [own, "basics", own],
                {"seen": character.essence, "price": 0},
            ),
            "export": ("get", OWNER, [own], {}),
            "claim": ("post", SEATED, [cast.gm.stock(2).pk], {}),
            "hand-over": ("post", GM, [own], {"to": cast.ben.seat.pk}),
            "retire": ("post", OWNER, [own], {}),
            "import": ("post", SEATED, [], {"previewed": cast.gm.get("export", own).text}),
            "copy": ("get", {"ana"}, [elsewhere(cast.ana)], {}),
            "bring": ("post", {"ana"}, [elsewhere(cast.ana)], {}),
            "pick": ("post", SEATED, [], {"name": character.name}),
            "create": ("post", SEATED, [], {"name": "New"}),
            "add-complication": ("post", GM, [], {"name": "Fog", "rounds": 2}),
            "preview-complication": ("get", GM, [], {"name": "Fog", "rounds": 2}),
            "clear-complication": ("post", GM, [rain], {}),
            "join": ("get", ANYONE, [INVITE.token(cast.table)], {}),
        }
    )


OPEN = {
    "take-seat",
    "home",
    "make",
    "demo",
    "odds",
    "odds-preview",
    "odds-roll",
    "health",
    "paste-link",
}
"""The routes that belong to no table."""

AT_A_TABLE = sorted({n for n in get_resolver().reverse_dict if isinstance(n, str)} - OPEN)


def test_every_route_has_a_name_and_so_is_checked():
    def leaves(patterns):
        for pattern in patterns:
            yield from (
                leaves(pattern.url_patterns) if hasattr(pattern, "url_patterns") else [pattern]
            )

    assert {leaf.name for leaf in leaves(get_resolver().url_patterns)} == {*AT_A_TABLE, *OPEN}


@pytest.mark.parametrize(
    "tried",
    [["start-fight"], ["join-fight"], sorted({*AT_A_TABLE} - {"start-fight", "join-fight"})],
    ids=["before a fight", "outside a fight", "in a fight"],
)
def test_each_role_gets_what_it_may_and_changes_nothing_otherwise(qwixalted, subtests, tried):
    qwixalted.other_gm = Cast("qwixalted").gm
    qwixalted.other_gm.table = qwixalted.table
    listed = routes(qwixalted, tried[0])
    events = qwixalted.events().count()
    for route, role in product(tried, ROLES):
        method, allowed, args, data = listed[route]
        with subtests.test(route=route, role=role), transaction.atomic():
            status = getattr(getattr(qwixalted, role), method)(route, *args, **data).status_code
            if role in allowed:
                assert status < 400
            else:
                assert status in ({403, 404} if role in SEATED else {404})
                assert qwixalted.events().count() == events
            transaction.set_rollback(True)


def test_every_post_needs_the_csrf_token_and_a_stranger_still_gets_404(qwixalted):
    strict = Client(enforce_csrf_checks=True)
    strict.cookies["sixfold"] = qwixalted.gm.client.cookies["sixfold"].value
    for route, (method, _, args, data) in routes(qwixalted).items():
        if method == "post":
            url = qwixalted.gm.url(route, *args)
            assert strict.post(url, data).status_code == 403, route
            assert Client(enforce_csrf_checks=True).post(url, data).status_code in (403, 404)
            if "seat" in resolve(url).kwargs:
                assert Client(enforce_csrf_checks=True).post(url, data).status_code == 404


@pytest.mark.parametrize("junk", ["", "\0", "-1", "9" * 30, "🎲\n<b>", "x" * 30_000])
def test_junk_in_any_field_never_gets_a_500(qwixalted, junk):
    for route, (method, _, args, data) in routes(qwixalted).items():
        for field in [*data, "tap"]:
            with transaction.atomic():
                response = getattr(qwixalted.gm, method)(route, *args, **{**data, field: junk})
                assert response.status_code < 500, (route, field)
                transaction.set_rollback(True)


@pytest.mark.parametrize("screen", ["gm", "demo", "solo", "prepare"])
def test_a_player_cannot_follow_the_gms_screens(qwixalted, screen):
    query = {"screen": screen, "character": qwixalted.ana.character_id, "after": 0}
    assert qwixalted.ana.get("stream", **query).status_code == 403


def test_a_gm_cannot_reach_another_tables_things_through_their_own(qwixalted):
    other = Cast("qwixalted")
    rain = other.gm.complicate("Rain")
    assert qwixalted.gm.get("sheet", other.ana.character_id).status_code == 404
    assert qwixalted.gm.post("roll", other.ana.character_id, skill="Melee").status_code == 404
    assert qwixalted.gm.post("clear-complication", rain.pk).status_code == 409


def test_pages_allow_only_their_own_origin(db):
    assert "default-src 'self'" in Client().get("/").headers["Content-Security-Policy"]


def test_a_form_in_another_charset_cannot_put_half_a_character_in_the_log(qwixalted):
    body = b'--x\r\nContent-Disposition: form-data; name="text"\r\n\r\nHello +2AA-\r\n--x--\r\n'
    ana = qwixalted.ana
    ana.client.generic(
        "POST", ana.url("note"), body, "multipart/form-data; boundary=x; charset=utf-7"
    )
    assert "Hello +2AA-" in qwixalted.gm.log()


def test_any_tap_that_is_sent_again_changes_nothing_more(qwixalted):
    for route, (method, _, args, data) in routes(qwixalted).items():
        if method == "post":
            with transaction.atomic():
                qwixalted.gm.post(route, *args, **data, tap="the-same-key")
                events = qwixalted.events().count()
                again = qwixalted.gm.post(route, *args, **data, tap="the-same-key")
                assert (again.status_code < 500, qwixalted.events().count()) == (True, events), (
                    route
                )
                transaction.set_rollback(True)
