from collections import Counter
from concurrent.futures import Future

import psutil
import pytest

from bros_cli.errors import MissingError
from bros_cli.extraction.batch import running
from bros_cli.extraction.batch.running import BatchOptions, Plan, plan_for, run_batch
from bros_cli.extraction.batch.tasks import make_tasks
from bros_cli.extraction.batch.work import Failure
from tests.processes import Obedient, orders, wait_until

DOCUMENT = '{"format": "bros.document/1", "source": "%s", "pages": [], "words": []}\n'


def run(files, workers=2, timeout=0):
    return run_batch(Obedient(), files, BatchOptions(timeout=timeout), workers)


def test_outputs_keep_the_order_of_the_inputs(tmp_path):
    contents = ["sleep 0.3", *map(str, range(100))]
    assert list(run(orders(tmp_path, *contents))) == contents


def test_a_file_that_fails_hangs_or_kills_its_worker_fails_alone(tmp_path):
    files = orders(tmp_path, "a", "die", "sleep 60", "b", "refuse", "bug", "c")
    outputs = list(run(files, timeout=3))
    assert [one for one in outputs if not isinstance(one, Failure)] == ["a", "b", "c"]
    assert [one.message for one in outputs if isinstance(one, Failure)] == [
        f"{files[1]}: its worker died (killed, perhaps for lack of memory)",
        f"{files[2]}: not done after 3 s; raise --timeout",
        f"{files[4]}: refused",
        f"{files[5]}: unexpected KeyError: 'oops'",
    ]


def test_a_missing_program_ends_the_batch(tmp_path):
    outputs = run(orders(tmp_path, "a", "miss", "sleep 60"))
    assert next(outputs) == "a"
    with pytest.raises(MissingError, match="no such program"):
        next(outputs)


def test_closing_the_batch_ends_its_busy_workers(tmp_path):
    outputs = run(orders(tmp_path, "pid", "sleep 60"), workers=1)
    worker = next(outputs)
    outputs.close()
    assert not psutil.pid_exists(worker)


def test_only_a_window_of_tasks_is_under_way():
    class Counting:
        window, submitted = 3, 0

        def submit(self, task):
            self.submitted += 1
            future = Future()
            future.set_result([task])
            return future

    executor = Counting()
    for taken, output in enumerate(running._in_order(executor, iter(range(50)))):
        wait_until(lambda taken=taken: executor.submitted >= min(taken + 3, 50))
        assert (output, executor.submitted) == (taken, min(taken + 3, 50))


def test_the_documents_of_one_file_are_separate_tasks(tmp_path):
    (file,) = orders(tmp_path, DOCUMENT % "a.pdf" + "\n" + DOCUMENT % "b.pdf" * 2)
    assert [task.line for task in make_tasks([file], Counter())] == [1, 3, 4]
    done = Counter([str(tmp_path.cwd().resolve() / "b.pdf")])
    assert [task.line for task in make_tasks([file], done)] == [1, 4]


def test_a_lone_file_has_every_core_and_a_batch_one_for_each_worker(tmp_path):
    scan, documents = orders(tmp_path, "%PDF-1.7", DOCUMENT % "a.pdf")
    eight = BatchOptions(jobs=8)
    assert plan_for([scan], eight) == Plan(workers=1, ocr_threads=8, model_threads=8)
    assert plan_for([scan] * 20, eight) == Plan(8, 1, 1)
    assert plan_for([scan] * 20, eight, most_workers=4) == Plan(4, 2, 2)
    assert plan_for([documents], eight).workers == 8
