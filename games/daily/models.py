from django.db import models

from games.deals.models import Deal


class Daily(models.Model):
    """One game's deal for one UTC day. Once stored it never changes."""

    variant = models.CharField(max_length=20)
    date = models.DateField()
    deal = models.OneToOneField(Deal, models.PROTECT)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["date", "variant"], name="one_deal_a_day")]
