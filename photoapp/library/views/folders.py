from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import render

from photoapp.accounts.access import Request, admins_only
from photoapp.library.models import File, Folder


@admins_only
def folders(request: Request) -> HttpResponse:
    unreadable = File.objects.filter(status=File.Status.UNREADABLE).order_by("pk")
    context = {
        "folders": Folder.objects.annotate(file_count=Count("files")),
        "unreadable": Paginator(unreadable, 100).get_page(request.GET.get("page")),
    }
    return render(request, "library/folders.html", context)
