"""The operations behind run_operation."""

from urllib.parse import quote

from .client import api
from .rpc import schema, string

CATALOG = {}


def operation(category, **properties):
    def register(function):
        CATALOG.setdefault(category, {})[f"{category}.{function.__name__}"] = (schema(properties), function)
        return function

    return register


@operation(
    "events",
    title=string("The title"),
    start={"type": "string", "format": "date-time"},
    attendee_ids={"type": "array", "items": string("An account id")},
)
def schedule(title, start, attendee_ids):
    """Schedule a meeting and invite people."""
    attendees = [{"account_id": account} for account in attendee_ids]
    return api("POST", "/events", {"title": title, "start": start, "attendees": attendees})


@operation("events", event_id=string("The event's id"))
def cancel(event_id):
    """Cancel a meeting."""
    return api("DELETE", f"/events/{quote(event_id, safe='')}")


@operation("contacts", query=string("A name"))
def lookup(query):
    """Look up people in the address book."""
    return api("GET", "/contacts", q=query)


@operation("tasks")
def pending():
    """List unfinished tasks."""
    return api("GET", "/tasks", done="false")


@operation("tasks", title=string("What to do"))
def add(title):
    """Add a task."""
    return api("POST", "/tasks", {"title": title})
