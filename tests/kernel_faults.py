"""A pytest plugin: an error that a widget catches in a real kernel fails the test or the cell.

nbval and Playwright would both pass it, since the kernel only shows it in the page.
"""

import os
import tempfile
from pathlib import Path

import pytest

# Every kernel that a test starts runs this first.
STARTUP = """
import logging
_log = logging.FileHandler({path!r}, encoding="utf-8", delay=True)
_log.setFormatter(logging.Formatter("[%(levelname)s] %(message)s"))
# ipykernel sometimes drops this task of its own as it shuts down.
_log.addFilter(lambda record: "coro=<IPythonKernel.poll_stopped_queue()" not in record.getMessage())
logging.getLogger("asyncio").addHandler(_log)
logging.getLogger("stocklesson.widgets").addHandler(_log)
logging.getLogger("stocklesson.widgets").setLevel(logging.INFO)
"""

LOG = pytest.StashKey[Path]()


def pytest_configure(config):
    folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    config.add_cleanup(folder.cleanup)
    log = config.stash[LOG] = Path(folder.name, "faults.log")
    log.touch()
    startup = Path(folder.name, "profile_default", "startup")
    startup.mkdir(parents=True)
    (startup / "faults.py").write_text(STARTUP.format(path=str(log)), encoding="utf-8")
    os.environ["IPYTHONDIR"] = folder.name


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item):
    yield
    if text := item.config.stash[LOG].read_text(encoding="utf-8"):
        item.config.stash[LOG].write_bytes(b"")
        # A browser test may give bad input on purpose. A notebook that only runs has no such excuse.
        if "[ERROR]" in text or item.path.suffix == ".ipynb":
            pytest.fail(f"A widget failed in a kernel:\n{text}", pytrace=False)
