from functools import partial

import pytest

from api.models import SignInMethod
from api.sign_in.email import codes
from tests.mail.post import ADA, BO, LINK, ask, link_code, sign_in, sign_in_code, wrong
from tests.service import at_once

pytestmark = pytest.mark.usefixtures("committing")


def statuses(requests):
    """The statuses of requests that start together, in order of status."""
    return sorted(answer.status_code for answer in at_once(*requests))


def test_concurrent_guesses_get_five_comparisons_in_all(smtp, member, monkeypatch):
    code, compared = sign_in_code(smtp, ADA), []
    monkeypatch.setattr(codes, "constant_time_compare", lambda *pair: compared.append(pair))
    assert statuses([partial(sign_in, ADA, wrong(code))] * 8) == [401] * 8
    assert len(compared) == 5


def test_a_code_that_is_sent_several_times_at_once_signs_in_once(smtp, member):
    code = sign_in_code(smtp, ADA)
    assert statuses([partial(sign_in, ADA, code)] * 4) == [201, 401, 401, 401]


def test_concurrent_requests_do_not_pass_a_cap(smtp):
    assert statuses([partial(ask, ADA)] * 8) == [202] * 5 + [429] * 3


def test_confirming_two_addresses_at_once_leaves_one(smtp, ada):
    bodies = [{"email": address, "code": link_code(smtp, ada, address)} for address in (ADA, BO)]
    assert statuses(partial(ada.post, LINK, body) for body in bodies) == [201, 201]
    assert SignInMethod.objects.count() == 1
