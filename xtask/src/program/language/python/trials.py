"""Runs a switched program once for each request, in a fresh namespace. explain/repair/trials.rs has the protocol.

trials.py compile TEXT CODE: writes the compiled program, or else prints the line that is rejected.
trials.py serve CODE SCRIPT: SCRIPT is the user's own file, beside which its modules are.
"""

from __future__ import annotations

import builtins
import gc
import itertools
import marshal
import operator
import os
import signal
import sys
import threading
import types
from typing import IO

MOST_SWITCHES = 1 << 14
MOST_OUTPUT = 32 << 20
# An edit may lead to code that the user never meant to run.
REFUSED = ("os.system", "os.fork", "os.exec", "os.spawn", "os.posix_spawn", "os.remove", "os.rename", "subprocess.", "shutil.")


class Stop(BaseException):
    """The trial has had its time."""


def stop(*_: object) -> None:
    raise Stop


def refuse(event: str, _: object) -> None:
    if event.startswith(REFUSED):
        raise Stop


def set_timer(seconds: float) -> None:
    """Windows has none. There, xtask replaces this process."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds, seconds)


def stream(name: str, number: int, mode: str) -> IO[str]:
    with open(name, mode + "b", buffering=0) as file:
        os.dup2(file.fileno(), number)
    return open(number, mode, encoding="utf-8", closefd=False)


def trial(code: types.CodeType, request: bytes) -> bool:
    """Whether it ends well."""
    most_steps, millis, is_traced, *settings = map(int, request.split())
    switches = {f"xt_{place}": value for place, value in zip(settings[::2], settings[1::2])}
    # Counting must cost little, so a step takes an item, and the first one too many raises StopIteration.
    steps = itertools.repeat(True, most_steps)
    entered = {0}
    vars(builtins).update(switches, xt_step=steps.__next__, xt_traced=is_traced, xt_enter=entered.add)
    names = {"__name__": "__main__", "__file__": sys.argv[0]}
    sys.stdin, sys.stdout = stream("xt-input", 0, "r"), stream("xt-output", 1, "w")
    try:
        try:
            set_timer(millis / 1000)
            exec(code, names)  # noqa: S102
            for thread in threading.enumerate():
                if thread is not threading.current_thread():
                    thread.join()
        finally:
            set_timer(0)
        has_ended_well = True
    except SystemExit as ending:
        has_ended_well = not ending.code
    except BaseException:  # noqa: BLE001 (any crash is a failed trial)
        has_ended_well = False
    if not sys.stdout.closed:
        sys.stdout.flush()
    names.clear()
    vars(builtins).update(dict.fromkeys(switches, 0))
    steps_left = operator.length_hint(steps)
    if is_traced:
        with open("xt-trace", "w") as trace:
            trace.writelines(f"{block} {most_steps - steps_left}\n" for block in entered)
    # The program may have closed its input, and the next file must not take that number.
    if (spare := os.open(os.devnull, os.O_RDONLY)) > 0:
        os.close(spare)
    return has_ended_well and steps_left > 0


def serve(code: types.CodeType) -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (MOST_OUTPUT, MOST_OUTPUT))
        signal.signal(signal.SIGPROF, stop)
    sys.addaudithook(refuse)
    gc.freeze()
    vars(builtins).update((f"xt_{place}", 0) for place in range(MOST_SWITCHES))
    for request in requests:
        replies.write(b"\n\x1etrial %d\n" % trial(code, request))


def main() -> None:
    mode, first, second = sys.argv[1:]
    with open(first, "rb") as file:
        contents = file.read()
    if mode == "serve":
        sys.argv, sys.path[0] = [second], os.path.dirname(second)
        serve(marshal.loads(contents))
        return
    try:
        code = compile(contents.decode(), first, "exec", dont_inherit=True)
    except SyntaxError as error:
        print(error.lineno)
        sys.exit(1)
    with open(second, "wb") as compiled:
        marshal.dump(code, compiled)


main()
