"""International bank account numbers."""

import re

from bros_cli.values.text import squeeze

_COUNTRIES_BY_LENGTH = {
    15: "NO",
    16: "BE",
    18: "DK FI FO GL NL",
    19: "MK SI",
    20: "AT BA EE KZ LT LU XK",
    21: "CH HR LI LV",
    22: "BG BH CR DE GB GE IE ME RS VA",
    23: "AE GI IL IQ",
    24: "AD CZ ES MD PK RO SA SE SK TN VG",
    25: "PT",
    26: "IS TR",
    27: "FR GR IT MC MR SM",
    28: "AL AZ BY CY DO GT HU LB PL SV",
    29: "BR EG PS QA UA",
    30: "JO KW MU",
    31: "MT SC",
}
_LENGTHS = {code: size for size, codes in _COUNTRIES_BY_LENGTH.items() for code in codes.split()}
_SHAPE = re.compile(r"[A-Z]{2}[\dO]{2}[A-Z\d]{11,}")


def parse_iban(text: str) -> str | None:
    """Without spaces, glued label or glued BIC. Its check digits may still be wrong."""
    found = _SHAPE.search(squeeze(text).upper().rpartition("IBAN")[2])
    if not found:
        return None
    printed = found[0]
    cut = printed[: _LENGTHS.get(printed[:2])]
    # OCR takes 0 for O. Only the check digits can vouch for reading it the other way.
    for bank_code_end in (len(cut), 8, 2):
        reading = cut[:bank_code_end] + cut[bank_code_end:].replace("O", "0")
        for iban in (reading, reading[:2] + reading[2:4].replace("O", "0") + reading[4:]):
            if is_valid_iban(iban):
                return iban
    return printed


def is_valid_iban(iban: str) -> bool:
    if len(iban) > 34 or len(iban) != _LENGTHS.get(iban[:2], len(iban)):
        return False
    if not (_SHAPE.fullmatch(iban) and iban[2:4].isdigit()):
        return False
    return int("".join(str(int(char, 36)) for char in iban[4:] + iban[:4])) % 97 == 1
