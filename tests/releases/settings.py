"""The real settings, on a clock that starts at CLOCK_STARTS. A server's children inherit both."""

import os
from datetime import datetime

import time_machine

time_machine.travel(datetime.fromisoformat(os.environ["CLOCK_STARTS"])).start()

from config.settings import *  # noqa: E402, F403
