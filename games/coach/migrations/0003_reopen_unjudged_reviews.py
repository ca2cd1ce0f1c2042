from typing import Any

from django.db import migrations

REVIEW = 1


def reopen(apps: Any, schema_editor: Any) -> None:
    """A review from before moves were judged keeps its proofs, and goes on when next asked for."""
    reviews = apps.get_model("coach", "Inquiry").objects.filter(kind=REVIEW)
    for id, answer in list(reviews.values_list("id", "answer")):
        if answer.get("turning_points") is None and not answer["searching"]:
            reviews.filter(id=id).update(answer=answer | {"searching": True})


class Migration(migrations.Migration):
    dependencies = [("coach", "0002_advice_and_mistakes")]

    operations = [migrations.RunPython(reopen, migrations.RunPython.noop)]
