"""A short evening of each game in the engines of Safari and Firefox.

With SCREENSHOTS naming a folder, each screen is saved there.
"""

import pytest
from selenium.webdriver.common.keys import Keys

from tests.browser.people import GAMES

pytestmark = pytest.mark.slow

ROLLS = "//*[@role = 'log']//article[.//*[starts-with(@aria-label, 'Die showing')]]"
DIALOG = "//*[@role = 'dialog']"


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_a_gm_and_a_player_get_from_the_home_page_to_a_fight_and_its_recap(server, person, game):
    gm, ana = person(1280, 900), person(500, 900)
    gm.driver.get(server.url)
    gm.fill("Table name", "The Observatory")
    gm.fill("Your name", "Morgan")
    gm.press(game.title)
    gm.looks("home")
    gm.press("Start a table")
    gm.is_live()

    ana.driver.get(gm.field("Invite link").get_property("value"))
    ana.fill("Your name", "Ana" + Keys.ENTER)
    ana.control(f"Play {game.characters[0]}")
    ana.looks("characters")
    ana.press(f"Play {game.characters[0]}")
    ana.is_live()
    ana.control(f"Roll {game.skill}, {game.odds.split(',')[0]},")

    gm.fill("Complication", "Darkness")
    gm.press("Add complication")
    ana.press(f"Roll {game.skill}, {game.odds_at_minus_one.split(',')[0]},")
    gm.sees(f"{ROLLS}[contains(., '{game.skill}')][contains(., 'Darkness')]")
    ana.looks("sheet")
    gm.press("Clear Darkness")
    ana.control(f"Roll {game.skill}, {game.odds.split(',')[0]},")

    gm.fill("NPC name", "Marine")
    gm.press("Add NPC")
    gm.sees("//main//*[contains(text(), 'Marine')]")
    gm.press("Start combat")
    gm.press("Close")
    gm.does_not_see(DIALOG)
    gm.press("Start combat")
    gm.control("Roll initiative")
    gm.looks("dialog")
    gm.press("Roll initiative")
    gm.does_not_see(DIALOG)
    ana.sees("//*[contains(text(), 'Round 1')]")
    gm.looks("gm")
    ana.looks("fight")

    ana.press("Edit")
    ana.control("Done")
    ana.looks("edit")
    gm.press("Recap")
    gm.control("CSV")
    gm.sees(f"//main[contains(., '{game.skill}')]")
    gm.looks("recap")
    gm.driver.get(f"{server.url}/odds/{game.title.lower()}/")
    gm.sees("//table")
    gm.looks("odds")
