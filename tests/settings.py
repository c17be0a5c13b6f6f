"""The product's own settings, on a scratch data folder."""

import atexit
import os
import shutil
import tempfile

_home = os.environ["DEADBUTTON_HOME"] = tempfile.mkdtemp(prefix="deadbutton-tests-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
for _name in ("DATABASE_URL", "REDIS_URL", "DEADBUTTON_URL", "DEADBUTTON_PUBLIC_URL"):
    os.environ.pop(_name, None)
os.environ["DEADBUTTON_DISCOVERY"] = "off"  # so that no test's server announces itself on a real network

from tournament.site.settings import *  # noqa: E402, F403

DATABASES["default"]["TEST"] = {"NAME": f"{_home}/tests.sqlite3"}  # noqa: F405 (a file, so that threads share it)
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
