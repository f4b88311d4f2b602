from django.http import HttpResponse
from django.shortcuts import redirect, render

from photoapp.accounts.access import Request, editor_action, editors_only
from photoapp.jobs.models import Job
from photoapp.people.models import Decision, Person
from photoapp.people.review import LOOK_AHEAD, next_question, topics

SKIPS_KEPT = 500
TICK_KEYS = "1234567890-="


@editors_only
def review(request: Request) -> HttpResponse:
    skipped = set(request.session.get("skipped", []))
    open_topics = topics()
    question = next_question(open_topics, skipped)
    left = sum(topic.key not in skipped for topic in open_topics)
    decisions = Decision.objects.filter(member=request.user, undone=None)
    answered = decisions.count()
    faces = question.faces + question.other_faces if question else []
    context = {
        "question": question,
        "tiles": list(zip(faces, TICK_KEYS, strict=False)),
        "left": min(left, LOOK_AHEAD),
        "many_left": left >= LOOK_AHEAD,
        "answered": answered,
        "latest": decisions.last(),
        "nameless": 0 if question else Person.objects.wanting_a_name().count(),
        "total": answered + left,
        "skipped": len(open_topics) - left,
        "busy": not question and Job.objects.unfinished().exists(),
    }
    return render(request, "people/review.html", context)


@editor_action
def skip(request: Request) -> HttpResponse:
    """Put a question off for this visitor alone. With none named, bring them all back."""
    key = request.POST.get("key", "")[:40]
    skipped = [*request.session.get("skipped", []), key] if key else []
    request.session["skipped"] = skipped[-SKIPS_KEPT:]
    return redirect("review")
