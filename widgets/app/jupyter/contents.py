"""Notebooks pass between the disk and the browser without their widget views."""

from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

from widgets.app.jupyter.stripping import strip_volatile, strip_widgets
from widgets.app.manifest import code_of, is_shipped

Model = dict[str, Any]


class StrippedContents(AsyncLargeFileManager):
    async def get(self, *args: Any, **options: Any) -> Model:
        model: Model = await super().get(*args, **options)  # type: ignore[no-untyped-call]
        # Another Jupyter may have saved this file, views and all.
        if notebook := notebook_in(model):
            strip_widgets(notebook)
        return model

    async def save(self, model: Model, path: str = "") -> Model:
        if notebook := notebook_in(model):
            strip_widgets(notebook)
            if is_shipped(code_of(notebook)):
                strip_volatile(notebook)
        saved: Model = await super().save(model, path)  # type: ignore[no-untyped-call]
        return saved


def notebook_in(model: Model) -> Model | None:
    content = model.get("content")
    return content if model.get("type") == "notebook" and isinstance(content, dict) and "cells" in content else None
