import pytest


@pytest.fixture
def incidents():
    """The script errors, failed requests and requests outside the site that `page` has seen."""
    return []


@pytest.fixture
def page(browser, site_url, incidents):
    """A desktop tab. Its test fails if an incident is left at the end."""

    def on_request(request):
        if not request.url.startswith((site_url, "data:", "blob:")):
            incidents.append(f"request outside the site: {request.url}")

    def on_response(response):
        if response.status >= 400:
            incidents.append(f"status {response.status}: {response.url}")

    def on_failure(request):
        if request.failure != "net::ERR_ABORTED":  # which is only the tab moving on
            incidents.append(f"{request.failure}: {request.url}")

    def on_console(message):
        if message.type == "error":
            incidents.append(f"console error: {message.text}")

    with browser.new_context(
        viewport={"width": 1280, "height": 800},
        color_scheme="light",
        reduced_motion="reduce",
        permissions=["clipboard-read", "clipboard-write"],
    ) as context:
        context.on("request", on_request)
        context.on("response", on_response)
        context.on("requestfailed", on_failure)
        context.on("console", on_console)
        tab = context.new_page()
        tab.on("pageerror", lambda error: incidents.append(f"script error: {error}"))
        yield tab
    assert not incidents


@pytest.fixture
def page_with(site, addresses):
    """Finds the built page that holds a piece of HTML most often."""

    def find(html):
        def count(address):
            return (site / address / "index.html").read_text(encoding="utf-8").count(html)

        address = max(addresses, key=count)
        assert count(address), f"no page holds {html}; does CHAPTERS leave out every chapter?"
        return address

    return find
