import httpx
import pytest

from platform_api.app import create_app
from platform_api.console.static import console


@pytest.fixture
async def browser(tmp_path):
    (tmp_path / "dist/assets").mkdir(parents=True)
    (tmp_path / "dist/index.html").write_text("<p>console")
    (tmp_path / "dist/assets/app-1a2b.js").write_text("// " * 1000)
    (tmp_path / "outside").write_text("not served")
    app = create_app(None)
    app.router.default = console(tmp_path / "dist")
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://moorage.test") as client:
        yield client


@pytest.mark.parametrize("path", ["/", "/projects/demo/clusters/a/files/redis.conf", "/%2e%2e/outside"])
async def test_any_address_of_the_console_gets_its_page_under_a_policy(browser, path):
    response = await browser.get(path)
    assert (response.text, response.headers["cache-control"]) == ("<p>console", "no-cache")
    assert "default-src 'self'" in response.headers["content-security-policy"]


async def test_assets_are_compressed_and_cached_for_good(browser):
    headers = (await browser.get("/assets/app-1a2b.js")).headers
    assert headers["content-encoding"] == "gzip"
    assert "immutable" in headers["cache-control"]


@pytest.mark.parametrize("path", ["/assets/older.js", "/api/v1/nothing", "/api"])
async def test_a_missing_asset_or_route_is_not_answered_with_the_page(browser, path):
    response = await browser.get(path)
    assert (response.status_code, response.headers["content-type"]) == (404, "application/problem+json")
