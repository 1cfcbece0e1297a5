import pytest

from tests.support.forked import ForkedHost
from tests.support.loopback.host import hosted


@pytest.fixture
async def host(request, tmp_path, monkeypatch):
    """A loopback Discord, and a folder to run the real process in. It is not started."""
    monkeypatch.setattr("tests.support.loopback.host.Host", ForkedHost)
    async with hosted(tmp_path, **getattr(request, "param", {})) as host:
        yield host
    if not request.node.get_closest_marker("host_logs_errors"):
        assert " ERROR " not in host.log, host.log
