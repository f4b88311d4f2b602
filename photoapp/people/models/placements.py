from django.db import models


class Placement(models.Model):
    """A face was suggested as someone, or as nobody. Its rows, in order, say where it is now.

    One with neither a decision nor a run came with new photos, and is never taken back.
    """

    face = models.ForeignKey("Face", models.CASCADE, related_name="placements")
    person = models.ForeignKey("Person", models.PROTECT, null=True, related_name="placements")
    was_loose = models.BooleanField(help_text="It then takes the face from no group.")
    decision = models.ForeignKey(
        "Decision", models.PROTECT, null=True, related_name="placements", db_index=False
    )
    run = models.ForeignKey(
        "Reclustering", models.SET_NULL, null=True, related_name="+", db_index=False
    )

    class Meta:
        indexes = [
            models.Index(
                fields=["decision"], condition=models.Q(decision__isnull=False), name="spread_by"
            )
        ]

    def __str__(self) -> str:
        return f"Placement of face {self.face_id}"
