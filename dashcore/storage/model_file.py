"""The model file: a ZIP of `model.json`, the samples and arrays of numbers. It holds no code, and loading runs none."""

import io
import json
import zipfile
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

import numpy as np

from dashcore.base import limits
from dashcore.base.arrays import Array
from dashcore.base.errors import InputError
from dashcore.base.work import map_parallel
from dashcore.formats.source import File
from dashcore.formats.versioned import open_versioned
from dashcore.reading.folders import archive_entries
from dashcore.samples.labelled import Example
from dashcore.storage.packing import pack, unpack
from dashcore.storage.writing import Output

FORMAT, VERSION = "shape-and-stroke model", 2
MODEL_FILE = Output("model file", rb"PK\x03\x04.{26}model\.json")
_FEWER = "Train on fewer samples."
DAMAGED = "This is not a model file, or it is damaged. Choose a .model file saved by Shape & Stroke."


class StoredModel(Sequence[Example]):
    """A file's examples. Each has passed the ZIP's own check, and is unpacked when it is first needed."""

    def __init__(self, recipe: str, samples: list[tuple[dict[str, Any], bytes]], arrays: Mapping[str, Array]) -> None:
        self.recipe, self.arrays, self._samples = recipe, arrays, samples
        self.labels = [str(about["label"]) for about, _ in samples]
        self._unpacked: dict[int, Example] = {}

    def __len__(self) -> int:
        return len(self._samples)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return [self[each] for each in range(len(self))[place]]
        if place not in self._unpacked:
            self._unpacked[place] = _example(*self._samples[place])
        return self._unpacked[place]


def encode_model(recipe: str, examples: Sequence[Example], arrays: Mapping[str, Array]) -> bytes:
    limits.check(len(examples), limits.FILES - 1 - len(arrays), "samples", _FEWER)
    samples = [_described(example) for example in examples]
    index = {"format": FORMAT, "version": VERSION, "recipe": recipe, "samples": samples}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(zipfile.ZipInfo("model.json"), json.dumps(index), zipfile.ZIP_DEFLATED)
        for number, packed in enumerate(map_parallel(pack, [example.sample for example in examples])):
            archive.writestr(zipfile.ZipInfo(f"samples/{number}"), packed)
        for name, array in arrays.items():
            with archive.open(zipfile.ZipInfo(f"learnt/{name}"), "w") as entry:
                np.save(entry, array, allow_pickle=False)
    limits.check(buffer.tell(), limits.ARCHIVE_BYTES, "bytes", _FEWER)
    return buffer.getvalue()


def decode_model(data: bytes) -> StoredModel:
    try:
        files = {file.name.removeprefix("model/"): file for file in archive_entries(File.of_bytes("model", data))}
        limits.check(len(files), limits.FILES, "samples", _FEWER)
        text = files["model.json"].read()
    except (InputError, KeyError) as error:
        raise InputError(DAMAGED) from error
    with open_versioned(text, FORMAT, VERSION, DAMAGED) as index:
        ending = ".png" if index["version"] == 1 else ""
        samples = [(about, files[f"samples/{number}{ending}"].read()) for number, about in enumerate(index["samples"])]
        learnt = {name.removeprefix("learnt/"): each for name, each in files.items() if name.startswith("learnt/")}
        return StoredModel(str(index["recipe"]), samples, {name: _array(each) for name, each in learnt.items()})


def _array(file: File) -> Array:
    try:
        return np.lib.format.read_array(io.BytesIO(file.read(limits.ARCHIVE_BYTES)), allow_pickle=False)
    except MemoryError as error:
        raise InputError(DAMAGED) from error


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
        unpack(data, str(about.get("name", "")), about.get("digest")),
        str(about["label"]),
        about.get("subclass") and str(about["subclass"]),
        about.get("writer") and str(about["writer"]),
        str(about.get("added", "")),
    )
