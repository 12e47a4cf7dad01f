"""Works for workers, which must be able to import them."""

import os
import time

from tetrisprinter.system.workers import share_out


def meet(folder, tell):
    """Wait until two processes have been here."""
    (folder / str(os.getpid())).touch()
    tell(1)
    while len(list(folder.iterdir())) < 2:
        time.sleep(0.01)
    return os.getpid()


def die_in_a_worker(folder, parent, _tell):
    if os.getpid() != parent:
        (folder / "worker").touch()
        os._exit(1)
    return "done"


def nap(tell):
    while True:
        tell(1)
        time.sleep(0.01)


def talk(news, tell):
    for each in news:
        tell(each)
    return len(news)


def fail(_tell):
    return 1 / 0


def hang(_tell):
    print("working", flush=True)
    time.sleep(99)


def hang_with_a_worker(_tell):
    share_out([lambda _: time.sleep(99), hang], 2, lambda _: None)
