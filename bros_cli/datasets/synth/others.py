"""Pages that are no invoice: reports, letters, terms and forms. They hold pairs but no fields."""

from bros_cli.datasets.synth.blocks import (
    CENTRE,
    EMPTY,
    LEFT,
    RIGHT,
    Block,
    beside,
    grid,
    inset,
    line,
    lines,
    paragraph,
    row,
    stack,
)
from bros_cli.datasets.synth.closing import clauses, page_numbers
from bros_cli.datasets.synth.parties import Party
from bros_cli.datasets.synth.pen import FACT, Entry, Pen
from bros_cli.datasets.synth.sheet import Sheet
from bros_cli.datasets.synth.text import pair, pair_lines, plain


def other(pen: Pen) -> Sheet:
    sheet = pen.sheet()
    pen.dice.weighted({_form: 52, _report: 33, _letter: 11, clauses: 4})(pen, sheet)
    page_numbers(pen, sheet)
    return sheet


def _filled(pen: Pen, pattern: str) -> str:
    def fact(name: str) -> str:
        match name:
            case "date":
                return pen.day(-900, 90)
            case "year":
                return str(pen.today.year - pen.dice.between(0, 12))
            case "company":
                return Party(pen, "other").name
            case "address":
                return ", ".join(pen.words.lines("address"))
            case "percent":
                return pen.numbers.percent(round(pen.dice.uniform(0, 80), 1))
        return pen.numbers.money(round(pen.dice.spread(5, 90_000)) * 100, True)

    return FACT.sub(lambda match: fact(match[1]), pen.words.expand(pattern))


def _prose(pen: Pen, width: float, most: int = 7) -> Block:
    key = pen.dice.weighted({"{prose}": 8, "{clause}": 1, "{lorem_sentence}": 1})
    sentences = [_filled(pen, key) for _ in range(pen.dice.between(1, most))]
    return paragraph(plain(" ".join(sentences)), pen.body, width)


def _title(pen: Pen, sheet: Sheet, key: str) -> None:
    dice, text = pen.dice, _filled(pen, f"{{{key}}}")
    align, style = dice.pick((LEFT, CENTRE)), pen.bold.scaled(dice.uniform(1, 2))
    title = paragraph(plain(text.upper() if dice.chance(0.4) else text), style, sheet.width, align)
    sheet.add(title, pen.gap, align)


def _sender(pen: Pen, sheet: Sheet, align: float) -> None:
    party = Party(pen, "other")
    texts = [party.name, *party.address[: pen.dice.pick((0, 9, 9))]]
    sheet.add(lines(map(plain, texts), pen.body, sheet.width, align), pen.gap, align)


def _report(pen: Pen, sheet: Sheet) -> None:
    dice = pen.dice
    if dice.chance(0.2):
        _sender(pen, sheet, dice.pick((LEFT, RIGHT)))
    for _ in range(dice.between(3, 8)):
        if sheet.room < 150 and dice.chance(0.85):
            break
        if dice.chance(0.25):
            _title(pen, sheet, "report_title")
        if dice.chance(0.4):
            sheet.add(_statistics(pen, sheet.width), pen.gap, dice.pick((LEFT, CENTRE)))
        elif dice.chance(0.25):
            half = sheet.width / 2 - 8
            sheet.add(
                row([_prose(pen, half), _prose(pen, half)], [half] * 2, [LEFT] * 2, 16), pen.gap
            )
        else:
            sheet.add(_prose(pen, sheet.width), pen.gap)


def _statistics(pen: Pen, width: float) -> Block:
    dice, words, numbers = pen.dice, pen.words, pen.numbers
    count, level = dice.between(1, 6), dice.spread(8, 900_000)
    places, symbol = dice.pick((0, 0, 1, 2, 2)), dice.chance(0.2)
    subject = dice.weighted(
        {"{table_row}": 6, "{fake.country}": 2, "{city}": 1, "{=year}": 1, "{Topic}": 2}
    )
    titles = [words("table_column") for _ in range(count)]
    if dice.chance(0.35):
        titles = [str(pen.today.year - count + index) for index in range(count)]
    figures = [[level * dice.spread(0.05, 2) for _ in titles] for _ in range(dice.between(2, 12))]
    names = [_filled(pen, subject) for _ in figures]
    if dice.chance(0.65):
        at = dice.pick((0, len(names), len(names), len(names)))
        figures.insert(at, [sum(column) for column in zip(*figures, strict=True)])
        names.insert(at, words("table_total"))

    def cell(value: float) -> Block:
        text = numbers.money(value * 100, True) if symbol else numbers.number(value, places)
        return line(plain(text), pen.body)

    rows = [
        [paragraph(plain(title), pen.bold, 75, CENTRE) for title in (words("table_stub"), *titles)]
    ]
    rows += [
        [paragraph(plain(name), pen.body, width * 0.4), *map(cell, values)]
        for name, values in zip(names, figures, strict=True)
    ]
    aligns = [LEFT] + [dice.pick((RIGHT, RIGHT, CENTRE))] * count
    table = grid(rows, aligns, 14, dice.uniform(0, 6), width * dice.pick((0, 0.8, 1)))
    caption = paragraph(plain(_filled(pen, "{table_caption}")), pen.bold, width)
    source = pen.phrase((words("table_source"), plain(_filled(pen, "{=company}, {=year}"))))
    return stack([caption, table, line(source, pen.small) if dice.chance(0.4) else EMPTY], 6)


def _letter(pen: Pen, sheet: Sheet) -> None:
    dice, words = pen.dice, pen.words
    _sender(pen, sheet, dice.pick((LEFT, CENTRE, RIGHT)))
    _sender(pen, sheet, LEFT)
    sheet.add(line(plain(pen.day()), pen.body), pen.gap, dice.pick((LEFT, RIGHT)))
    subject = pen.phrase((pen.label("subject"), plain(_filled(pen, "{report_title}"))))
    sheet.add(paragraph(subject, pen.bold, sheet.width), pen.gap)
    greeting = words("greeting").replace("{=buyer_person}", words("person"))
    sheet.add(line(plain(greeting), pen.body), pen.gap)
    for _ in range(dice.between(1, 4)):
        sheet.add(_prose(pen, sheet.width, 3), pen.gap / 2)
    sheet.add(stack([line(plain(words(key)), pen.body) for key in ("regards", "person")], 20))


def _question(pen: Pen, key: str = "form_field") -> Entry:
    label, answer = pen.dice.pick(pen.words.options(key)).split("=", 1)
    label = pen.case(pen.words.expand(label.strip()))
    return label, plain(_filled(pen, answer)) if pen.dice.chance(0.82) else []


def _form(pen: Pen, sheet: Sheet) -> None:
    dice = pen.dice
    if dice.chance(0.4):
        pen.case = str.upper
    if dice.chance(0.5):
        _sender(pen, sheet, dice.pick((LEFT, CENTRE)))
    _title(pen, sheet, "form_title")
    if dice.chance(0.35):
        questions = pen.words.options("memo_field")
        heads = [
            _question(pen, "memo_field") for _ in range(dice.between(3, min(7, len(questions))))
        ]
        unique = list(dict(heads).items())
        sheet.add(
            pen.listing(unique, sheet.width, LEFT, dice.pick(("aligned", "columns"))), pen.gap
        )
    for _ in range(dice.between(3, 10)):
        if sheet.room < 110:
            break
        if dice.chance(0.25):
            sheet.add(line(plain(pen.case(pen.words("form_section"))), pen.bold), pen.gap / 2)
        section = dice.weighted({_listed: 4, _blanks: 5, _choices: 1.3, _comment: 1.5, _prose: 0.7})
        sheet.add(section(pen, sheet.width), pen.gap)
    if dice.chance(0.3):
        sheet.put(
            line(plain(pen.words("any_id")), pen.body),
            sheet.page_width - 6,
            sheet.page_height * 0.7,
            0,
            90,
        )


def _listed(pen: Pen, width: float) -> Block:
    entries = [_question(pen) for _ in range(pen.dice.between(2, 8))]
    return pen.listing(entries, width, LEFT, pen.dice.pick(("", "", "columns", "tiles")))


def _blanks(pen: Pen, width: float) -> Block:
    """Lines of questions whose answers were typed in later, not quite in line."""
    dice, rows = pen.dice, []
    typed = pen.body.scaled(dice.uniform(0.9, 1.25), dice.uniform(1, 1.15))
    for _ in range(dice.between(1, 6)):
        count = dice.weighted({1: 4, 2: 5, 3: 2})
        room, cells = width / count - 8, []
        for _ in range(count):
            label, answer = _question(pen)
            key, value = pair(label + pen.colon, answer)
            asked = paragraph(key, pen.keys, room * 0.6)
            gap = dice.spread(4, max(5, room * 0.25))
            answered = paragraph(value, typed, max(40, room - asked.width - gap))
            cells.append(beside([asked, inset(answered, 0, dice.uniform(0, 3))], gap))
        rows.append(row(cells, [room] * count, [LEFT] * count, 8))
    return stack(rows, pen.body.size * dice.uniform(0.3, 1.8))


def _choices(pen: Pen, width: float) -> Block:
    dice, rows = pen.dice, []
    for _ in range(dice.between(1, 3)):
        question, *options = pen.words.lines("form_choice")
        ticked = dice.between(0, len(options) - 1)
        texts = [
            plain(f"X {option}" if at == ticked else option) for at, option in enumerate(options)
        ]
        key, (value,) = pair_lines(pen.case(question), [texts[ticked]])
        texts[ticked] = value
        rows.append(
            beside([line(text, pen.body) for text in (key, *texts)], dice.uniform(14, width / 12))
        )
    return stack(rows, pen.body.size)


def _comment(pen: Pen, width: float) -> Block:
    answer = " ".join(_filled(pen, "{prose}") for _ in range(pen.dice.between(1, 2)))
    key, value = pair(pen.case(pen.words("form_comment")) + pen.colon, plain(answer))
    if pen.dice.chance(0.4):
        return beside([line(key, pen.keys), paragraph(value, pen.body, width * 0.72)], 12)
    return stack([line(key, pen.keys), paragraph(value, pen.body, width * 0.9)], 4)
