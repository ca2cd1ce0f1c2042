from playwright.sync_api import expect

from tests.browser.audit import audit


def test_the_api_page_is_read_on_a_phone_within_the_content_security_policy(visit):
    page = visit("/api/v1/docs")
    page.set_viewport_size({"width": 360, "height": 640})
    page.get_by_text("POST /games", exact=True).click()
    expect(page.get_by_text("An open deal's id")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    audit(page)
