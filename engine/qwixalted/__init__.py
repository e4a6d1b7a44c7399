"""Qwixalted: mythic heroes who count successes in a pool of dice."""
