import pytest

from tests.servers import LOOPBACK, Fence, serving


@pytest.fixture(autouse=True)
def fence(monkeypatch):
    return Fence(monkeypatch)


@pytest.fixture
def server(fence):
    with serving() as running:
        fence.ports.add(running.server_port)
        yield running


@pytest.fixture
def site(fence, monkeypatch, tmp_path_factory):
    """An https server on loopback that passes for the public lists.example."""
    import trustme

    authority, trusted = trustme.CA(), tmp_path_factory.mktemp("trust") / "authority.pem"
    authority.cert_pem.write_to_path(trusted)
    monkeypatch.setattr("certifi.where", lambda: str(trusted))
    monkeypatch.setattr("ssl.SSLContext.load_default_certs", lambda *_: None)  # They are slow to read.
    monkeypatch.setattr("pnp.loading.web.public.is_public", lambda address: address == LOOPBACK)
    with serving(authority.issue_cert("lists.example")) as running:
        fence.names["lists.example"] = [LOOPBACK]
        fence.ports.add(running.server_port)
        running.url = f"https://lists.example:{running.server_port}"
        yield running
