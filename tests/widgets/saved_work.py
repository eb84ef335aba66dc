"""The text of "Save my work", made without a browser."""

import base64
import json


def saved(*sittings):
    return "STOCKLESSON-WORK-1:\n" + base64.b64encode(json.dumps(sittings).encode()).decode()
