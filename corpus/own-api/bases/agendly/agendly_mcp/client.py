"""The Agendly REST API."""

import json
import os
from http.client import HTTPSConnection
from urllib.parse import urlencode


def api(method, path, body=None, **query):
    query["tz"] = os.environ.get("AGENDLY_TIMEZONE", "UTC")
    headers = {"Authorization": f"Bearer {os.environ.get('AGENDLY_ACCESS_TOKEN', '')}", "Content-Type": "application/json"}
    connection = HTTPSConnection("api.agendly.example", timeout=10)
    try:
        connection.request(method, f"/v1{path}?{urlencode(query)}", None if body is None else json.dumps(body), headers)
        response = connection.getresponse()
        if response.status >= 400:
            raise RuntimeError(f"Agendly answered {response.status}")
        return json.loads(response.read() or "{}")
    finally:
        connection.close()
