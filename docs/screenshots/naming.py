"""Run in the library's own process: names each face after its place in its file's name."""

from collections import defaultdict
from datetime import date

from docs.screenshots.pictures import PEOPLE
from photoapp.people import answers
from photoapp.people.models import Face, Person
from tests.making import say

faces_of = defaultdict(list)
for face in Face.objects.select_related("photo"):
    if names := [word for word in face.photo.name.split() if word in PEOPLE]:
        faces_of[names[int((face.x + face.w / 2) * len(names))]].append(face)
for name, faces in faces_of.items():
    say(answers.move, faces=faces, name=name)
anna = Person.objects.get(name="Anna")
say(answers.describe, person=anna, name="Anna", born=date(1994, 4, 2))
