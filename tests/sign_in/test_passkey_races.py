from functools import partial

import pytest

from tests.client import ok
from tests.service import at_once
from tests.sign_in.authenticator import Authenticator
from tests.sign_in.test_passkeys import ORIGIN, link, options, send


def statuses_of_sending_at_once(credentials):
    answers = at_once(*(partial(send, credential) for credential in credentials))
    return sorted(answer.status_code for answer in answers)


@pytest.fixture
def passkey(committing, ada, settings):
    """Linked to Ada. Its counter stands still."""
    settings.PUBLIC_URL = ORIGIN
    passkey = Authenticator(ORIGIN, step=0)
    ok(link(ada, passkey))
    return passkey


def test_one_answer_sent_four_times_at_once_signs_in_once(passkey):
    assert statuses_of_sending_at_once([passkey.get(options())] * 4) == [201, 401, 401, 401]


def test_four_copies_of_a_passkey_with_one_count_sign_in_once(passkey):
    passkey.count = 7
    assert statuses_of_sending_at_once([passkey.get(options()) for _ in range(4)]) == [201, 401, 401, 401]
