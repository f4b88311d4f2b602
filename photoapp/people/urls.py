from django.urls import path

from photoapp.people.views import answering, people, recognition, review

urlpatterns = [
    path("people/", people.people, name="people"),
    path("people/hidden/", people.people, {"set_aside": True}, name="hidden_people"),
    path("people/ungrouped/", people.ungrouped, name="ungrouped"),
    path("people/models/retry/", recognition.retry_download, name="retry_download"),
    path("people/names/", people.suggest_names, name="suggest_names"),
    path("people/<int:merging>/names/", people.suggest_names, name="suggest_merges"),
    path("people/<int:person_id>/faces/", people.faces, name="person_faces"),
    path("people/<int:group_id>/like/<int:face_id>/", answering.alike, name="alike"),
    path("faces/<int:face_id>/", people.face, name="face"),
    path("faces/<int:face_id>/portrait.jpg", people.portrait, name="portrait"),
    path("review/", review.review, name="review"),
    path("review/skip/", review.skip, name="skip"),
    path("answers/", answering.answer, name="answer"),
    path("history/", answering.history, name="history"),
    path("history/<int:decision_id>/undo/", answering.undo, name="undo"),
    path("history/<int:decision_id>/redo/", answering.redo, name="redo"),
    path("admin/grouping/", recognition.recognition, name="recognition"),
    path("admin/grouping/models/", recognition.change_models, name="change_models"),
    path("admin/grouping/<int:run_id>/", recognition.reclustering, name="reclustering"),
    path("admin/grouping/<int:run_id>/<name>/", recognition.step, name="reclustering_step"),
]
