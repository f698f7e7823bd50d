def start():
    """Nothing to prepare."""
