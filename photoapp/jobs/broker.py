"""The Celery app and its two tasks. Messages carry ids, and may be lost or repeated."""

import hashlib
import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import timedelta
from typing import Any

from celery import Celery, signals
from django.conf import settings
from django.db import Error, connections
from django.utils import timezone
from kombu.exceptions import OperationalError
from kombu.transport.sqlalchemy import Transport
from kombu.transport.sqlalchemy.models import metadata
from sqlalchemy import NullPool, create_engine

from photoapp.base.errors import Refusal
from photoapp.jobs import claims, presence, queue
from photoapp.jobs.models import Job, Priority, State, Task
from photoapp.jobs.processes import cores
from photoapp.jobs.schedule import chores, stages
from photoapp.jobs.shifts import work_shift

logger = logging.getLogger(__name__)

TROUBLE_SECONDS = 3
EMBEDDED_BROKER = settings.HOME / "broker.sqlite3"
PATIENCE = timedelta(seconds=3)
"""A stage hands its worker back to a job that has waited this long for one."""

# As a transport option, this would be passed on to SQLAlchemy, which rejects it.
Transport.polling_interval = min(0.1 * (cores() + 1), 1)

app = Celery("kindred")
app.conf.update(
    broker_url=settings.REDIS_URL or f"sqla+sqlite:///{EMBEDDED_BROKER}",
    broker_connection_max_retries=None,
    # With no connection kept open, every process follows an embedded broker that is made again.
    broker_transport_options={} if settings.REDIS_URL else {"poolclass": NullPool},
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
        logger.error("Work is held up: %s", error, exc_info=not claims.will_pass(error))
        while not _give_back():
            pass


def _give_back() -> bool:
    time.sleep(TROUBLE_SECONDS)
    connections.close_all()
    try:
        claims.give_back(claims.held(Job.objects.all()))
        claims.give_back(claims.held(Task.objects.all()))
    except Error:
        return False
    return True


@app.task
@waiting_out_trouble()
def run_job(job_id: int) -> None:
    if job := queue.claim(job_id):
        queue.perform(job, chores()[job.kind].run)


@app.task
@waiting_out_trouble()
def run_stage(name: str) -> None:
    stage = stages()[name]
    # The dispatcher has found room for the first shift.
    while work_shift(stage):
        if stage.priority != Priority.URGENT and (free_slots() <= 0 or _is_a_job_waiting()):
            return


def free_slots() -> int:
    """One worker stays free for work that someone is waiting on."""
    busy = Task.objects.filter(state=State.RUNNING).exclude(priority=Priority.URGENT)
    return max(presence.count_workers() - 1, 1) - busy.values("worker").distinct().count()


def _is_a_job_waiting() -> bool:
    running = Job.objects.filter(state=State.RUNNING).values("kind")
    stuck = Job.objects.filter(state=State.QUEUED, created__lt=timezone.now() - PATIENCE)
    return stuck.exclude(kind__in=running).exists()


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
            channel = connection.default_channel  # Which also defines the embedded one's tables.
            if not settings.REDIS_URL:
                metadata.create_all(create_engine(connection.hostname, poolclass=NullPool))
            app.amqp.queues[app.conf.task_default_queue].declare(channel=channel)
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


def send(task: Any, argument: object) -> None:
    task.delay(argument)
    # The embedded broker keeps every message that it has delivered.
    if not settings.REDIS_URL:
        with closing(sqlite3.connect(EMBEDDED_BROKER)) as broker, broker:
            broker.execute("DELETE FROM kombu_message WHERE NOT visible")
