"""Which file each upload became, so that it can be made private by its key afterwards.

The sender cannot tell: its last answer may be lost, and a second try looks like a duplicate.
"""

import time
from collections.abc import Collection
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from photoapp.accounts.models import Member
from photoapp.library.access import visible_files
from photoapp.uploads.privacy import move_uploads
from photoapp.uploads.storing import Stored

KEPT_SECONDS = 30 * 24 * 60 * 60


def record(member: Member, key: str, stored: Stored) -> None:
    todays = _directory(member) / str(timezone.localdate())
    if not todays.exists():
        todays.parent.mkdir(parents=True, exist_ok=True)
        for old in todays.parent.iterdir():
            if time.time() - old.stat().st_mtime > KEPT_SECONDS:
                old.unlink(missing_ok=True)
    with todays.open("a") as receipts:
        receipts.write(f"\n{key} {stored.file.pk} {'new' if stored.is_new else 'known'}")


def make_private(member: Member, keys: Collection[str]) -> dict[str, Stored]:
    """Hide the files that these uploads added. Returns each upload that arrived, as it is now.

    A file that was there before stays where it is.
    """
    file_ids, added = {}, set()
    for day in sorted(_directory(member).glob("*")):
        for line in day.read_text().splitlines():
            match line.split():
                case [key, file_id, outcome] if key in keys:
                    file_ids[key] = int(file_id)
                    if outcome == "new":
                        added.add((key, int(file_id)))
    move_uploads(member, [file_id for _, file_id in added], private=True)
    files = visible_files(member).select_related("folder").in_bulk(file_ids.values())
    return {
        key: Stored(files[pk], is_new=(key, pk) in added)
        for key, pk in file_ids.items()
        if pk in files
    }


def _directory(member: Member) -> Path:
    return settings.HOME / "receipts" / str(member.pk)
