from collections.abc import Mapping

from engine.qwixalted.combat import INITIATIVE_WITH, UNARMED_WITH, damage, is_down
from sheets.games.combat import Chooser, Combat, Harm
from sheets.games.sheet import Attempt, Modifier, Rollable
from sheets.models import Effect, Exalt, Weapon, kept

UNARMED = "unarmed"


class QwixaltedCombat(Combat[Exalt]):
    shares_initiative = True
    harm_sign = 1

    def is_fallen(self, character: Exalt) -> bool:
        return is_down(character.damage, character.health)

    def initiative(self, character: Exalt, rollables: Mapping[str, Rollable]) -> Attempt:
        weapon = character.weapon_in_hand
        extra = _dice({weapon.name: weapon.initiative}) if weapon else ()
        return Attempt(rollables[INITIATIVE_WITH], extra, "Initiative")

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

    def take_up(self, attacker: Exalt, attack_key: str) -> bool:
        held = attacker.weapon_in_hand
        if attack_key == (str(held.pk) if held else UNARMED):
            return False
        attacker.weapons.update(in_hand=False)
        if attack_key != UNARMED:
            attacker.weapons.filter(pk=int(attack_key)).update(in_hand=True)
        return True

    def after_hit(self, attack_key: str, total: int) -> Harm:
        return Harm(Chooser.GM, ["damage"], damage(total))


def _dice(named: Mapping[str, int]) -> tuple[Modifier, ...]:
    return tuple(
        Modifier(name, Effect.BONUS if dice > 0 else Effect.PENALTY, abs(dice))
        for name, dice in named.items()
        if dice
    )
