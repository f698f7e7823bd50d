from .reminders import enable_reminders
from .server import serve


def main():
    enable_reminders()
    serve()
