import pytest

from config.assets import fingerprint


def test_any_change_to_the_static_files_gives_new_urls(tmp_path):
    script = tmp_path / "room.js"
    script.write_text("one")
    fingerprints = [fingerprint(tmp_path)]
    script.write_text("two")
    fingerprints.append(fingerprint(tmp_path))
    script.rename(tmp_path / "chat.js")
    fingerprints.append(fingerprint(tmp_path))
    assert len(set(fingerprints)) == 3


def test_the_same_files_have_the_same_urls_on_every_machine(tmp_path_factory):
    folders = [tmp_path_factory.mktemp("static") for _ in range(2)]
    for folder in folders:
        (folder / "room.js").write_text("one")
    assert fingerprint(folders[0]) == fingerprint(folders[1])


@pytest.mark.django_db
@pytest.mark.parametrize(("path", "is_kept"), [("/", False), ("/d/0/", False), ("/land.svg", True)])
def test_no_page_is_kept_by_a_cache_unless_its_view_says_so(client, path, is_kept):
    assert ("no-store" not in client.get(path)["Cache-Control"]) == is_kept
