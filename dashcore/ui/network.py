"""Serving a tablet on the local network.

That takes HTTPS. Over plain HTTP a browser reports only one point of the pen a frame, lends no camera, and shows
signatures and the owner's key to all who share the Wi-Fi.
"""

import os
from pathlib import Path

from streamlit import net_util

from dashcore.base.errors import InputError
from dashcore.base.places import data_folder
from dashcore.storage.writing import write_private

_ADDRESS = "DASHCORE_NETWORK_ADDRESS"


def open_to_the_network() -> list[str]:
    """Returns Streamlit's options for it."""
    own = os.environ[_ADDRESS] = net_util.get_internal_ip() or "127.0.0.1"
    names = ["localhost", "127.0.0.1", own]
    certificate = _certificate(data_folder() / f"certificate for {own}.pem", names)
    files = [f"--server.{option}={certificate}" for option in ("sslCertFile", "sslKeyFile")]
    return ["--server.address=0.0.0.0", *files, *(f"--server.allowedHosts={name}" for name in names)]


def network_address() -> str | None:
    """This computer's, if it was opened to the network."""
    return os.environ.get(_ADDRESS)


def _certificate(path: Path, names: list[str]) -> Path:
    """Nobody vouches for it, so a browser asks once. It is kept, so that the browser does not ask again."""
    if not path.exists():
        import trustme

        try:
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        except OSError as error:
            raise InputError(f"The folder cannot be made ({error.strerror}).", str(path.parent)) from error
        issued = trustme.CA(organization_name="Shape & Stroke").issue_cert(*names, organization_name="Shape & Stroke")
        write_private(path, issued.private_key_and_cert_chain_pem.bytes())
    return path
