"""An event as one viewer may read it, for the log, the recap, the downloads and Discord."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from engine.names import isolated
from engine.plan import Outcome
from sheets.events import wording
from sheets.events.codec import payload_of
from sheets.events.fights import Initiative
from sheets.events.house import Headline
from sheets.events.play import Note, PowerUsed, Scene
from sheets.events.redaction import Shown, Sight, redacted
from sheets.events.rolls import BlindRoll, Roll
from sheets.models import Event, Visibility
from sheets.models.fields import one_line

SECRECY = {Visibility.GM_AND_ME: "Private", Visibility.ONLY_GM: "Only the GM"}
Style = Literal["roll", "note", "scene", "news"]


@dataclass(frozen=True)
class LogEntry:
    number: int
    time: datetime
    style: Style
    by: str
    """Who tapped."""
    actor: str
    deed: str
    subject: str
    """These three are the sentence. For a roll they are the character, "rolled" and the skill."""
    tags: tuple[str, ...]
    undone: bool
    outcome: Outcome | None = None
    arithmetic: str = ""
    limits: tuple[str, ...] = ()
    blow: str = ""
    """For an attack: "hits Oru for 2"."""
    notes: tuple[str, ...] = ()
    """A roll's damage and amendments, or a power's text."""

    @classmethod
    def of(cls, event: Event, sight: Sight) -> "LogEntry | None":
        """None if the viewer gets nothing of this event."""
        shown = redacted(payload_of(event), sight)
        if shown is None:
            return None
        deed, subject, actor = wording.sentence(shown)
        if sight is Sight.NOTHING:
            return cls(event.number, event.created, "news", "", "", deed, subject, (), False)
        style, roll = _style_of(shown), shown if isinstance(shown, Roll) else None
        tags = (
            event.undone and ("Voided" if style == "roll" else "Undone"),
            SECRECY.get(event.audience),
            roll and roll.by_hand and "Entered by hand",
            roll and roll.in_contest and "Contest",
            isinstance(shown, Headline) and "House rule",
        )
        return cls(
            event.number,
            event.created,
            style,
            event.by,
            isolated(event.by) if actor is None else actor,
            deed,
            subject,
            tuple(tag for tag in tags if isinstance(tag, str)),
            event.undone,
            **_particulars(shown),
        )

    @property
    def text(self) -> str:
        """The sentence, less the name of the person who tapped."""
        actor = "" if self.actor == isolated(self.by) else self.actor
        return " ".join(filter(None, (actor, self.deed, self.subject)))

    @property
    def faces(self) -> str:
        return " ".join(str(die.face) for die in self.outcome.dice) if self.outcome else ""

    @property
    def remarks(self) -> tuple[str, ...]:
        return (*self.limits, *self.notes, *self.tags)

    @property
    def is_heading(self) -> bool:
        return self.style == "scene" and not self.undone

    def markdown(self, escape: Callable[[str], str]) -> str:
        """Whatever people typed goes through `escape`, and never starts the line."""
        if self.style == "scene":
            body = f"{'Scene:' if self.undone else '##'} {escape(self.subject)}"
        else:
            colon = ":" if self.style == "note" else ""
            rest = f"{self.deed} {self.subject}".strip()
            body = f"**{escape(self.actor)}**{colon} {escape(rest)}"
        if outcome := self.outcome:
            verdict = f"**{outcome.verdict}**, " if outcome.verdict else ""
            body += f": {verdict}{outcome.tally} `{self.faces}` · {escape(self.arithmetic)}"
        remarks = f" ({escape(', '.join(self.remarks))})" if self.remarks else ""
        return f"~~{body}~~{remarks}" if self.undone else body + remarks


def _particulars(shown: Shown) -> dict[str, Any]:
    if isinstance(shown, PowerUsed):
        return {"notes": (one_line(shown.text),) if shown.text else ()}
    if isinstance(shown, Initiative):
        return {"notes": tuple(map(wording.throw_of, shown.speeds))}
    if not isinstance(shown, Roll):
        return {}
    return {
        "outcome": shown.shown,
        "arithmetic": shown.plan.arithmetic,
        "limits": shown.plan.limits,
        "blow": wording.blow(shown) if shown.target else "",
        "notes": tuple(filter(None, (wording.damage_of(shown), *wording.changes_to(shown)))),
    }


def _style_of(shown: Shown) -> Style:
    match shown:
        case Roll() | BlindRoll():
            return "roll"
        case Note(text) if text:
            return "note"
        case Scene():
            return "scene"
    return "news"
