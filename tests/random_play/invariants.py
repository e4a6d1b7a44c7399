"""What holds after every move. Each tap's status is checked as it is made, in `Play.tap`."""

from sheets.events.codec import payload_of
from tests.random_play import stored


def trackers_are_in_range(table):
    for sheet in table["sheets"].values():
        for key, value in sheet.values.items():
            assert 0 <= value <= sheet.highs[key], f"Out of range: {key} is {value}"


def those_out_of_sight_are_hidden(table):
    for sheet in table["sheets"].values():
        assert sheet.hidden or not (sheet.lurking or sheet.off_stage), "In view: an absent NPC"


def the_table_equals_the_model(play, table):
    for part, expected in play.model.summary().items():
        assert table[part] == expected, f"Unlike the model: {part}"
    struck = play.events(undone=True, cause=None).exclude(kind="clock_filled")
    undone = set(struck.values_list("number", flat=True))
    assert undone == play.history.taken_back, "Unlike the model: entries taken back"


def is_absent(sheet):
    return sheet.hidden or sheet.sitting_out


def the_fight_can_go_on(play, table):
    turns = play.table.combatants.filter(has_turn=True).count()
    assert turns == play.table.in_combat == bool(table["fighters"]), "Stuck: the turn"
    assert not any(table["sheets"][who].retired for who in table["fighters"]), "Stuck: a fighter"
    fighters = {who: table["sheets"][who] for who in table["fighters"]}
    if not all(map(is_absent, fighters.values())):
        holder = fighters[play.table.combatants.get(has_turn=True).character_id]
        assert not is_absent(holder), "Stuck: someone absent has the turn"


def worth(play, entry):
    """A roll's boxes on a clock, and its strength in a contest."""
    roll = payload_of(play.events().get(number=entry))
    total = roll.outcome.total
    if play.is_qwixalted:
        return total, total
    return (1, total) if roll.succeeded else (0, -1)


def house_rules_hold(play):
    filled = dict.fromkeys(play.clocks, 0)
    for entry in play.history.entries:
        clock, step = play.clock_steps.get(entry, (None, 0))
        if (origin := play.history.answered.get(entry)) in play.counted:
            clock, step = play.counted[origin], worth(play, entry)[0]
        if clock in filled:
            filled[clock] = max(0, min(play.clocks[clock], filled[clock] + step))
    running = play.table.clocks.filter(removed=False)
    assert {clock.pk: clock.filled for clock in running} == filled, "Unlike the model: clocks"
    assert all(c.is_full == bool(c.announcement) for c in running), "Unannounced: a full clock"
    for call in play.contests:
        strengths = [worth(play, entry)[1] for entry in play.history.followers(call)]
        results = [payload_of(event).is_tie for event in play.events(cause=call, undone=False)]
        expected = [strengths[0] == strengths[1]] if len(strengths) == 2 else []
        assert results == expected, "Unlike the model: a contest"


def the_gm_can_end_every_prompt(play, table):
    """The moves show that each one can be answered as well."""
    screen = play.pages["the GM", "gm", None].fresh
    for prompt in table["prompts"]:
        assert play.gm.url("put-away", prompt.origin) in screen, f"Stuck: {prompt}"


def secrets_are_kept(play):
    sent = [(page.reader, page.heard + page.fresh) for page in play.pages.values()]
    for reader, text in sent + play.answers:
        known = {secret.words for secret in play.secrets.values() if reader in secret.knowers}
        for words in {secret.words for secret in play.secrets.values()} - known:
            assert words not in text, f"Leaked: {words}"
    # Rolls share their marks, so one that is revealed must not excuse the others.
    for page in play.pages.values():
        for key, secret in play.secrets.items():
            if page.reader not in secret.knowers:
                entry = page.fresh_parts.get(f"event-{key}", "")
                assert secret.words not in entry, f"Leaked: entry {key}"


def pages_equal_fresh_ones(play):
    for name, page in play.pages.items():
        panels = {panel.id for panel in page.listener.subscriber.screen.panels}
        assert panels <= page.fresh_parts.keys(), f"Not drawn, on {name}"
        for part in sorted(page.parts.keys() | page.fresh_parts.keys()):
            assert page.parts.get(part) == page.fresh_parts.get(part), f"Stale: {part} on {name}"


def check(play, with_pages=True):
    """Drawing pages takes most of the time, so a search for a fault in the rules can do without."""
    table = stored.summary(play.table)
    trackers_are_in_range(table)
    those_out_of_sight_are_hidden(table)
    the_table_equals_the_model(play, table)
    the_fight_can_go_on(play, table)
    house_rules_hold(play)
    if with_pages:
        play.refresh_pages()
        the_gm_can_end_every_prompt(play, table)
        secrets_are_kept(play)
        pages_equal_fresh_ones(play)
    play.answers.clear()
