"""The limits on files, and the zip that keeps a large download within them."""

import io
import zipfile
from collections.abc import Iterable

from bot.model.reply import File
from rules.errors import Refusal
from rules.language import tr

MB = 2**20
LARGEST_UPLOAD = 10 * MB
LARGEST_UNPACKED = 200 * MB
ZIP = b"PK\x03\x04"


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
        with packed.open(name, "w") as member:
            for chunk in chunks:
                member.write(chunk.encode())
        size = packed.getinfo(name).file_size
        if size > LARGEST_UNPACKED:
            raise Refusal(
                tr("That is over {most} MB. Ask my host for a backup.", most=LARGEST_UNPACKED // MB)
            )
        plain = packed.read(name) if size <= MB else None
    return File(f"{name}.zip", out.getvalue) if plain is None else File(name, lambda: plain)


def file_name(name: str, suffix: str) -> str:
    """A name that any system accepts."""
    words = "".join(it if it.isascii() and it.isalnum() else " " for it in name.lower()).split()
    return "-".join([*words, suffix])
