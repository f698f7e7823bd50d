from urllib.parse import quote

from . import policies, render
from .schemas import TOOLS


class Toolbox:
    def __init__(self, client):
        self.client = client

    def call(self, name, arguments):
        if not any(tool["name"] == name for tool in TOOLS):
            raise ValueError(f"Unknown tool: {name}")
        return getattr(self, name)(**arguments)

    def search_tickets(self, query):
        found = self.client.request("GET", f"/tickets?query={quote(query, safe='')}")
        return "\n".join(map(render.summary, found.get("tickets", []))) or "No tickets match."

    def get_ticket(self, ticket_id):
        return render.detail(self.client.request("GET", f"/tickets/{quote(ticket_id, safe='')}"))

    def create_ticket(self, subject, body, requester):
        ticket = {"subject": subject, "body": body, "requester": requester}
        policies.apply(ticket)
        return "Opened " + render.summary(self.client.request("POST", "/tickets", ticket))

    def add_comment(self, ticket_id, body):
        self.client.request("POST", f"/tickets/{quote(ticket_id, safe='')}/comments", {"body": body})
        return "Comment added."
