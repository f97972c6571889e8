"""Signs of a country in addresses, phone numbers, tax ids, accounts and domains."""

import re
from collections import Counter

from bros_cli.values.tables import cldr
from bros_cli.values.text import fold

_US_STATES = (
    "A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|PA|RI|S[CD]|"
    "T[NX]|UT|V[AT]|W[AIVY]"
)
_US_STATE_NAMES = """alabama alaska arizona arkansas california colorado connecticut delaware
florida georgia hawaii idaho illinois indiana iowa kansas kentucky louisiana maine maryland
massachusetts michigan minnesota mississippi missouri montana nebraska nevada hampshire jersey york
carolina dakota ohio oklahoma oregon pennsylvania tennessee texas utah vermont virginia washington
wisconsin wyoming"""
# Each group is named for its country. It is slow to compile, and many documents never need it.
_LOCAL_FORMS = rf"""(?x)
    \b(?:(?P<US>(?:{_US_STATES})[.,]?[ ,]\ ?\d{{5}}(?!\d|\ [A-Z][a-zà-ÿ]+(?:\n|$))
              |(?<=,)(?:{_US_STATES})\d{{5}}\b|F?EIN:?\ \d\d-\d{{7}})
      |(?P<CA>[ABCEGHJ-NPRSTVXY]\d[A-Z]\ ?\d[A-Z]\d\b|[HQ]ST\b|RT\ ?000\d)
      |(?P<AU>(?:(?:NSW|VIC|QLD|TAS),?\ \d\d|SA\ 5\d|WA\ 6\d|ACT\ 2[69]|NT\ 08)\d\d\b|A\.?B\.?N\b)
      |(?P<GB>[A-Z]{{1,2}}\d[A-Z\d]?\ \d[ABD-HJLNP-UW-Z]{{2}}\b|[Ss]ort\ [Cc]ode)
      |(?P<NL>[1-9]\d{{3}}\ ?[A-Z]{{2}}\ [A-Z][a-z]|K[vV]K\b)
      |(?P<IN>GSTIN|IFSC|\d\d[A-Z]{{5}}\d{{4}}[A-Z]\dZ)|(?P<FR>SIRE[NT]\b)|(?P<DE>HRB\b)|(?P<BR>CNPJ)|(?P<MX>RFC\b)
      |(?P<MY>S(?:DN|dn)\.?\ ?B(?:HD|hd))|(?P<SG>P(?:TE|te)\.?\ L|UEN\b)|(?P<NZ>NZBN)
      |(?P<AR>C\.?U\.?I\.?T\b)|(?P<CO>NIT\b))"""
_NAME_AND_ZIP = re.compile(r"\b([a-z]{4,}),? \d{5}\b")
_NORTH_AMERICAN_PHONE = re.compile(r"(?<![\d-])(?:\([2-9]\d\d\) ?|[2-9]\d\d[-.])\d{3}[-.]\d{4}\b")
_EMPLOYER_ID = re.compile(r"(?<![\w-])[1-9]\d-\d{7}(?![\w-])")
_PHONE_PREFIX = re.compile(r"\+ ?\(?(\d{1,3})(?=[\d ()./-]{7})")
_VAT_ID_OR_IBAN = re.compile(r"\b([A-Z]{2})[UE]?[ -]?(?:\d[ .]?){8}|\b([A-Z]{2})\d\d ?[A-Z]{4} ?\d")
_DOMAIN = re.compile(r"(?:@|www\.|//)[\w.-]+\.([a-z]{2})\b(?![.-]\w)")
_NAME_BREAK = re.compile(r"[\n,|•·()\d]+| - ")
_CALLING_CODES = """US1 RU7 EG20 ZA27 GR30 NL31 BE32 FR33 ES34 HU36 IT39 RO40 CH41 AT43 GB44 DK45
SE46 NO47 PL48 DE49 PE51 MX52 AR54 BR55 CL56 CO57 MY60 AU61 ID62 PH63 NZ64 SG65 TH66 JP81 KR82 VN84
CN86 TR90 IN91 PK92 LK94 MA212 TN216 NG234 KE254 PT351 LU352 IE353 IS354 MT356 CY357 FI358 BG359
LT370 LV371 EE372 UA380 RS381 HR385 SI386 CZ420 SK421 UY598 HK852 TW886 JO962 KW965 SA966 OM968
AE971 IL972 BH973 QA974"""
_COUNTRY_CALLED = {entry[2:]: entry[:2] for entry in _CALLING_CODES.split()}
_VAT_COUNTRIES = "AT BE BG CH CY CZ DE DK EE ES FI FR GB GR HR HU IE IT LT LU LV NL NO PL PT RO SE"
_BORROWED_DOMAINS = frozenset(["ai", "cc", "co", "fm", "io", "ly", "me", "sh", "to", "tv"])


def country_votes(text: str) -> Counter[str]:
    """Each country's evidence in `text`, whose lines are phrases. A kind of sign counts once."""
    signs = {
        (str(found.lastgroup), 3, "form") for found in re.finditer(_LOCAL_FORMS, text)
    } | _named_countries(text)
    if set(_US_STATE_NAMES.split()) & set(_NAME_AND_ZIP.findall(text.lower())):
        signs.add(("US", 3, "form"))
    if _NORTH_AMERICAN_PHONE.search(text):
        signs.add(("US", 1, "phone"))
    if _EMPLOYER_ID.search(text):
        signs.add(("US", 1, "id"))
    for digits in _PHONE_PREFIX.findall(text):
        codes = (_COUNTRY_CALLED.get(digits[:length]) for length in (1, 2, 3))
        # Canada shares +1.
        signs |= {(code, 1 if code == "US" else 2, "phone") for code in codes if code}
    for groups in _VAT_ID_OR_IBAN.findall(text):
        signs |= {(code, 2, "id") for code in groups if code in _VAT_COUNTRIES.split()}
    for domain in set(_DOMAIN.findall(text)) - _BORROWED_DOMAINS:
        signs.add(("GB" if domain == "uk" else domain.upper(), 2, "domain"))
    votes: Counter[str] = Counter()
    for code, weight, _ in sorted(signs):
        if code in cldr()["countries"]:
            votes[code] += weight
    return votes


def _named_countries(text: str) -> set[tuple[str, int, str]]:
    """A country's name counts where it ends a part of a line, as it does in an address."""
    names = cldr()["country_names"]
    signs = set()
    for part in _NAME_BREAK.split(text):
        words = fold(part).replace("-", " ").replace(".", " ").split()[-4:]
        for start in range(len(words)):
            if code := names.get(" ".join(words[start:])):
                if words[start - 1] != "new":
                    signs.add((code, 3, "name"))
                break
    return signs
