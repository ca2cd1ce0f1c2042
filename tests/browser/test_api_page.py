from playwright.sync_api import expect


def test_the_api_page_runs_from_local_files_within_the_content_security_policy(visit, site):
    page, asked = visit(""), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/v1/docs")
    page.get_by_role("button", name="POST /api/v1/games", exact=False).first.click()
    expect(page.get_by_text("Request body")).to_be_visible()
    assert [url for url in asked if not url.startswith((site.url, "data:"))] == []
