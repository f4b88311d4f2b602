from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm

from photoapp.accounts.models import Invitation, Member
from photoapp.base.text import fold, tidy

ROLES = {
    Member.Role.MEMBER: "Member: uploads, names people, makes albums and shares",
    Member.Role.VIEWER: "Viewer: looks and downloads",
    Member.Role.ADMIN: "Admin: also manages folders and the family",
}


def free_name(typed: str) -> str:
    if not fold(typed):
        raise forms.ValidationError("A name needs a letter or two.")
    if namesake := Member.objects.filter(login_key=fold(typed)).first():
        raise forms.ValidationError(f"{namesake} already has an account. Choose another name.")
    return tidy(typed)


class LoginForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That name and password don’t match."
    }


class NewMemberForm(BaseUserCreationForm[Member]):
    class Meta:
        model = Member
        fields = ["username"]
        labels = {"username": "Your name"}

    def clean_username(self) -> str:
        return free_name(self.cleaned_data["username"])


class InvitationForm(forms.ModelForm[Invitation]):
    role = forms.ChoiceField(
        choices=list(ROLES.items()), initial=Member.Role.MEMBER, widget=forms.RadioSelect
    )

    class Meta:
        model = Invitation
        fields = ["name", "role"]
        labels = {"name": "Their name"}

    def clean_name(self) -> str:
        return free_name(self.cleaned_data["name"])
