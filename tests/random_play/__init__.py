"""Random play through the real routes, held to a plain model and to invariants.

To add a move, write a function under `@move` in `moves/`. If it changes the table, give `Model` a
method for the change, and record that. New state goes in `Model.summary` and in `stored.summary`.
"""
