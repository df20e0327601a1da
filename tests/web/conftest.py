import pytest

from tests.browser import hosted, watched_page


@pytest.fixture(scope="module")
def client():
    with hosted() as client:
        yield client


@pytest.fixture
def page(browser, client):
    with watched_page(browser) as page:
        page.goto(client.url)
        yield page


@pytest.fixture
def phone(browser, client):
    with watched_page(browser, viewport={"width": 390, "height": 700}, has_touch=True, is_mobile=True) as page:
        page.goto(client.url)
        yield page
