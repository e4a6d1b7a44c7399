"""Revealing, voiding and undoing. Each marks the old event and logs a new one that points at it."""

from collections.abc import Iterable

from django.http import Http404

from sheets import access
from sheets.actions.context import ActionContext, action
from sheets.actions.refusals import Refusal
from sheets.actions.story import SCENE_CHANGES
from sheets.actions.tracking import SHEET_CHANGES, tracker_of
from sheets.models import Change, Character, Complication, Event, Prompt
from sheets.models.complication import in_play
from sheets.models.event import scene_headings


@action
def reveal(context: ActionContext, number: int) -> None:
    event = _event(context, number)
    if not event.can_reveal:
        raise Refusal("That is not a secret.")
    event.revealed = True
    event.save(update_fields=["revealed"])
    # The roll names whoever made it and whom it was aimed at, so they cannot stay hidden.
    named = [event.character_id, event.details.get("target")]
    shown = context.table.characters.filter(pk__in=named, hidden=True).update(hidden=False)
    outcome = ", ".join(filter(None, (event.details.get(key) for key in ("verdict", "tally"))))
    subject = f"{event.title}: {outcome}" if outcome else event.title
    subject += " (voided)" if event.undone else ""
    context.announce("revealed", subject, Change.PARTY if shown else Change.NOTHING, about=event)


@action
def undo(context: ActionContext, number: int) -> None:
    """Void a roll, or take back damage, a cleared complication or an ended scene."""
    event = _event(context, number)
    if not event.can_undo:
        raise Refusal("That cannot be undone, or already has been.")
    event.undone = True
    event.save(update_fields=["undone"])
    is_roll = event.kind == Event.Kind.ROLL
    if is_roll:
        _give_back(context, event)
        _ask_again(context, event)
    else:
        _restore(context, event)
    details = {"deed": "voided" if is_roll else "undid", "subject": event.title}
    context.record(
        Event.Kind.NEWS,
        SHEET_CHANGES | SCENE_CHANGES,
        details=details,
        about=event,
        visibility=event.audience,
        confidant_id=event.confidant_id,
    )


def _event(context: ActionContext, number: int) -> Event:
    access.require_gm(context.seat)
    event = context.table.events.filter(number=number).first()
    if event is None:
        raise Http404
    return event


def _give_back(context: ActionContext, roll: Event) -> None:
    character, spent = _even_if_retired(context, roll.character_id or 0), roll.details["spent"]
    if character and spent:
        # A chip that has been armed since stands, and keeps the rest of its family disarmed.
        chips = context.game.chips(character)
        since = [chip for chip in chips if chip.key in character.armed]
        for chip in chips:
            if chip.key in spent["chips"] and not any(map(chip.displaces, since)):
                character.armed[chip.key] = spent["chips"][chip.key]
        character.save(update_fields=["armed"])
        for complication in Complication.objects.filter(pk__in=spent["complications"]):
            complication.spent_by.remove(character.pk)
            if complication.used_up and _in_this_scene(context, roll):
                complication.cleared = complication.used_up = False
            complication.save()


def _ask_again(context: ActionContext, roll: Event) -> None:
    """Drop what the roll led to, and reopen what it answered, unless the hit has already landed."""
    roll.prompts.update(closed=True)
    for defence in roll.prompts.filter(kind=Prompt.Kind.DEFENCE).exclude(answer=None):
        Prompt.objects.filter(origin_id=defence.answer_id or 0).update(closed=True)
    if not roll.prompts.filter(answer__undone=False).exists():
        for prompt in roll.answered.all():
            prompt.answer, prompt.closed = None, not _still_matters(context, prompt)
            prompt.save(update_fields=["answer", "closed"])


def _still_matters(context: ActionContext, prompt: Prompt) -> bool:
    """A request ends with its scene, and a hit with its fight or its victim."""
    character = context.game.character(context.table.pk, prompt.character_id or 0)
    if character is None or prompt.origin.undone:
        return False
    if prompt.kind == Prompt.Kind.REQUEST:
        return _in_this_scene(context, prompt.origin)
    fighting = context.table.combatants.filter(character_id=character.pk).exists()
    return fighting and not context.game.combat.is_fallen(character)


def _in_this_scene(context: ActionContext, event: Event) -> bool:
    return not scene_headings(context.table).filter(number__gt=event.number).exists()


def _restore(context: ActionContext, event: Event) -> None:
    undo = event.details["undo"]
    if undo.get("trackers"):
        _step_back(context, undo["trackers"])
    cleared = Complication.objects.filter(pk__in=undo.get("complications", ()))
    if event.kind == Event.Kind.SCENE:
        added_again = {complication.name.casefold() for complication in in_play(context.table.pk)}
        cleared = cleared.exclude(
            pk__in=[c.pk for c in cleared if c.name.casefold() in added_again]
        )
    cleared.update(cleared=False)
    closed = Prompt.objects.filter(pk__in=undo.get("prompts", ()), character__retired=False)
    closed.update(closed=False)
    # A defence that was voided after its hit had landed is asked again now that it has not.
    for harm in event.answered.filter(origin__undone=True):
        _ask_again(context, harm.origin)


def _step_back(context: ActionContext, steps: Iterable[tuple[int, str, int]]) -> None:
    moved = False
    for character_id, key, step in steps:
        if character := _even_if_retired(context, character_id):
            tracker = tracker_of(context, character, key)
            value = tracker.within(tracker.value + step)
            moved |= value != tracker.value
            tracker.store(value)
    if not moved:
        raise Refusal("A later change has left nothing to take back. Undo that one first.")


def _even_if_retired(context: ActionContext, character_id: int) -> Character | None:
    found: Character | None = context.game.model._default_manager.filter(pk=character_id).first()
    return found
