import httpx
from django.conf import settings


def test_a_remembered_file_is_packed_only_for_those_who_ask_and_a_missing_one_is_a_404(site):
    def get(name="web/site.css", **headers):
        return httpx.get(f"{site.url}{settings.STATIC_URL}{name}", headers=headers)

    answers = [get(**{"accept-encoding": coding}) for coding in ["gzip", "identity"] * 2]
    assert [each.headers.get("Content-Encoding") for each in answers] == ["gzip", None] * 2
    assert len({each.text for each in answers}) == 1
    assert get(range="bytes=0-3").status_code == 206
    assert get(**{"if-none-match": answers[0].headers["ETag"]}).status_code == 304
    assert get("web/none.css").status_code == 404
