"""FUNSD's linked questions and answers as keys and values: `python invoice_funsd.py SPLIT_FOLDER`.

For measuring only: its terms do not allow the bundled model to learn from it.
"""

import sys
from pathlib import Path

from invoice_labels import emit

from bros_cli.datasets.reading import read_data
from bros_cli.document.types import KEY, PAIR, VALUE

NAMES = {"question": KEY, "answer": VALUE}

if __name__ == "__main__":
    for form in read_data(Path(sys.argv[1])):
        kept = {
            index: entity._replace(label=NAMES[entity.label])
            for index, entity in enumerate(form.entities)
            if entity.label in NAMES
        }
        labels = [NAMES.get(entity.label) for entity in form.entities]
        form.links = [
            link._replace(label=PAIR)
            for link in form.links
            if (labels[link.parent], labels[link.child]) == (KEY, VALUE)
        ]
        emit(form, kept, (KEY, VALUE, PAIR))
