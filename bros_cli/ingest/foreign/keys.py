"""Services spell their keys in camel case, and their Python clients with underscores."""

import re
from functools import cache
from typing import Any

from bros_cli.document.serial import Json


def get(record: Json, camel_case: str) -> Any:
    return record.get(camel_case) or record.get(_with_underscores(camel_case))


@cache
def _with_underscores(key: str) -> str:
    return re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), key)
