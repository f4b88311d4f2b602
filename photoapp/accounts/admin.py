from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin  # noqa: F401 (it registers the groups)
from django.contrib.auth.models import Group

# Roles decide what a member may do. Django's groups would look as if they did.
admin.site.unregister(Group)
