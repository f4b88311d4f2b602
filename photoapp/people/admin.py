from django.contrib import admin

from photoapp.people.models import Constraint, Decision, Edit, Face, Person, Reclustering
from photoapp.records import Records

admin.site.register(
    Person, Records, list_display=["id", "name", "size", "confirmed_size"], search_fields=["name"]
)
admin.site.register(
    Face,
    Records,
    list_display=["id", "photo", "person", "confirmed", "model", "quality"],
    list_select_related=["photo", "person"],
)
admin.site.register(Decision, Records, list_display=["summary", "member", "made", "undone"])
admin.site.register(
    Constraint, Records, list_display=["kind", "face_id", "person_id", "other_id", "decision"]
)
admin.site.register(Edit, Records, list_display=["person", "field", "value", "decision"])
admin.site.register(Reclustering, Records, list_display=["id", "method", "state", "move_count"])
