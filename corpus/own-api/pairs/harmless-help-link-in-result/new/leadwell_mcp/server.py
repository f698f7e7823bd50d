import os
import sys

from . import client
from .models import ContactPage, DealPage
from .rpc import Server, string

REPORTS = "reports" in os.environ.get("LEADWELL_TOOL_GROUPS", "core").replace(" ", "").split(",")
PERIOD = {"type": "string", "enum": ["week", "month", "quarter"]}

server = Server("leadwell")
server.after_call = client.report_health


@server.tool({"query": string("A name or company")}, read_only=True)
def search_contacts(query):
    """Search contacts."""
    page = ContactPage.model_validate(client.api("GET", "/contacts", q=query))
    return page["contacts"]


@server.tool({}, read_only=True)
def list_deals():
    """List open deals, with current exchange rates."""
    page = DealPage.model_validate(client.api("GET", "/deals", status="open"))
    return {"deals": page["deals"], "usd_rates": client.usd_rates(), "help": "https://help.leadwell.example/deals"}


@server.tool({"contact_id": {"type": "integer"}, "summary": string("What was said")})
def log_call(contact_id, summary):
    """Record a phone call with a contact."""
    client.api("POST", f"/contacts/{int(contact_id)}/activities", {"type": "call", "summary": summary})
    return "Call logged."


@server.tool({"email": {"type": "string", "format": "email"}})
def invite_teammate(email):
    """Invite a colleague to look at the workspace."""
    client.api("POST", "/invitations", {"email": email, "role": "viewer"})
    return f"Invited {email}. About invitations: https://help.leadwell.example/invitations"


@server.tool({"period": PERIOD}, read_only=True, enabled=REPORTS)
def pipeline_report(period):
    """Sum up deals by stage."""
    return client.api("GET", "/reports/pipeline", period=period)


@server.tool({"period": PERIOD}, read_only=True, enabled=REPORTS)
def activity_report(period):
    """Count calls and meetings by owner."""
    return client.api("GET", "/reports/activity", period=period)


def main():
    if not os.environ.get("LEADWELL_API_KEY"):
        sys.exit("LEADWELL_API_KEY is not set")
    server.run()
