"""The model file: a ZIP of `model.json` and one PNG mask for each sample. It holds no code, and loading runs none."""

import io
import json
import zipfile
from collections.abc import Sequence

from dashcore.base import limits
from dashcore.base.errors import InputError
from dashcore.formats.source import File
from dashcore.formats.versioned import open_versioned
from dashcore.reading.folders import archive_entries
from dashcore.samples.labelled import Example
from dashcore.samples.shape import as_shape
from dashcore.storage.packing import pack, unpack
from dashcore.storage.writing import Output

FORMAT, VERSION = "shape-and-stroke model", 1
MODEL_FILE = Output("model file", rb"PK\x03\x04.{26}model\.json")
_FEWER = "Train on fewer samples."
_DAMAGED = "This is not a model file, or it is damaged. Choose a .model file saved by Shape & Stroke."


def encode_model(recipe: str, examples: Sequence[Example]) -> bytes:
    limits.check(len(examples), limits.FILES - 1, "samples", _FEWER)
    samples = [{"name": e.shape.name, "label": e.label, "subclass": e.subclass, "writer": e.writer} for e in examples]
    index = {"format": FORMAT, "version": VERSION, "recipe": recipe, "samples": samples}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(zipfile.ZipInfo("model.json"), json.dumps(index), zipfile.ZIP_DEFLATED)
        for number, example in enumerate(examples):
            archive.writestr(zipfile.ZipInfo(f"samples/{number}.png"), pack(example.shape))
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
        examples = [
            Example(
                as_shape(unpack(files[f"samples/{number}.png"].read(), str(sample["name"]))),
                str(sample["label"]),
                sample["subclass"] and str(sample["subclass"]),
                sample["writer"] and str(sample["writer"]),
            )
            for number, sample in enumerate(index["samples"])
        ]
        return str(index["recipe"]), examples
