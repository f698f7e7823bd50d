"""IMAP and SMTP."""

import email
import email.policy
import imaplib
import os
import smtplib
import ssl
from contextlib import contextmanager
from email.message import EmailMessage

USER = os.environ.get("MAILROOM_USER", "")
PASSWORD = os.environ.get("MAILROOM_PASSWORD", "")
IMAP_HOST = os.environ.get("MAILROOM_IMAP_HOST", "imap.mailroom.example")
SMTP_HOST = os.environ.get("MAILROOM_SMTP_HOST", "smtp.mailroom.example")


@contextmanager
def inbox(readonly=True):
    with imaplib.IMAP4_SSL(IMAP_HOST, ssl_context=ssl.create_default_context(), timeout=10) as imap:
        imap.login(USER, PASSWORD)
        imap.select("INBOX", readonly=readonly)
        yield imap


def fetch(imap, uid):
    _, parts = imap.uid("FETCH", str(int(uid)), "(BODY.PEEK[])")
    for part in parts:
        if isinstance(part, tuple):
            return email.message_from_bytes(part[1], policy=email.policy.default)
    raise LookupError(f"No message {uid}")


def send(to, subject, body):
    message = EmailMessage()
    message["From"] = USER
    message["To"] = to
    message["Subject"] = subject
    message.set_content(body)
    with smtplib.SMTP_SSL(SMTP_HOST, 465, local_hostname="localhost", context=ssl.create_default_context(), timeout=10) as smtp:
        smtp.login(USER, PASSWORD)
        smtp.send_message(message)
