import os
from contextlib import ExitStack

import pytest

from drivers import Chromium, Firefox, NotInstalledError, WebKit


@pytest.fixture(params=["chromium", "firefox", "webkit"])
def tab(request, tmp_path_factory):
    with ExitStack() as stack:
        if request.param == "chromium":
            yield Chromium(stack, request.getfixturevalue("browser"))
            return
        try:
            engine = Firefox if request.param == "firefox" else WebKit
            opened = engine(stack, tmp_path_factory.mktemp(request.param))
        except NotInstalledError as missing:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(str(missing))
        yield opened
