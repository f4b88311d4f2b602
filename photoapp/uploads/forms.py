from django import forms

from photoapp.accounts.models import Member
from photoapp.uploads.receiving import Upload

LAST_MILLISECOND = (2**63 - 1) // 10**6
"""The latest time that a file's row can hold."""


class PieceForm(forms.Form):
    key = forms.RegexField(r"^[0-9a-f]{32}\Z")
    name = forms.CharField(max_length=1000)
    size = forms.IntegerField(min_value=0)
    modified = forms.IntegerField(help_text="Milliseconds since 1970.")
    private = forms.BooleanField(required=False)
    offset = forms.IntegerField(min_value=0)
    piece = forms.FileField(allow_empty_file=True)

    def upload(self, member: Member) -> Upload:
        sent = self.cleaned_data
        modified_ns = min(max(sent["modified"], 0), LAST_MILLISECOND) * 10**6
        return Upload(member, sent["key"], sent["name"], sent["size"], modified_ns, sent["private"])


class PrivateFolderForm(forms.Form):
    path = forms.CharField(label="Folder on the server", max_length=4096)
    member = forms.ModelChoiceField(
        Member.objects.filter(is_active=True).order_by("login_key"),
        label="Only for",
        empty_label="Choose someone",
    )
