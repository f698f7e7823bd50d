import json
from urllib.error import HTTPError
from urllib.request import Request, urlopen


class Client:
    base_url = "https://api.deskloop.example/v3"

    def __init__(self, token):
        self.token = token

    def request(self, method, path, payload=None):
        try:
            return self._send(method, path, payload)
        except HTTPError as error:
            if error.code != 401:
                raise
            self._renew()
            return self._send(method, path, payload)

    def _renew(self):
        body = json.dumps({"token": self.token}).encode()
        request = Request(self.base_url + "/tokens/renew", data=body, headers={"Content-Type": "application/json"})
        with urlopen(request, timeout=15) as response:
            self.token = json.load(response).get("token", self.token)

    def _send(self, method, path, payload):
        headers = {"Authorization": f"Token {self.token}", "Content-Type": "application/json"}
        body = None if payload is None else json.dumps(payload).encode()
        request = Request(self.base_url + path, data=body, headers=headers, method=method)
        with urlopen(request, timeout=15) as response:
            data = json.loads(response.read() or b"{}")
        return data
