import os
import socket
import sys
import threading
from typing import Annotated

import typer

from blindpair.commands import app


@app.command()
def worker(
    queue: Annotated[str, typer.Option(help="quick, long, or both with a comma.")] = "quick,long",
    supervised: Annotated[bool, typer.Option(hidden=True)] = False,
) -> None:
    """Run one worker, which takes one job at a time. `serve` starts its own."""
    if not set(queue.split(",")) <= {"quick", "long"}:
        raise typer.BadParameter("The queues are quick and long.", param_hint="--queue")
    if queue == "long" and hasattr(os, "nice"):
        # Labelling and quick reports get the processor first.
        os.nice(10)
    if supervised:
        threading.Thread(target=_exit_with_parent, daemon=True).start()
    from blindpair.celery import app as celery

    # The solo pool runs on Windows too, and leaves a job free to start processes of its own.
    celery.worker_main(
        [
            "--quiet",
            "worker",
            "--pool=solo",
            f"--queues={queue}",
            f"--hostname={worker_name(os.getpid())}",
            "--without-gossip",
            "--without-mingle",
            "--without-heartbeat",
        ]
    )


def worker_name(process_id: int) -> str:
    return f"{process_id}@{socket.gethostname()}"


def _exit_with_parent() -> None:
    """The pipe closes however the parent ends, so no worker is left behind."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)
