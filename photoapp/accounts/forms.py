from django.contrib.auth.forms import BaseUserCreationForm

from photoapp.accounts.models import Member


class NewMemberForm(BaseUserCreationForm[Member]):
    class Meta:
        model = Member
        fields = ["username"]
        labels = {"username": "Your name"}
