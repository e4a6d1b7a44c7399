"""Each sentence of the log, once. The log, the recap, the downloads and Discord all use these."""

from dataclasses import replace
from typing import Any, NamedTuple, assert_never

from engine.dice import dice_in_words
from engine.names import in_a_list, isolated
from engine.plan import signed
from sheets.events import fights, growth, house, play, table
from sheets.events.kinds import Amended, Revealed, Undone
from sheets.events.redaction import Shown
from sheets.events.rolls import BlindRoll, Fallen, Roll, SecretRoll

INITIATIVE = {
    fights.Occasion.START: "started a fight. Initiative:",
    fights.Occasion.REROLL: "rerolled initiative:",
    fights.Occasion.JOIN: "brought into the fight, with initiative:",
}


class Sentence(NamedTuple):
    """What follows the name of whoever acted: Ana "added" "Darkness −1"."""

    deed: str
    subject: str = ""
    """Shown in bold."""
    actor: str | None = None
    """Who acted, if that is not the person who tapped."""

    def __str__(self) -> str:
        return " ".join(filter(None, (self.actor, self.deed, self.subject)))


def sentence(payload: Shown) -> Sentence:
    payload = _with_names_isolated(payload)
    match payload:
        case Roll() | BlindRoll():
            return Sentence("rolled", attempt(payload), payload.character)
        case SecretRoll():
            return Sentence("A secret roll was made", actor="")
        case play.Note(text):
            return Sentence("", text) if text else Sentence("withdrew a line")
        case play.PowerUsed(character, power):
            return Sentence("uses", power, character)
        case play.Scene(name):
            return Sentence("", name, actor="")
        case play.HandoutShown(_, name):
            return Sentence("showed", name)
        case play.ComplicationAdded(name, amount, everyone, characters):
            whom = f" for {'everyone but ' * everyone}{in_a_list(characters)}" if characters else ""
            return Sentence("added", f"{name} {signed(amount)}{whom}")
        case house.ComplicationExpired(name):
            return Sentence("has run out", actor=name)
        case play.ComplicationCleared(name):
            return Sentence("cleared", name)
        case play.HelpLent(helper, friend):
            return Sentence(f"had {helper} lend a Help die to", friend)
        case play.RollRequested(skill, characters, alternatives):
            skills = " or ".join((skill, *alternatives)) or "any skill"
            return Sentence(f"asked {', '.join(characters) or 'everyone'} to roll", skills)
        case play.RequestWithdrawn(""):
            return Sentence("called off", "the contest")
        case play.RequestWithdrawn(skill):
            return Sentence("withdrew the request for", skill)
        case house.ContestCalled(first, second):
            return Sentence("called a contest:", f"{_side(first)} against {_side(second)}")
        case house.ContestSettled(winner, loser, is_tie, margin):
            verb = "ties with" if is_tie else "wins the contest against"
            by = f" by {margin}" if margin else ""
            return Sentence(verb, f"{_name_of(loser)}{by}", _name_of(winner))
        case house.ClockStarted(name, size):
            return Sentence(f"started a clock of {size}:", name)
        case house.ClockStepped(name, filled, size):
            return Sentence("moved", f"{name} to {filled} of {size}")
        case house.ClockFilled(name):
            return Sentence("The clock is full:", name, actor="")
        case house.ClockRevealed(name, filled, size):
            return Sentence("revealed the clock", f"{name}, at {filled} of {size}")
        case house.ClockRemoved(name):
            return Sentence("removed the clock", name)
        case fights.Initiative(occasion, speeds):
            totals = ", ".join(f"{who_rolled(speed)} ({speed.total})" for speed in speeds)
            return Sentence(INITIATIVE[occasion], totals)
        case fights.PartyHealed():
            return Sentence("healed", "the party")
        case fights.FallenCleared(characters):
            return Sentence("cleared away", in_a_list(characters) or "the fallen")
        case fights.Struck(victim, amount):
            return Sentence("hits", f"{victim} for {amount}", "Something")
        case table.SittingOut(character, sitting_out):
            return Sentence("sits out" if sitting_out else "is back in play", actor=character)
        case play.TrackerChanged(character, tracker, before, after, fell):
            change = f"{character}’s {tracker} from {before} to {after}"
            return Sentence("changed", _with_fall(change, fell))
        case play.ExperienceAwarded(points):
            return Sentence("awarded the party", f"{points} experience")
        case growth.Grew(character, gain, price):
            return Sentence(f"spends {price} experience on", gained(gain), character)
        case growth.SheetChanged(character, ()):
            return Sentence(f"changed {character}’s sheet, and changed it back")
        case growth.SheetChanged(character, differences):
            return Sentence(f"changed {character}’s sheet:", ", ".join(map(_altered, differences)))
        case play.FightStarted():
            return Sentence("started", "a fight")
        case play.FightEnded():
            return Sentence("ended", "the fight")
        case play.InitiativeRerolled():
            return Sentence("rerolled", "initiative")
        case play.FightJoined(character):
            return Sentence("brought", f"{character} into the fight")
        case play.FightLeft(character):
            return Sentence("took", f"{character} out of the fight")
        case play.HitLanded(attacker, victim, amount, tracker, fell):
            harm = f"{victim} for {amount} {tracker}".rstrip()
            return Sentence("hits", _with_fall(harm, fell), attacker or "Something")
        case play.HitCancelled(roll):
            return Sentence("cancelled what followed from", title(roll))
        case table.Joined():
            return Sentence("joined the table")
        case table.SeatMoved():
            return Sentence("sat down on another device")
        case table.RoleChanged(seat, is_gm):
            return Sentence("made", f"{seat} a {'co-GM' if is_gm else 'player'}")
        case table.SeatRemoved(seat):
            return Sentence("removed", seat)
        case table.SeatRestored(seat):
            return Sentence("gave a seat back to", seat)
        case table.LetBackIn(seat):
            return Sentence("let in a new device of", seat)
        case table.DeviceSignedOut(seat):
            return Sentence("signed out a device of", seat)
        case table.CharacterAdded(character):
            return Sentence("added", character)
        case table.CharacterTaken(character):
            return Sentence("plays", character)
        case table.CharacterHanded(character, to):
            return Sentence("handed", f"{character} to {to or 'whoever claims them'}")
        case table.CharacterRetired(character):
            return Sentence("retired", character)
        case table.CharacterReturned(character):
            return Sentence("brought back", character)
        case table.NpcShown(character):
            return Sentence("brought in", character)
        case table.NpcHidden(character):
            return Sentence("hid", character)
        case table.TableRenamed(name):
            return Sentence("renamed the table", name)
        case table.RealDiceSet(allowed):
            return Sentence("allowed" if allowed else "put away", "real dice")
        case table.AmendingSet(allowed):
            return Sentence("let" if allowed else "stopped letting", "players amend their rolls")
        case table.InviteReset():
            return Sentence("reset", "the invite link")
        case table.DiscordConnected(name):
            return Sentence("connected Discord to", name)
        case table.DiscordTested():
            return Sentence("sent Discord", "a test message")
        case table.Verbatim(deed, subject):
            return Sentence(deed, subject)
        case Revealed(entry, voided):
            result = f": {result_of(entry)}" if isinstance(entry, Roll) else ""
            return Sentence("revealed", f"{title(entry)}{result}{' (voided)' * voided}")
        case Amended(roll):
            result = f": {result_of(roll)}" if isinstance(roll, Roll) else ""
            return Sentence("amended", f"{title(roll)}{result}")
        case Undone(undone):
            return Sentence("voided" if isinstance(undone, BlindRoll) else "undid", title(undone))
        case _:
            assert_never(payload)


def gained(gain: growth.Difference) -> str:
    """What a purchase bought: "Dawn 5", or a new power's name."""
    return isolated(gain.name) + ("" if gain.before is None else f" {gain.after}")


def _altered(difference: growth.Difference) -> str:
    name, before, after = isolated(difference.name), difference.before, difference.after
    if after is None:
        return f"{name} removed"
    if before is None:
        return f"{name} added at {after}" if after else f"{name} added"
    return f"{name} from {before} to {after}"


def _name_of(side: house.Side) -> str:
    return isolated(side.character) or "Something"


def _side(side: house.Side) -> str:
    return f"{_name_of(side)}’s {isolated(side.skill)}" if side.skill else _name_of(side)


def title(payload: Shown) -> str:
    """How one entry is named in another, or in a message. It never gives a roll's result."""
    payload = _with_names_isolated(payload)
    match payload:
        case Roll() | BlindRoll():
            return f"{payload.character}’s {attempt(payload)}"
        case play.Scene(name):
            return f"the change of scene to {name}"
        case fights.Initiative():
            return "the roll for initiative"
        case play.Note(""):
            return "a line that has been withdrawn"
    return f"“{sentence(payload)}”"


def attempt(roll: Roll | BlindRoll) -> str:
    """What was rolled, and at whom."""
    return f"{roll.skill} at {roll.target}" if roll.target else roll.skill


def result_of(roll: Roll) -> str:
    return ", ".join(filter(None, (roll.shown.verdict, roll.outcome.tally, damage_of(roll))))


def who_rolled(speed: fights.Speed) -> str:
    names = speed.characters
    return f"{isolated(names[0])} and {len(names) - 1} more" if len(names) > 2 else in_a_list(names)


def throw_of(speed: fights.Speed) -> str:
    faces = " ".join(map(str, speed.faces))
    return f"{who_rolled(speed)}: {faces}{' (entered by hand)' * speed.by_hand}"


def damage_of(roll: Roll) -> str:
    return _with_fall(f"{roll.damage} damage", roll.fell) if roll.damage else ""


def blow(roll: Roll) -> str:
    """What an attack did, as it follows the attacker's name."""
    target = isolated(roll.target)
    if not (roll.succeeded or roll.damage):
        return f"misses {target}"
    amount = "" if roll.damage is None else f" for {roll.damage}"
    return f"fells {target}" if roll.fell else f"hits {target}{amount}"


def changes_to(roll: Roll) -> tuple[str, ...]:
    """Who has changed a roll since it was made, and what it was."""
    notes = [f"Damage set by {isolated(roll.damage_by)}"] if roll.damage_by else []
    if amendment := roll.amendment:
        first = roll.shown_by(amendment.first_plan)
        size = "" if len(first.dice) == roll.plan.dice else f" on {dice_in_words(len(first.dice))}"
        was = ", ".join(filter(None, (first.verdict, first.tally + size)))
        notes.append(f"Amended by {in_a_list(amendment.by)}. It was: {was}")
    return tuple(notes)


def _with_names_isolated(payload: Shown) -> Shown:
    """Any text in a payload may have been typed, and may run from right to left."""
    changed = {k: new for k, v in vars(payload).items() if (new := _isolated(v)) != v}
    return replace(payload, **changed) if changed else payload


def _isolated(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_isolated, value))
    return isolated(value) if isinstance(value, str) else value


def _with_fall(change: str, fell: Fallen | None) -> str:
    return f"{change}: {fell}" if fell else change
