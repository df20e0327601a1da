"""A stand-in for a browser's tab, which holds what the server gives it and sends that back."""

import json
from urllib.parse import quote

from score2048 import Reading


class Tab:
    def __init__(self, client, *readings):
        self.client, self.held = client, {"observations": [], "decisions": [], "boardless": []}
        self.ids = self.add(*readings)

    def request(self, route, **content):
        return self.client.post(f"/page/{route}", {"tab": self.held, **content})

    def ask(self, route, **content):
        answer = self.request(route, **content)
        assert answer.status == 200, answer.body
        if isinstance(answer := answer.json(), dict):
            self.held = answer.get("held", self.held)
        return answer

    def add(self, *readings):
        return self.ask("merge", records=[reading.to_dict() for reading in readings])["ids"]

    def upload(self, data, name="shot.png"):
        answer = self.client.upload(data, name, path="/page/read?options=" + quote('{"save": true}')).json()
        self.held = {name: items + answer["held"].get(name, []) for name, items in self.held.items()}
        return answer["id"]

    def regroup(self, verb, *ids):
        return self.ask("regroup", verb=verb, ids=ids)["decision"]

    def records(self):
        return json.loads(self.ask("export", format="json"))

    def readings(self):
        return list(map(Reading.from_dict, self.records()))
