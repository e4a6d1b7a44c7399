"""An evening of each game, with every kind of entry that 028eb04 records."""

from recording import Browser, Recording

from sheets.actions.deliveries import Delivery, report_delivery
from sheets.games.ready_made import ready_made
from sheets.games.registry import game_of
from sheets.models import Complication, Webhook

WEBHOOK = "https://discord.com/api/webhooks/1/never-called"


class Evening(Recording):
    def play(self):
        self.sit_down()
        self.make_characters()
        self.talk_and_roll()
        self.own_moves()
        self.track()
        self.ask()
        self.first_fight()
        self.change_scenes()
        self.second_fight()
        self.leave_things_waiting()
        self.connect_discord()

    def character(self, label):
        return game_of(self.table).character(self.table.pk, self.ids[label])

    def on(self, who, route, character, *args, **data):
        return self.do(who, route, self.ids[character], *args, **data)

    def edit(self, character, field, value, part="basics", entry=None, **data):
        entry_id = entry.pk if entry else self.ids[character]
        self.on("gm", "save-field", character, part, entry_id, field, **{field: value}, **data)

    def roll(self, who, character, skill=None, **data):
        key = self.key(character, skill or self.skill)
        self.on(who, "roll", character, skill=key, **data)

    def undo(self, label):
        self.do("gm", "undo", self.entries[label], label=f"undo of {label}")

    def reveal(self, label):
        self.do("co_gm", "reveal", self.entries[label], label=f"reveal of {label}")

    def complicate(self, label, name, *characters, **data):
        ids = [self.ids[character] for character in characters]
        self.do("gm", "add-complication", name=name, characters=ids, label=f"add {label}", **data)
        self.complications[label] = Complication.objects.latest("pk").pk

    def clear(self, label):
        self.do("gm", "clear-complication", self.complications[label], label=f"clear {label}")

    def pick(self, who, character, index):
        name = list(ready_made(self.game))[index]
        self.do(who, "pick", name=name, label=f"pick {character}")
        self.ids[character] = self.table.characters.latest("pk").pk

    def add_npcs(self, name, *labels):
        self.do("gm", "add-npcs", name=name, count=len(labels), **self.npc)
        newest = list(self.table.characters.order_by("pk"))[-len(labels) :]
        self.ids |= {label: npc.pk for label, npc in zip(labels, newest, strict=True)}

    def attack(self, who, attacker, target, label, hits=True):
        data = {"attack": self.weapon(attacker), "target": self.ids[target]}
        self.on(
            who, "attack", attacker, label=label, thrown=self.hit if hits else self.miss, **data
        )

    def next_turn(self):
        self.do("gm", "next-turn", self.table.combatants.get(has_turn=True).pk)

    def sit_down(self):
        self.start("First name", "Morgan")
        self.join("co_gm", 'Jo "the Fixer"')
        self.do("gm", "reset-invite", label="reset invite")
        self.do("gm", "reset-screen")
        self.do("gm", "rename", name=f'"{self.game.title()}" at 8, Jo’s', label="rename table")
        names = {"ana": "Ana, at home", "ben": "ليلى", "cy": "Cy’s <b>phone", "removed": "Z to A"}
        for who, name in names.items():
            self.join(who, name)
        self.do("gm", "promote", self.seat_ids["co_gm"], label="promote")
        self.do("gm", "promote", self.seat_ids["ana"])
        self.do("co_gm", "promote", self.seat_ids["ana"], demote=1, label="demote")
        link = self.link("ben", "move-link", self.seat_ids["ben"])
        self.seats["ben"] = Browser(self.table.key)
        self.entries["move seat"] = self.table.last_event + 1
        self.send(self.seats["ben"], link, {})
        self.recovery = {who: self.link(who, "recovery-link") for who in ("gm", "co_gm")}

    def make_characters(self):
        self.pick("ana", "ana", 0)
        self.edit("ana", "name", "Oru at the Ford, from 1 to 2")
        self.edit("ana", "notes", 'Two lines,\n"quoted" <i>and</i> مرحبا')
        self.pick("gm", "ben", 1)
        self.edit("ben", "name", 'نور’s "Magpie"')
        self.on("ben", "claim", "ben", label="claim")
        self.pick("co_gm", "cy", 2)
        self.edit("cy", "name", "Back to Back, Jr.")
        self.on("gm", "hand-over", "cy", to=self.seat_ids["cy"], label="hand over")
        self.pick("removed", "retired", 3)
        self.roll("removed", "retired", visibility="private", label="removed seat's roll")
        self.do("removed", "note", text="Back at 9", label="removed seat's note")
        self.do("gm", "remove-seat", self.seat_ids["removed"], label="remove seat")
        self.on("gm", "retire", "retired", label="retire")
        self.pick("gm", "on offer", 4)
        self.on("gm", "hand-over", "on offer", label="put on offer")
        self.on("gm", "retire", "on offer")
        self.on("gm", "retire", "on offer", restore=1, label="bring back")
        self.add_npcs("Guard at the Gate", "guard 1", "guard 2", "guard 3")
        self.add_npcs("Lurker", "lurker")
        self.on("gm", "change-npc", "lurker", name="The Lurker’s Shade", **self.npc)
        self.add_npcs("Captain: down, to a man", "captain")
        self.on("gm", "change-npc", "captain", name="Captain: down, to a man", full=1, **self.npc)
        for npc in ("guard 1", "guard 2", "captain"):
            self.on("gm", "hide-npc", npc, show=1, label=f"show {npc}")
        self.on("gm", "hide-npc", "captain", label="hide captain")

    def talk_and_roll(self):
        self.do("ana", "note", text='=1+1, "she said" to *him* at 9', label="note")
        self.do("gm", "note", text="The ferryman is the spy", private=1, label="private note")
        self.do("co_gm", "note", text="السر from 1 to 2", private=1, label="revealed note")
        self.reveal("revealed note")
        self.roll("ana", "ana", thrown=self.hit, label="public roll")
        self.roll("ana", "ana", thrown=self.miss, label="failed roll")
        for visibility in ("private", "blind"):
            self.roll("ana", "ana", visibility=visibility, label=f"{visibility} roll")
            for fate in ("revealed", "voided"):
                self.roll("ben", "ben", visibility=visibility, label=f"{fate} {visibility} roll")
            self.reveal(f"revealed {visibility} roll")
            self.undo(f"voided {visibility} roll")
        self.reveal("voided blind roll")
        self.roll("gm", "ben", visibility="private", label="GM's private roll for a player")
        self.roll("gm", "lurker", label="hidden NPC's roll")
        self.roll("cy", "cy", label="voided roll")
        self.undo("voided roll")
        self.do("gm", "real-dice", allowed=1, label="allow real dice")
        self.roll("ana", "ana", faces=self.by_hand, label="hand-entered roll")
        self.do("gm", "real-dice", label="put away real dice")
        self.on("ana", "chips", "ana", chip=self.chips[0])
        self.on("ana", "chips", "ana")
        self.complicate("secret", "Lurker’s limp", "lurker")
        self.clear("secret")
        self.complicate("brought back", "Smoke, at dusk -1", "ben", "cy", spare=1)
        self.clear("brought back")
        self.undo("clear brought back")

    def track(self):
        self.on("ana", "track", "ana", tracker="experience", to=12, label="typed tracker")
        self.on("ana", "track", "ana", tracker="experience", to=12)
        self.on("ben", "track", "ben", tracker=self.hurt, step=self.step, label="stepped tracker")
        self.on("gm", "track", "cy", tracker=self.hurt, step=self.step, label="undone tracker")
        self.undo("undone tracker")
        self.on("gm", "track", "lurker", tracker=self.hurt, step=self.step, label="hidden tracker")
        self.do("gm", "award", points=5, label="undone award")
        self.undo("undone award")
        self.on("cy", "track", "cy", tracker="experience", to=9998)
        self.do("gm", "award", points=3, label="award")

    def request(self, label, *characters, **data):
        ids = [self.ids[character] for character in characters]
        self.do("gm", "ask", skill=self.skill, characters=ids, label=label, **data)
        return self.newest_prompt()

    def ask(self):
        last = self.request("withdrawn request")
        self.do("cy", "answer", last, label="answer to withdrawn request")
        self.do("gm", "put-away", self.entries["withdrawn request"], label="withdraw")
        asked = self.request("answered request", "ana", complication="Glare, at noon")
        self.do("ana", "answer", asked, label="voided answer")
        self.undo("voided answer")
        self.do("ana", "answer", asked, label="answer")
        self.do("gm", "put-away", self.entries["answered request"])
        asked = self.request("blind request", "ben", "ana", visibility="blind")
        self.do("gm", "answer", asked, label="blind answer")
        self.do("gm", "put-away", self.entries["blind request"], label="secret withdrawal")

    def first_fight(self):
        fighters = ["ana", "ben", "guard 1", "guard 2", "guard 3", "lurker", "captain"]
        ids = [self.ids[label] for label in fighters]
        self.do("gm", "start-fight", characters=ids, label="first fight")
        self.do("gm", "reroll", label="reroll")
        self.on("ben", "leave-fight", "ben", label="leave fight")
        self.on("ben", "join-fight", "ben", label="join fight")
        self.do("gm", "move-earlier", self.table.combatants.last().character_id)
        self.next_turn()
        self.attack("ana", "ana", "guard 1", "miss", hits=False)
        self.attack("ana", "ana", "guard 1", "cancelled attack")
        self.do("gm", "put-away", self.entries["cancelled attack"], label="cancel")
        self.attack("ana", "ana", "guard 1", "voided attack")
        self.undo("voided attack")
        self.attack("ana", "ana", "guard 1", "attack with undone harm")
        self.land("undone harm")
        self.undo("undone harm")
        self.attack("gm", "guard 1", "ana", "attack before an edit")
        self.land("harm before an edit")
        self.edit_after_damage()
        self.attack("gm", "guard 3", "lurker", "hidden attack")
        self.land("hidden harm")
        self.attack("ben", "ben", "guard 2", "first attack on guard 2")
        self.land("harm before knockout")
        self.attack("ben", "ben", "guard 2", "overtaken attack")
        self.attack("ana", "ana", "guard 2", "knockout attack")
        self.land("knockout harm", amount=9)
        self.do("gm", "end-fight", label="end fight")

    def change_scenes(self):
        self.do("gm", "end-scene", label="numbered scene")
        self.complicate("outlasts an undone scene", "Fog", "ben")
        self.do("gm", "end-scene", title="A false start", label="undone scene")
        self.undo("undone scene")
        self.request("request closed by a scene", "ben")
        self.do("co_gm", "end-scene", title='From "here" to الجسر, at 9', label="last scene")

    def second_fight(self):
        """It is left at the first turn of round 2."""
        ids = [self.ids[label] for label in ("ana", "ben", "guard 1", "guard 3")]
        self.do("gm", "start-fight", characters=ids, thrown=self.initiative, label="second fight")
        for _ in ids:
            self.next_turn()
        self.attack("ana", "ana", "guard 1", "attack with applied harm")
        self.land("applied harm")

    def leave_things_waiting(self):
        self.complicate("active", "Rain, from 1 to 2", "ana", "guard 1")
        self.complicate("active secret", "Shade’s chill", "lurker")
        self.complicate("cleared", "Mud at the ford", "on offer")
        self.before["clear cleared"] = self.sheet(self.ids["on offer"])
        self.clear("cleared")
        self.complicate("half spent", "Sirens", "ana", "ben", next_roll_only=1)
        self.roll("ana", "ana", label="roll that half spent a complication")
        asked = self.request("waiting request", "ana", "ben", complication="Glare")
        self.prompts["waiting request"] = asked
        self.prompts["answered request"] = asked - 1
        self.do("ana", "answer", asked - 1, label="answer to waiting request")
        self.leave_hits_waiting()
        self.complicate("used up", "Sand, in Cy’s eyes", "cy", next_roll_only=1)
        self.lend_help("cy", "spent help")
        for chip in self.chips:
            self.on("cy", "chips", "cy", chip=chip)
        self.before["spending roll"] = self.sheet(self.ids["cy"])
        self.roll("cy", "cy", label="spending roll")
        self.lend_help("ben", "waiting help")
        for who, chip in zip(("ben", "gm"), self.chips, strict=True):
            self.on(who, "chips", "ben", chip=chip)

    def connect_discord(self):
        """The webhook ends stopped, so that no server with this data ever posts to it."""
        self.do("gm", "discord", url=WEBHOOK)
        self.do("gm", "disconnect-discord")
        self.do("co_gm", "discord", url=WEBHOOK, label="connect Discord")
        self.do("gm", "test-discord", label="test Discord")
        problem = "Discord has deleted this webhook, or never had it. Paste a new address."
        webhook = Webhook.objects.get(table=self.table)
        report_delivery(webhook, webhook.sent, Delivery(False, problem=problem, stop=True))


class QwixaltedEvening(Evening):
    game, skill, hurt, step = "qwixalted", "Melee", "damage", 1
    hit, miss, by_hand, initiative = (6, 4, 1), (1, 2), "6 5 4 3 2 1", (4,)
    chips = ("stunt", "difficulty")
    npc = {"dice": 6, "health": 4, "soak": 1, "defence": 1}

    def key(self, character, skill):
        return skill

    def weapon(self, character):
        return self.character(character).weapons.first().pk

    def land(self, label, amount=1):
        self.do("gm", "harm", self.newest_prompt(), tracker="damage", amount=amount, label=label)

    def lend_help(self, friend, label):
        self.on("ana", "help", "ana", friend=self.ids[friend], label=label)

    def edit_after_damage(self):
        self.edit("ana", "health", 9, label="edit after damage")
        self.attack("gm", "guard 1", "ben", "attack that did no harm")
        self.land("no harm", amount=0)
        self.on("ben", "attack", "ben", attack="unarmed", target=self.ids["guard 1"], thrown=[1])

    def own_moves(self):
        self.on("ana", "add-entry", "ana", "weapons", name='"Maul" at Dawn', preset="Heavy")
        self.on("ana", "add-entry", "ana", "spells", name="Ash to Ash, Oru’s")
        self.on("ana", "add-entry", "ana", "intimacies", name="Forgotten")
        gone = self.character("ana").intimacies.get(name="Forgotten")
        self.on("ana", "remove-entry", "ana", "intimacies", gone.pk, label="remove entry")
        pole = self.character("ana").weapons.first()
        self.edit("ana", "name", "Pole at Arm’s Length", "weapons", pole)
        self.complicate("heavy", "Gale", "ana", weight=3)
        self.complicate("heavier", "Dark − deep", "ana", weight=3, skills=["Melee", "Lore"])
        self.complicate("penalty", "Chains", "ana", effect="penalty", ratings=["Dawn"])
        self.complicate("bonus", "High ground +2", "ana")
        self.on("ana", "track", "ana", tracker="wounds", to=1, label="wounds")
        self.on("ana", "track", "ana", tracker="limit", to="+2", label="limit")
        self.roll("ana", "ana", label="capped roll with penalties")
        self.roll("ana", "ana", "Lore", label="one-die minimum")
        self.edit("ana", "name", "Dawn’s Edge", "traits", self.character("ana").traits.first())
        for label in ("heavy", "heavier", "bonus"):
            self.clear(label)
        charm = self.character("ana").bonuses.first()
        for chip in (f"own-{charm.pk}", "great-virtue", "stunt", "stunt"):
            self.on("ana", "chips", "ana", chip=chip)
        self.roll("ana", "ana", thrown=[6], label="exceptional roll with a Charm")

    def leave_hits_waiting(self):
        self.attack("gm", "guard 1", "ben", "attack with waiting harm")
        self.prompts["waiting harm"] = self.newest_prompt()


class XceptionalEvening(Evening):
    game, skill, hurt, step = "xceptional", "Strike", "Grace", -1
    hit, miss, by_hand, initiative = (6, 2), (5, 5), "6 3", (5, 4, 3, 2)
    chips = ("up", "Precognition")
    npc = {"score": 3, "rank": 2}

    def key(self, character, skill):
        return self.character(character).skills.get(name=skill).pk

    def weapon(self, character):
        return "Strike"

    def defend(self, label, controls=False):
        dice = self.hit if controls else self.miss
        self.do("gm", "answer", self.newest_prompt(), thrown=dice, label=label)

    def land(self, label, amount=1):
        self.defend(f"defence before {label}", controls=label == "harm before an edit")
        self.do("gm", "harm", self.newest_prompt(), tracker="Rage", label=label)

    def lend_help(self, friend, label):
        """This game has no Help dice."""

    def edit_after_damage(self):
        rage = self.character("ana").scores.get(name="Rage")
        self.edit("ana", "full", 3, "abilities", rage, label="edit after damage")
        self.on("gm", "track", "guard 2", tracker="Rage", to=2)
        self.on("gm", "track", "captain", tracker="Grace", to=0, label="typed knockout")

    def own_moves(self):
        for name, rank in [("Thieves' cant", 1), ("Thieves’ cant", 3), ("Shout at, to", 2)]:
            self.on("ana", "add-entry", "ana", "skills", name=name, ability="Grace")
            self.edit("ana", "rank", rank, "skills", self.character("ana").skills.get(name=name))
            self.roll("ana", "ana", name, label=f"roll of {name}")
        gone = self.character("ana").skills.get(name="Driving")
        self.on("ana", "remove-entry", "ana", "skills", gone.pk, label="remove entry")
        self.complicate("one skill", "Eavesdroppers", "ana", skills=["Shout at, to"])
        renamed = self.character("ana").skills.get(name="Shout at, to")
        self.edit("ana", "name", "Shout at Dawn", "skills", renamed)
        self.complicate("heavy", "Gale", "ana", "ben")
        self.roll("ana", "ana", "Shout at Dawn", label="capped shift")
        self.on("ben", "track", "ben", tracker="Rage", to=1)
        self.roll("ben", "ben", thrown=[6], label="target of −1")
        self.roll("ben", "ben", thrown=[1], label="failed target of −1")
        self.on("ben", "track", "ben", tracker="Rage", to="+1")
        self.clear("heavy")
        self.complicate("bonus", "High ground +1", "cy", ratings=["Grace"])
        self.on("cy", "chips", "cy", chip="up")
        self.on("cy", "roll", "cy", skill="Grace", label="unskilled roll capped upwards")

    def leave_hits_waiting(self):
        self.attack("ana", "ana", "guard 1", "attack with waiting harm")
        self.defend("defence with waiting harm")
        self.prompts["waiting harm"] = self.newest_prompt()
        self.attack("gm", "guard 1", "ben", "attack with waiting defence")
        self.prompts["waiting defence"] = self.newest_prompt()
