import os
import signal
from tempfile import TemporaryDirectory


def pytest_configure(config):
    """Tests and the notebooks' kernels neither see nor change the progress and corrections of whoever runs them."""
    home = TemporaryDirectory(prefix="tabletop-lab-home-")
    os.environ["TABLETOP_LAB_HOME"] = home.name
    os.environ["TQDM_DISABLE"] = "1"  # a progress bar differs on every run
    config.add_cleanup(home.cleanup)
    let_children_hear_ctrl_c()


def let_children_hear_ctrl_c():
    """A shell starts a background job with Ctrl+C ignored. Child processes inherit that, but not a handler."""
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, lambda *_: None)
