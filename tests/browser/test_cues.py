"""Being hit, being down and being wanted are hard to miss, and each first time is explained."""

from playwright.sync_api import expect

from tests.browser.people import QWIXALTED, XCEPTIONAL

LISTEN = """
    Object.assign(window, {tones: 0, buzzes: 0});
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (...when) { tones++; start.apply(this, when) };
    navigator.vibrate = () => buzzes++;
"""


def hit(table, victim):
    """A new NPC, in the open, lands a blow."""
    gm, npc = table.gm, victim.character + 1
    attack, faces = {QWIXALTED: ("unarmed", "411"), XCEPTIONAL: ("Strike", "11")}[table.game]
    gm.send("settings/real-dice/", allowed="on")
    gm.send("npcs/", name="Marine", count=1)
    gm.send(f"c/{npc}/hide/", show=1)
    gm.send("fight/", characters=[npc])
    gm.send(f"c/{victim.character}/fight/join/")
    gm.send(f"c/{npc}/attack/", attack=attack, target=victim.character, faces=faces)


def test_a_hit_is_announced_marks_the_header_and_is_explained(start_table):
    table = start_table(QWIXALTED)
    ana = table.join("Ana")
    hit(table, ana)
    expect(ana.latest.locator(".hit")).to_contain_text("Marine hits Oru of the Ford for 1")
    expect(ana.page.get_by_role("banner").get_by_label("Health 6 of 7")).to_be_visible()
    expect(ana.page.locator(".tip")).to_contain_text("boxes of health")


def test_a_hero_who_is_hit_is_asked_to_defend_and_told_what_it_costs(start_table):
    table = start_table(XCEPTIONAL)
    ana = table.join("Ana")
    hit(table, ana)
    expect(ana.page).to_have_title(
        "● You are hit: Parry · Mother Rivet · The Observatory · Sixfold"
    )
    ana.answer("Parry", "11")
    ana.press("1 more")
    ana.press("Grace 3")
    expect(ana.page.get_by_role("banner").get_by_label("Grace 2 of 3")).to_be_visible()
    expect(ana.page.locator(".tip")).to_contain_text("Each hit costs a point")


def test_someone_who_is_down_cannot_miss_it(table, game):
    tracker, to, word = {QWIXALTED: ("damage", 7, "Down"), XCEPTIONAL: ("Grace", 0, "Unconscious")}[
        game
    ]
    ana = table.join("Ana")
    table.gm.send(f"c/{ana.character}/track/", tracker=tracker, to=to)
    expect(ana.strip.get_by_text(word, exact=True)).to_be_in_viewport(ratio=1)
    expect(ana.strip).not_to_contain_text("Nothing is in your way")
    frame = "header => getComputedStyle(header, '::before').boxShadow"
    assert "inset" in ana.page.locator(".identity").evaluate(frame)


def test_a_tab_in_the_background_says_that_you_are_wanted(table):
    ana = table.join("Ana")
    plain = ana.page.title()
    with ana.hidden():
        table.gm.ask_for("Dodge")
        expect(ana.page).to_have_title(f"● Roll: Dodge · {plain}")
    ana.roll("Dodge")
    expect(ana.page).to_have_title(plain)


def test_the_first_roll_and_the_first_complication_explain_themselves_once(table, game):
    ana = table.join("Ana")
    tip = ana.page.locator(".tip")
    ana.roll(game.skill)
    expect(tip).to_contain_text({QWIXALTED: "a 6 is two", XCEPTIONAL: "a six counts as 0"}[game])
    ana.roll("Dodge")
    expect(tip).to_have_count(0)
    table.gm.send("complications/", name="Fog")
    expect(tip).to_contain_text("A complication")

    ana.page.reload()
    ana.is_live()
    assert tip.count() == 0
    ana.roll(game.skill)
    assert tip.count() == 0


def test_sound_and_vibration_are_off_until_tapped_and_then_remembered(start_table):
    table = start_table(QWIXALTED)
    ana = table.join("Ana")
    ana.page.add_init_script(LISTEN)
    ana.page.reload()
    ana.roll("Melee")
    assert ana.page.evaluate("[tones, buzzes]") == [0, 0]
    ana.press("Party")
    ana.press("Sound")
    ana.press("Vibration")

    with ana.page.expect_response("**/sounds.*"):
        ana.page.reload()
    ana.press("Party")
    expect(ana.button("Sound")).to_have_attribute("aria-pressed", "true")
    table.gm.ask_for("Lore")
    ana.page.wait_for_function("() => tones === 2 && buzzes === 1")
    ana.press("Sheet")
    ana.roll("Survival")
    ana.page.wait_for_function("() => tones >= 7 && buzzes === 2")
