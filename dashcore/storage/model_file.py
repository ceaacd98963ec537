"""The model file: a ZIP of `model.json` and its samples. It holds no code, and loading runs none."""

import io
import json
import zipfile
from collections.abc import Sequence
from datetime import date
from typing import Any

from dashcore.base import limits
from dashcore.base.errors import InputError
from dashcore.formats.source import File
from dashcore.formats.versioned import open_versioned
from dashcore.reading.folders import archive_entries
from dashcore.samples.labelled import Example
from dashcore.storage.packing import pack, unpack
from dashcore.storage.writing import Output

FORMAT, VERSION = "shape-and-stroke model", 2
MODEL_FILE = Output("model file", rb"PK\x03\x04.{26}model\.json")
_FEWER = "Train on fewer samples."
_DAMAGED = "This is not a model file, or it is damaged. Choose a .model file saved by Shape & Stroke."


def encode_model(recipe: str, examples: Sequence[Example]) -> bytes:
    limits.check(len(examples), limits.FILES - 1, "samples", _FEWER)
    samples = [_described(example) for example in examples]
    index = {"format": FORMAT, "version": VERSION, "recipe": recipe, "samples": samples}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(zipfile.ZipInfo("model.json"), json.dumps(index), zipfile.ZIP_DEFLATED)
        for number, example in enumerate(examples):
            archive.writestr(zipfile.ZipInfo(f"samples/{number}"), pack(example.sample))
    limits.check(buffer.tell(), limits.ARCHIVE_BYTES, "bytes", _FEWER)
    return buffer.getvalue()


def decode_model(data: bytes) -> tuple[str, list[Example]]:
    """The recipe and the samples."""
    try:
        files = {file.name.removeprefix("model/"): file for file in archive_entries(File.of_bytes("model", data))}
        limits.check(len(files), limits.FILES, "samples", _FEWER)
        text = files["model.json"].read()
    except (InputError, KeyError) as error:
        raise InputError(_DAMAGED) from error
    with open_versioned(text, FORMAT, VERSION, _DAMAGED) as index:
        ending = ".png" if index["version"] == 1 else ""
        samples = [(about, files[f"samples/{number}{ending}"].read()) for number, about in enumerate(index["samples"])]
        return str(index["recipe"]), [_example(about, data) for about, data in samples]


def _described(example: Example) -> dict[str, str | None]:
    return {
        "name": example.name,
        "label": example.label,
        "subclass": example.subclass,
        "writer": example.writer,
        "added": example.added or date.today().isoformat(),
        "digest": example.sample.digest,
    }


def _example(about: dict[str, Any], data: bytes) -> Example:
    """Format 1 has neither digests nor days."""
    return Example(
        unpack(data, str(about["name"]), about.get("digest")),
        str(about["label"]),
        about["subclass"] and str(about["subclass"]),
        about["writer"] and str(about["writer"]),
        str(about.get("added", "")),
    )
