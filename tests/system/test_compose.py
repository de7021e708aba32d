"""What compose.yaml makes of a .env file. test_install.py runs its commands."""

import re

import pytest
import yaml

from tests.system.installs import ROOT

SECRETS = {"POSTGRES_PASSWORD": "password", "TABLETOP_SECRET_KEY": "key"}


def web_service(dotenv):
    """With ${NAME:-default} and ${NAME:?error} replaced, as Compose does it."""
    text = (ROOT / "compose.yaml").read_text()
    text = re.sub(r"\$\{(\w+):[-?](.*?)\}", lambda found: dotenv.get(found[1]) or found[2], text)
    return yaml.safe_load(text)["services"]["web"]


@pytest.mark.parametrize(("given", "published"), [({}, "8000"), ({"PORT": "9000"}, "9000")])
def test_port_chooses_the_host_port_which_leads_to_the_server(given, published):
    dotenv = SECRETS | given
    web = web_service(dotenv)
    image = dict(re.findall(r"\b(PORT)=(\d+)", (ROOT / "Dockerfile").read_text()))
    # The server and the image's health check both read PORT. The later source overrides the earlier.
    inside = (image | dotenv | web["environment"])["PORT"]
    assert "--port" not in web["command"]
    assert web["ports"] == [f"127.0.0.1:{published}:{inside}"]
