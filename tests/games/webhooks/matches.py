from datetime import timedelta

from games.models import Delivery
from tests.client import Player


def start_match(host):
    """Start a match that waits for one person, and so causes one webhook."""
    return host.begin("rainboard", Player.sign_up("Guest"))


def age_deliveries(**amount):
    for delivery in Delivery.objects.all():
        Delivery.objects.filter(id=delivery.id).update(due_at=delivery.due_at - timedelta(**amount))
