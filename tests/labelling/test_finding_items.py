from tests.labelling.typed_pages import label, place, places

TABLE = """\
Pos   Goods            Qty    Price    Sum
1     Steel washers    1      4.00     4.00
2     Cable ties,      2      2.00     4.00
      black
3     Steel washers    3      4.00     12.00
Total                                  20.00"""
ITEMS = [
    {"qty": "1", "goods": "Steel washers", "price": "4", "sum": "4"},
    {"qty": "2", "goods": "Cable ties, black", "price": "2", "sum": "4"},
    {"qty": "3", "goods": "Steel washers", "price": "4", "sum": "12"},
]


def test_cells_keep_to_their_row_and_column():
    document = label(TABLE, *ITEMS, total="20")
    for name, column in (("goods", 6), ("qty", 23), ("price", 30), ("sum", 39)):
        assert places(document, name) == [(line, column) for line in (1, 2, 4)]
    assert set(document.annotated) == {"total", "goods", "qty", "price", "sum", "row"}


def test_links_go_from_the_first_text_to_the_other_cells_of_its_row():
    document = label(TABLE, *ITEMS)
    ends = [(document.entities[one.parent], document.entities[one.child]) for one in document.links]
    assert len(ends) == 9
    assert {head.label for head, _ in ends} == {"goods"}
    assert all(place(document, head)[0] == place(document, cell)[0] for head, cell in ends)


def test_a_cell_that_is_not_found_is_not_taught_as_absent():
    document = label(TABLE.replace("12.00", "#####"), *ITEMS)
    assert len(places(document, "sum")) == 2
    assert set(document.annotated) == {"goods", "qty", "price", "row"}


def test_a_row_that_is_not_found_leaves_all_its_columns_open():
    document = label(TABLE, *ITEMS, {"goods": "Pallet wrap", "qty": "1"})
    assert set(document.annotated) == {"price", "sum", "row"}


def test_the_total_is_not_the_only_items_equal_amount():
    text = "Hinges    7.00\nTo pay    7.00"
    document = label(text, {"goods": "Hinges", "sum": "7"}, total="7")
    assert (places(document, "sum"), places(document, "total")) == ([(0, 10)], [(1, 10)])


def test_figures_may_stand_under_their_text():
    text = "Green tea\n   2    6.00\nBlack tea\n   2    6.00"
    document = label(text, *({"goods": f"{tea} tea", "qty": "2"} for tea in ("Green", "Black")))
    assert places(document, "qty") == [(1, 3), (3, 3)]


def test_equal_rows_each_get_their_own_line():
    document = label("Bank fee    1.50\n" * 40, *[{"goods": "Bank fee", "sum": "1.5"}] * 40)
    assert places(document, "sum") == [(line, 12) for line in range(40)]
