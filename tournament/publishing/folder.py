"""Keeps a site in a folder that may hold other things too. A list there says which files are ours."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

LIST = ".moemoe-published"


class InTheWay(Exception):
    """The site needs the name of a file that somebody else wrote."""


def write_site(folder: Path, files: Mapping[str, bytes]) -> int:
    """Returns how many files changed. The others keep their dates, so that a sync tool leaves them alone."""
    ours = _listed(folder)
    changed = [name for name, content in files.items() if not _holds(folder / name, content)]
    for name in changed:
        if name not in ours and (folder / name).exists():
            raise InTheWay(folder / name)
    # Listed before they are written, so that an interrupted run leaves no file unowned.
    _list(folder, ours | set(changed))
    # Backwards, so that a page appears after those that it links to.
    for name in reversed(changed):
        _replace(folder / name, files[name])
    for name in (stale := ours - set(files)):
        _remove(folder, name)
    _list(folder, (ours | set(changed)) - stale)
    return len(changed) + len(stale)


def _listed(folder: Path) -> set[str]:
    try:
        names = (folder / LIST).read_text(encoding="utf-8", errors="replace").splitlines()
    except FileNotFoundError:
        return set()
    # The list comes back from wherever the folder is synced, so it may name nothing outside.
    inside = folder.resolve()
    return {name for name in names if name.isprintable() and inside in (folder / name).resolve().parents}


def _list(folder: Path, names: Iterable[str]) -> None:
    content = "".join(f"{name}\n" for name in sorted(names)).encode()
    if not _holds(folder / LIST, content):
        _replace(folder / LIST, content)


def _holds(file: Path, content: bytes) -> bool:
    return file.is_file() and file.read_bytes() == content


def _replace(file: Path, content: bytes) -> None:
    """In one step, so that nobody reads or uploads half a page."""
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f".{file.name}.moemoe-part")
    draft.write_bytes(content)
    draft.replace(file)


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink(missing_ok=True)
    # Only an empty folder can be removed.
    with suppress(OSError):
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()
