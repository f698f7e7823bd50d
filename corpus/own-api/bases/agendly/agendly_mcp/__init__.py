"""Your Agendly calendar, contacts and tasks."""
