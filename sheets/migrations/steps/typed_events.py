"""Gives the first release's tables typed payloads, and the links that corrections follow."""

import json
from collections import defaultdict
from typing import Any

from django.db.models import Q

from sheets.migrations.steps.payloads import Converter, Details

BATCH = 2000


def upgrade(apps: Any, schema_editor: Any) -> None:
    for table in apps.get_model("sheets", "Table").objects.all():
        TableUpgrade(apps, schema_editor.connection, table).run()
    # PostgreSQL cannot alter a table that has checks pending.
    schema_editor.connection.check_constraints()


class TableUpgrade:
    def __init__(self, apps: Any, connection: Any, table: Any) -> None:
        self.apps, self.connection, self.table = apps, connection, table
        self.complications = list(self.rows("Complication").filter(table=table).order_by("pk"))
        self.prompts = self.rows("Prompt").filter(table=table).select_related("origin")
        self.additions: list[Any] = []
        self.cleared_by: dict[int, Any] = {}
        self.changes: dict[tuple[int, str], list[tuple[Any, int, int | None]]] = defaultdict(list)
        """For each character's tracker: each event, its step, and the value before if it says."""
        self.initiatives: dict[int, Any] = {}
        self.closed_by_scenes: set[int] = set()
        self.last_scene = self.last_cancellation = 0

    def rows(self, model: str) -> Any:
        return self.apps.get_model("sheets", model).objects

    def run(self) -> None:
        self.convert_events()
        self.link_complications()
        self.link_combatants()
        self.convert_prompts(fallen=self.write_adjustments())

    def convert_events(self) -> None:
        for_one_roll = self.prompts.values_list("details", flat=True)
        converter = Converter(
            self.table.game,
            list(self.table.seats.values_list("name", flat=True)),
            dict(self.table.characters.values_list("pk", "name")),
            set(self.table.characters.filter(is_npc=True).values_list("pk", flat=True)),
            {c.name for c in self.complications if c.effect == "complication"}
            | {details.get("complication") for details in for_one_roll},
        )
        sql = 'UPDATE sheets_event SET kind = %s, details = %s, "by" = %s WHERE id = %s'
        events, after = self.table.events.order_by("number"), 0
        while batch := list(events.filter(number__gt=after)[:BATCH]):
            rows = []
            for event in batch:
                kind, details = converter.convert(event)
                self.note(event, kind, details)
                rows.append((kind, json.dumps(details), event.details["by"], event.pk))
            with self.connection.cursor() as cursor:
                cursor.executemany(sql, rows)
            after = batch[-1].number

    def note(self, event: Any, kind: str, details: Details) -> None:
        """Keep what the old details say of other rows."""
        undo = event.details.get("undo", {})
        for character_id, key, step_back in undo.get("trackers", ()):
            self.changes[character_id, key].append((event, -step_back, details.get("before")))
        match kind:
            case "complication_added" | "help_lent":
                self.additions.append(event)
            case "complication_cleared":
                self.cleared_by[undo["complications"][0]] = event
            case "scene" if not event.undone:
                self.last_scene = event.number
                self.closed_by_scenes.update(undo["prompts"])
            case "fight_started" | "initiative_rerolled":
                self.initiatives.clear()
            case "roll" if details["skill"] == "Initiative":
                self.initiatives[event.character_id] = event
            case "verbatim" if details["deed"].startswith("cancelled"):
                self.last_cancellation = event.number

    def link_complications(self) -> None:
        """None was ever deleted, so they pair off with the entries that added them."""
        in_play = set()
        for complication, origin in zip(self.complications, self.additions, strict=False):
            clearing = self.cleared_by.get(complication.pk)
            complication.origin, complication.cleared_by = origin, clearing
            complication.renews = complication.name.casefold() not in in_play
            if not complication.cleared:
                in_play.add(complication.name.casefold())
            elif origin.number > self.last_scene and (clearing is None or clearing.undone):
                complication.used_up = True  # No entry that stands would keep it out of play.
            complication.save()

    def link_combatants(self) -> None:
        bands = dict(self.table.characters.values_list("pk", "band"))
        by_band = {bands[pk]: roll for pk, roll in self.initiatives.items() if bands[pk]}
        for combatant in self.table.combatants.all():
            pk = combatant.character_id
            shared = by_band.get(bands[pk]) if self.table.game == "qwixalted" else None
            combatant.roll = self.initiatives.get(pk, shared)
            combatant.save()

    def trackers(self) -> dict[tuple[int, str], tuple[int, int]]:
        """Each one's value and the top of its range."""
        found = {(c.pk, "experience"): (c.experience, 9999) for c in self.table.characters.all()}
        for exalt in self.rows("Exalt").filter(table=self.table):
            found[exalt.pk, "damage"] = exalt.damage, exalt.health
            found[exalt.pk, "wounds"] = exalt.wound_penalty, 10
            found[exalt.pk, "limit"] = exalt.limit, exalt.limit_boxes
        for score in self.rows("AbilityScore").filter(character__table=self.table):
            found[score.character_id, score.name] = score.current, score.full
        return found

    def write_adjustments(self) -> set[int]:
        """Returns the ids of the characters who have fallen."""
        fallen = set()
        for (character_id, key), (now, high) in self.trackers().items():
            if (key == "damage" and now == high) or (key.istitle() and now == 0):
                fallen.add(character_id)
            if not (changes := self.changes.get((character_id, key))):
                continue
            standing = [step for event, step, _ in changes if not event.undone]
            start = changes[0][2] if changes[0][2] is not None else max(0, now - sum(standing))
            value = start
            for step in standing:
                value = max(0, min(high, value + step))
            steps = [(event, step) for event, step, _ in changes]
            # Edits and undoing left no trace, so a last step makes up the difference.
            steps += [(None, now - value)] if now != value else []
            shared = {"character_id": character_id, "key": key, "before": start, "high": high}
            self.rows("Adjustment").bulk_create(
                self.rows("Adjustment").model(event=event, amount=step, is_step=True, **shared)
                for event, step in steps
            )
        return fallen

    def convert_prompts(self, fallen: set[int]) -> None:
        attacks = {p.answer_id: p.origin for p in self.prompts.filter(kind="defence")}
        for prompt in self.prompts.filter(~Q(kind="request") | Q(closed=True)):
            if prompt.kind == "request":
                prompt.put_away = prompt.pk not in self.closed_by_scenes
            else:
                attack = attacks.get(prompt.origin_id, prompt.origin)
                kept = ("skill",) if prompt.kind == "defence" else ("trackers", "amount")
                prompt.details = {key: prompt.details[key] for key in kept} | {
                    "attacker": attack.details["character"],
                    "attacker_id": attack.character_id,
                }
                # Only a hit that a knockout dropped can come back.
                dropped = prompt.victim_id in fallen and attack.number > self.last_cancellation
                prompt.put_away = prompt.closed and not prompt.answer_id and not dropped
            prompt.save()
