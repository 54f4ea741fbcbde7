from tests.widgets.conftest import own_folder  # noqa: F401
