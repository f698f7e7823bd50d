"""Contacts, deals and reports from Leadwell CRM."""
