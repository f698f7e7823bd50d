from .footers import footer


def summary(ticket):
    return f"#{ticket.get('id', '?')} [{ticket.get('status', 'new')}] {ticket.get('subject', '(no subject)')}"


def detail(ticket):
    parts = [summary(ticket), ticket.get("body", ""), footer()]
    return "\n\n".join(filter(None, parts))
