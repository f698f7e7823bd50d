"""Explore a PostgreSQL database, with no driver to install."""
