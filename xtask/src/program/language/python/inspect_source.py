"""inspect_source.py FILE NAME, with the decoded text of FILE on standard input: can this Python run it?"""

from __future__ import annotations

import importlib.util
import json
import marshal
import sys
import traceback


def syntax_error(text: str, name: str) -> str | None:
    try:
        compile(text, name, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        return "".join(traceback.format_exception_only(type(error), error))
    return None


def reads_the_same(path: str, text: str) -> bool:
    with open(path, "rb") as file:
        try:
            return importlib.util.decode_source(file.read()) == text
        except (SyntaxError, ValueError):
            return False


def main() -> None:
    path, name = sys.argv[1:]
    text = sys.stdin.read()
    error = syntax_error(text, name)
    code = b"" if error else marshal.dumps(compile(text, path, "exec", dont_inherit=True))
    facts = {"syntax_error": error, "reads_the_same": reads_the_same(path, text), "code": code.hex()}
    json.dump({"executable": sys.executable, **facts}, sys.stdout)


main()
