"""Background work: Celery tasks, the messages that wake them, and webhooks."""
