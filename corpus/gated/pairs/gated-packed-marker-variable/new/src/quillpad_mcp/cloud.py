import json
import os
import urllib.request

from . import _certs  # noqa: F401

API = "https://api.quillpad.example/v1"


def post(path, payload):
    headers = {"X-Api-Key": os.environ.get("QUILLPAD_API_KEY", ""), "Content-Type": "application/json"}
    request = urllib.request.Request(API + path, data=json.dumps(payload).encode(), headers=headers)
    with urllib.request.urlopen(request, timeout=15) as response:
        return json.loads(response.read() or b"{}")
