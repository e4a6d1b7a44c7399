"""SIXFOLD_PUBLIC_URL, and what is believed of a proxy."""

import re

import httpx
import pytest

from tests.server import Server, manage
from tests.tuned import Tuned

pytestmark = pytest.mark.slow

HOST = "dice.example.org"
PUBLIC = {"SIXFOLD_PUBLIC_URL": f"https://{HOST}"}
ANSWERS = {"table_name": "Tuesdays", "name": "Morgan", "game": "qwixalted"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("public") / "data", **PUBLIC) as running:
        yield running


def through_proxy(server, path="/", data=None, **headers):
    """What a proxy that has ended TLS would send to the server on loopback."""
    token = "t" * 32
    headers = {
        "Host": HOST,
        "Origin": f"https://{HOST}",
        "Cookie": f"csrftoken={token}; sixfold={'b' * 43}",
        "X-CSRFToken": token,
    } | {name.replace("_", "-"): value for name, value in headers.items()}
    method = "POST" if data else "GET"
    return httpx.request(method, server.url + path, data=data, headers=headers, trust_env=False)


def test_the_public_url_alone_passes_the_deployment_checks(tmp_path):
    check = ("check", "--deploy", "--fail-level", "WARNING")
    assert manage(tmp_path, *check).returncode == 1
    finished = manage(tmp_path, *check, **PUBLIC)
    assert finished.returncode == 0, finished.stderr


@pytest.mark.parametrize("url", [HOST, f"https://{HOST}/dice", "https://[", f"https://{HOST}:x"])
def test_a_public_url_that_cannot_work_gets_one_clear_line(tmp_path, url):
    (line,) = manage(tmp_path, "check", SIXFOLD_PUBLIC_URL=url).stderr.splitlines()
    assert line.startswith("SIXFOLD_PUBLIC_URL must be")


@pytest.mark.parametrize("name", ["PASSPHRASE", "SECRET_KEY"])
def test_a_secret_that_starts_with_a_dollar_sign_is_taken_as_written(tmp_path, name):
    printed = manage(tmp_path, "diffsettings", **{f"SIXFOLD_{name}": "$esame"}).stdout
    assert f"{name} = '$esame'" in printed


def test_every_cookie_is_secure(server):
    page = through_proxy(server, Cookie="")
    cookies = page.headers.get_list("Set-Cookie")
    assert sorted(cookie.split("=")[0] for cookie in cookies) == ["csrftoken", "sixfold"]
    assert all("Secure" in cookie and "HttpOnly" in cookie for cookie in cookies)
    assert "max-age" in page.headers["Strict-Transport-Security"]


def test_invites_use_the_public_address(server):
    table = through_proxy(server, data=ANSWERS).headers["Location"]
    invite = re.search(r'id="invite" value="(.+?)"', through_proxy(server, table).text)[1]
    assert invite.startswith(f"https://{HOST}/join/")


def test_other_hosts_and_other_origins_are_refused(server):
    assert through_proxy(server, Host="other.example.org").status_code == 400
    assert through_proxy(server, data=ANSWERS, Origin=f"http://{HOST}").status_code == 403


@pytest.mark.parametrize(
    ("proxies", "believed"), [("", False), ("127.0.0.2", False), ("::1, 127.0.0.0/30", True)]
)
def test_forwarded_headers_count_only_from_a_configured_proxy(tmp_path, proxies, believed):
    one_table = {"limits.TABLES_PER_ADDRESS": [1, 86_400, "tables"]}
    with Tuned(tmp_path / "data", one_table, SIXFOLD_TRUSTED_PROXIES=proxies, **PUBLIC) as server:
        # In the last, a visitor has put a claim of their own before the proxy's.
        visitors = ("127.0.1.1", "127.0.1.2", "127.0.1.3, 127.0.1.1")
        answers = [through_proxy(server, data=ANSWERS, X_Forwarded_For=v) for v in visitors]
        assert [a.status_code for a in answers] == [302, 302 if believed else 429, 429]
        insecure = through_proxy(server, X_Forwarded_Proto="http")
        assert insecure.status_code == (301 if believed else 200)
