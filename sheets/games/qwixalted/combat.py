from collections.abc import Mapping

from engine.qwixalted.combat import INITIATIVE_WITH, UNARMED_WITH, damage, is_down
from sheets.events.rolls import Fallen
from sheets.games.combat import Combat, Damage
from sheets.games.sheet import Attempt, Modifier, Rollable, Setting
from sheets.models import Effect, Exalt, Weapon, kept, listed

UNARMED = "unarmed"


class QwixaltedCombat(Combat[Exalt]):
    shares_initiative = True
    fallen = Fallen.DOWN

    def is_fallen(self, character: Exalt) -> bool:
        return is_down(character.damage, character.health)

    def initiative(self, character: Exalt, rollables: Mapping[str, Rollable]) -> Attempt:
        weapon = character.weapon_in_hand
        extra = _dice({weapon.name: weapon.initiative}) if weapon else ()
        return Attempt(rollables[INITIATIVE_WITH], extra, "Initiative", can_be_amended=False)

    def attacks(
        self, attacker: Exalt, rollables: Mapping[str, Rollable], target: Exalt
    ) -> dict[str, Attempt]:
        guard = _dice({"Defence": -target.physical_defence, "Soak": -target.soak})
        weapons = {str(weapon.pk): weapon for weapon in kept(attacker.weapons)}
        bare_hands = not attacker.weapon_in_hand
        weapons[UNARMED] = Weapon(name="Unarmed", ability=UNARMED_WITH, in_hand=bare_hands)
        return {
            key: Attempt(
                rollables[weapon.ability],
                (*_dice({weapon.name: weapon.damage}), *guard),
                weapon.name,
                weapon.ability,
            )
            for key, weapon in sorted(weapons.items(), key=lambda item: not item[1].in_hand)
        }

    def take_up(self, attacker: Exalt, attack_key: str) -> list[tuple[Setting, int]]:
        return [(weapon_in_hand(attacker), 0 if attack_key == UNARMED else int(attack_key))]

    def after_hit(self, attack: str, total: int) -> Damage:
        return Damage("damage", damage(total))


def weapon_in_hand(character: Exalt) -> Setting:
    """Its value is the weapon's id, or 0 for bare hands."""

    def store(weapon_id: int) -> None:
        # The old one is put away first, as only one may be in hand.
        for weapon in sorted(listed(character.weapons), key=lambda weapon: weapon.pk == weapon_id):
            if weapon.in_hand != (weapon.pk == weapon_id and not weapon.removed):
                weapon.in_hand = not weapon.in_hand
                weapon.save(update_fields=["in_hand"])

    held = character.weapon_in_hand
    return Setting("weapon", held.pk if held else 0, store)


def _dice(named: Mapping[str, int]) -> tuple[Modifier, ...]:
    return tuple(
        Modifier(name, Effect.BONUS if dice > 0 else Effect.PENALTY, abs(dice))
        for name, dice in named.items()
        if dice
    )
