"""run_decoded.py COPY CODE FILE [ARGUMENT]...: runs the text of COPY, which CODE has compiled, as if it were FILE.

It is for a file that Python cannot read, and with `-Xstack_mb=N` for a system whose first thread has a small stack.
"""

import linecache
import marshal
import os
import sys
import threading
import traceback
import types

# Python on Windows takes no more.
MOST_STACK_MB = 255


def run(code: types.CodeType, path: str) -> None:
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    module.__file__ = path
    try:
        exec(code, vars(module))  # noqa: S102
    except Exception as error:  # noqa: BLE001 (it is reported as Python would)
        below_us = error.__traceback__.tb_next if error.__traceback__ else None
        traceback.print_exception(type(error), error, below_us)
        sys.exit(1)


def run_on_a_stack(code: types.CodeType, path: str, megabytes: int) -> None:
    endings: list[BaseException] = []

    def job() -> None:
        try:
            run(code, path)
        except BaseException as ending:  # noqa: BLE001 (the first thread raises it again)
            endings.append(ending)

    threading.stack_size(min(megabytes, MOST_STACK_MB) << 20)
    thread = threading.Thread(target=job)
    thread.start()
    thread.join()
    if endings:
        raise endings[0]


def main() -> None:
    copy, compiled, path = sys.argv[1:4]
    with open(copy, encoding="utf-8") as file:
        text = file.read()
    linecache.cache[path] = (len(text), None, text.splitlines(keepends=True), path)
    with open(compiled, encoding="utf-8") as file:
        code = marshal.loads(bytes.fromhex(file.read()))
    del sys.argv[:3]
    sys.path[0] = os.path.dirname(path)
    if "stack_mb" in sys._xoptions:
        run_on_a_stack(code, path, int(sys._xoptions["stack_mb"]))
    else:
        run(code, path)


main()
