from django.db import migrations, models


def end_what_was_suspended(apps, editor):
    """Links, invitations and logins used to return with their maker's role or account."""
    alias = editor.connection.alias
    members = apps.get_model("accounts", "Member").objects.using(alias)
    members.filter(role="viewer").update(lapses=["demoted"])
    members.filter(is_active=False).update(lapses=["closed"], logouts=1)
    invitations = apps.get_model("accounts", "Invitation").objects.using(alias)
    invitations.exclude(sender__role="admin", sender__is_active=True).delete()
    editor.connection.check_constraints()  # PostgreSQL alters no table while checks are pending.


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="member",
            name="lapses",
            field=models.JSONField(
                default=list, help_text="Each loss of the right to share, in order."
            ),
        ),
        migrations.AddField(
            model_name="member",
            name="logouts",
            field=models.PositiveIntegerField(
                default=0, help_text="How often all logins were ended."
            ),
        ),
        migrations.RunPython(end_what_was_suspended),
    ]
