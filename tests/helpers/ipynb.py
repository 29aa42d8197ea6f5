"""Notebooks as Jupyter stores them, by the description of nbformat 4."""

import base64
import io
import json

from PIL import Image

AS_PAGES = {"site.toml": "pages = ['*.ipynb']\n"}


def notebook(*cells, **metadata):
    stored = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(stored, indent=1)


def text(source, attachments=None, **metadata):
    cell = {"cell_type": "markdown", "metadata": metadata, "source": source.splitlines(True)}
    return cell | {"attachments": attachments} if attachments else cell


def code(source, *outputs, **metadata):
    cell = text(source, **metadata)
    return cell | {"cell_type": "code", "execution_count": 1, "outputs": outputs}


def printed(text, stream="stdout"):
    return {"output_type": "stream", "name": stream, "text": text.splitlines(True)}


def display(data, **metadata):
    return {"output_type": "display_data", "data": data, "metadata": metadata}


def image(width, height, kind="png"):
    """In base 64."""
    Image.new("RGB", (width, height), "teal").save(file := io.BytesIO(), kind)
    return base64.b64encode(file.getvalue()).decode()
