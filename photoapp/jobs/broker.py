"""The Celery app and its two tasks. Messages carry ids, and may be lost or repeated."""

import hashlib
import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from celery import Celery, signals
from django.conf import settings
from django.db import Error, connections
from kombu.exceptions import OperationalError
from kombu.transport.sqlalchemy import Transport

from photoapp.base.errors import Refusal, will_pass
from photoapp.ingest.kinds import WORK
from photoapp.jobs import presence, queue
from photoapp.jobs.processes import cores
from photoapp.library import backlog

logger = logging.getLogger(__name__)

TROUBLE_SECONDS = 3
EMBEDDED_BROKER = settings.HOME / "broker.sqlite3"
IMPORT_SHIFT_SECONDS = 5
"""An import task hands its process back this often, so other work never waits for long."""

# As a transport option, this would be passed on to SQLAlchemy, which rejects it.
Transport.polling_interval = min(0.1 * (cores() + 1), 1)

app = Celery("kindred")
app.conf.update(
    broker_url=settings.REDIS_URL or f"sqla+sqlite:///{EMBEDDED_BROKER}",
    broker_connection_max_retries=None,
    # Two libraries may share one Redis.
    task_default_queue="kindred-" + hashlib.sha256(settings.SECRET_KEY.encode()).hexdigest()[:12],
    task_ignore_result=True,
    worker_enable_remote_control=False,
    # Together, these keep a busy worker from holding a message that an idle one could take.
    task_acks_late=True,
    worker_prefetch_multiplier=1,
)


@contextmanager
def waiting_out_trouble() -> Iterator[None]:
    """If a task fails, its claims go back to the queue as soon as that can be written."""
    try:
        yield
    except Exception as error:
        logger.error("Work is held up: %s", error, exc_info=not will_pass(error))
        while not _give_back():
            pass


def _give_back() -> bool:
    time.sleep(TROUBLE_SECONDS)
    connections.close_all()
    try:
        queue.give_back()
        backlog.waiting().filter(worker=presence.identity()).update(worker="", attempts=0)
    except Error:
        return False
    return True


@app.task
@waiting_out_trouble()
def run_job(job_id: int) -> None:
    if job := queue.claim(job_id):
        queue.perform(job, WORK[job.kind])


@app.task
@waiting_out_trouble()
def import_files() -> None:
    from photoapp.ingest.importing import import_batch

    shift_ends = time.monotonic() + IMPORT_SHIFT_SECONDS
    while import_batch():
        if time.monotonic() > shift_ends:
            if len(backlog.busy_workers()) < import_slots():
                import_files.delay()
            return


def import_slots() -> int:
    """All the workers but one, which stays free for work that someone is waiting on."""
    return max(presence.count_workers() - 1, 1)


@signals.setup_logging.connect
def keep_django_logging(**_: Any) -> None:
    """A receiver here stops Celery from setting up its own."""


def check_broker() -> None:
    """Reach the broker, which also creates the embedded one before two processes race to."""
    if not settings.REDIS_URL:
        _open_embedded_broker()
    try:
        with app.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
            app.amqp.queues[app.conf.task_default_queue].declare(channel=connection.default_channel)
    except (OperationalError, KeyError, ValueError) as error:
        raise Refusal(f"Cannot reach the Redis server that REDIS_URL names: {error}") from error


def _open_embedded_broker() -> None:
    """Its messages can be lost, so a damaged one is simply made again."""
    try:
        with closing(sqlite3.connect(EMBEDDED_BROKER)) as broker:
            is_sound = broker.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        is_sound = False
    if not is_sound:
        for path in settings.HOME.glob(f"{EMBEDDED_BROKER.name}*"):
            path.unlink()
    with closing(sqlite3.connect(EMBEDDED_BROKER)) as broker:
        broker.execute("PRAGMA journal_mode=WAL")


def purge_delivered() -> None:
    """The embedded broker keeps every message that it has delivered."""
    if not settings.REDIS_URL:
        with closing(sqlite3.connect(EMBEDDED_BROKER)) as broker, broker:
            broker.execute("DELETE FROM kombu_message WHERE NOT visible")
