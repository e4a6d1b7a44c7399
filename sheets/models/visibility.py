from django.db import models


class Visibility(models.TextChoices):
    """Who sees a roll or an entry, from the most open to the most secret."""

    EVERYONE = "everyone"
    GM_AND_ME = "private", "GM and me"
    ONLY_GM = "blind", "Only the GM"

    def hides_more(self, other: "Visibility") -> bool:
        return list(Visibility).index(self) > list(Visibility).index(other)
