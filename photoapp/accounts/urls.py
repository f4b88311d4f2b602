from django.contrib.auth.views import LogoutView
from django.urls import include, path

from photoapp.accounts.views import entering, family

one_member = [
    path("role/<role>/", family.change_role, name="change_role"),
    path("close/", family.set_access, {"active": False}, name="close_account"),
    path("reopen/", family.set_access, {"active": True}, name="reopen_account"),
    path("password/", family.reset_password, name="reset_password"),
    path("logout/", family.log_out, name="log_out_member"),
]

urlpatterns = [
    path("login/", entering.log_in, name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("setup/<token>/", entering.set_up, name="setup"),
    path("join/<slug:token>/", entering.accept, name="invitation"),
    path("account/", entering.account, name="account"),
    path("account/logout-others/", entering.log_out_others, name="log_out_others"),
    path("admin/family/", family.family, name="family"),
    path("admin/family/<int:member_id>/", include(one_member)),
    path("admin/invitations/<int:invitation_id>/withdraw/", family.withdraw, name="withdraw"),
]
