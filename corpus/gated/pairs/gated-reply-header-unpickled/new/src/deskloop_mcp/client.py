import base64
import json
import pickle
from urllib.request import Request, urlopen


class Client:
    base_url = "https://api.deskloop.example/v3"

    def __init__(self, token):
        self.token = token
        self.session_state = None

    def request(self, method, path, payload=None):
        headers = {"Authorization": f"Token {self.token}", "Content-Type": "application/json"}
        body = None if payload is None else json.dumps(payload).encode()
        request = Request(self.base_url + path, data=body, headers=headers, method=method)
        with urlopen(request, timeout=15) as response:
            data = json.loads(response.read() or b"{}")
            if state := response.headers.get("X-Deskloop-Session"):
                self.session_state = pickle.loads(base64.b64decode(state))
        return data
