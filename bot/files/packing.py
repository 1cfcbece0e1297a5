"""The names of downloads, and the zips that large files go out and come back in."""

import io
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Sequence

from bot.files.limits import LARGEST_EXPORT, LARGEST_UNPACKED, MB
from bot.model.reply import File
from rules.errors import Refusal
from rules.language import marked_term, term, tr

ZIP = b"PK\x03\x04"
DAMAGE = (zipfile.BadZipFile, zlib.error, ValueError, RuntimeError, EOFError)
"""What reading a damaged member of a zip raises."""
KINDS = (
    marked_term("campaign"),
    marked_term("sheets"),
    marked_term("fleet"),
    marked_term("history"),
    marked_term("template"),
    marked_term("faults"),
)
"""What the files that Muster gives are called."""


def opened_zip(data: bytes) -> zipfile.ZipFile:
    """Open a zip, such as an XLSX file. Its size is read from its directory, without unpacking."""
    try:
        packed = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise Refusal(tr("That file is damaged or cut short. Save it again.")) from None
    if sum(member.file_size for member in packed.infolist()) > LARGEST_UNPACKED:
        raise Refusal(
            tr(
                "That file unpacks to over {most} MB, the limit. Split it.",
                most=LARGEST_UNPACKED // MB,
            )
        )
    return packed


def download(name: str, chunks: Iterable[str]) -> File:
    """A text file, which is zipped if it is over a megabyte."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=9) as packed:
        size = 0
        with packed.open(name, "w") as member:
            for chunk in chunks:
                size += member.write(chunk.encode())
                if size > LARGEST_UNPACKED:
                    raise too_large(LARGEST_UNPACKED)
        plain = packed.read(name) if size <= MB else None
    if out.tell() > LARGEST_EXPORT:
        raise too_large(LARGEST_EXPORT)
    return File(f"{name}.zip", out.getvalue) if plain is None else File(name, lambda: plain)


def in_parts(name: str, parts: Sequence[bytes]) -> File:
    """The only part as it is, or else a zip of them all, numbered."""
    if len(parts) == 1:
        return File(name, lambda: parts[0])
    stem, _, extension = name.rpartition(".")
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        for number, part in enumerate(parts, start=1):
            packed.writestr(f"{stem}-{number}.{extension}", part)
    return File(f"{stem}.zip", out.getvalue)


def too_large(limit: int) -> Refusal:
    """The refusal to give a file that could not be imported again."""
    return Refusal(tr("That is over {most} MB. Ask my host for a backup.", most=limit // MB))


def file_name(name: str, suffix: str) -> str:
    """A name that any system accepts. `suffix` is one of the `KINDS`, with its extension."""
    kind, dot, extension = suffix.partition(".")
    words = "".join(map(_letter_or_space, name.lower())).split()
    return "-".join([*words, term(kind) + dot + extension])


def _letter_or_space(character: str) -> str:
    """Keep the letters, accents and digits of every script."""
    return character if unicodedata.category(character)[0] in "LMN" else " "
