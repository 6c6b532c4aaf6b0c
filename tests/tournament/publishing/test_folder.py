import pytest

from tournament.publishing.folder import LIST, InTheWay, write_site


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and file.name != LIST)
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def test_only_what_changed_is_written_again(tmp_path):
    write_site(tmp_path, {"index.html": b"1", "rules.html": b"same"})
    before = (tmp_path / "rules.html").stat()
    assert write_site(tmp_path, {"index.html": b"2", "rules.html": b"same"}) == 1
    assert (tmp_path / "rules.html").stat().st_ino == before.st_ino
    assert contents(tmp_path) == {"index.html": b"2", "rules.html": b"same"}


def test_our_old_pages_go_and_other_files_stay(tmp_path):
    write_site(tmp_path, {"index.html": b"1", "players/9.html": b"old", "matches/1.html": b"old"})
    (tmp_path / "players/photo.jpg").write_bytes(b"mine")
    write_site(tmp_path, {"index.html": b"1"})
    assert contents(tmp_path) == {"index.html": b"1", "players/photo.jpg": b"mine"}
    assert not (tmp_path / "matches").exists()


def test_somebody_elses_page_is_not_overwritten_and_nothing_is_written(tmp_path):
    (tmp_path / "rules.html").write_bytes(b"mine")
    with pytest.raises(InTheWay, match=r"rules\.html"):
        write_site(tmp_path, {"index.html": b"1", "rules.html": b"ours"})
    assert contents(tmp_path) == {"rules.html": b"mine"}


def test_a_file_that_was_already_there_does_not_become_ours_by_being_the_same(tmp_path):
    (tmp_path / "site.css").write_bytes(b"same")
    write_site(tmp_path, {"site.css": b"same"})
    write_site(tmp_path, {})
    assert contents(tmp_path) == {"site.css": b"same"}


def test_a_damaged_list_deletes_nothing_outside_the_folder(tmp_path):
    (outside := tmp_path / "diary.txt").write_bytes(b"mine")
    (folder := tmp_path / "site").mkdir()
    (folder / LIST).write_bytes(f"../diary.txt\n{outside}\n\n.\n\0\n".encode() + b"\xff")
    write_site(folder, {"index.html": b"1"})
    assert contents(tmp_path) == {"diary.txt": b"mine", "site/index.html": b"1"}
