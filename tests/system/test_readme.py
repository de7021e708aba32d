import json

from tests.system.manual import example, run_shell


def test_the_readmes_first_match_can_be_pasted_into_a_terminal(embedded):
    server = embedded.serve(TABLETOP_THROTTLE="on")
    run_shell(example("README.md", "first match").replace("http://127.0.0.1:8000", server.url), embedded)
    server.stop()
    lines = [json.loads(line) for line in server.log().splitlines() if line.startswith("{")]
    requests = [line for line in lines if line["message"] == "request"]
    assert [request for request in requests if request["status"] >= 400] == []
    assert any(request["route"].endswith("/moves") for request in requests)
