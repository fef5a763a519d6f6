"""Projects' files as text. These also hold `json.detect_encoding` to its behaviour, which has no docs."""

import pytest

from pnp.errors import PnpError
from pnp.inputs.decoding import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("text", ["", "{}", "\n\t\na=1", '#=# .}.b\né.]" \n', "# נועה 🦊\n"])
def test_unicode_is_read_however_short_or_odd_the_text(text, encoding):
    assert decode(text.encode(encoding), "pnp.toml") == text


def test_code_page_is_refused_with_its_line():
    with pytest.raises(PnpError, match=r"pnp\.toml: line 2: this is not UTF-8 text"):
        decode('a = 1\nb = "Zoë"\n'.encode("cp1252"), "pnp.toml")
