import os
from tempfile import TemporaryDirectory


def pytest_configure(config):
    """Tests and the notebooks' kernels neither see nor change the progress and corrections of whoever runs them."""
    home = TemporaryDirectory(prefix="tabletop-lab-home-")
    os.environ["TABLETOP_LAB_HOME"] = home.name
    config.add_cleanup(home.cleanup)
